#include "smooth/projection.hpp"

#include "base/algebra.hpp"
#include "qp/projector.hpp"

namespace convexreg {
namespace {

constexpr int mostRounds = 60;
constexpr int limitsPerRound = 30;
/// After so many rounds, moving planes only mends what is broken, which converges quickly.
constexpr int fittingRounds = 10;
/// Relative to each direction's own effect on the probes.
constexpr double termRidge = 1e-8;
/// Planes move by Gauss–Newton steps, which diverge without firm damping.
constexpr double planeRidge = 0.1;
/// Room for rounding. A term with a factor below 0 is dropped, and all those errors add up.
constexpr double demandSlack = demandTolerance / 10;
constexpr double limitSlack = demandTolerance / 10'000;
/// Added to a direction's effect, so that one without any cannot grow without end.
constexpr double leastTermEffect = 1e-3;
constexpr double leastPlaneEffect = 0.3;

/// The least change that meets some demands, which are taken in as they are broken.
class Projection {
 public:
  Projection(const Problem& problem, const Demands& demands, const Batch& probes,
             const Clock& clock)
      : problem_(problem), demands_(demands), probes_(probes), clock_(clock) {
    for (int i = 0; i < demands.size(); ++i) {
      if (demands.weights[i] < infinity) working_.push_back(i);
    }
    softCount_ = std::ssize(working_);
  }

  std::optional<ConvexFunction> run(Basis basis) {
    ConvexFunction function = basis.function();
    for (int round = 0; round < mostRounds; ++round) {
      const std::size_t known = working_.size();
      const bool isKept = !takeBroken(function);
      const int leastRounds = basis.isLinear() ? 1 : fittingRounds;
      const bool isLate = clock_.expired();
      if (isKept && (round >= leastRounds || isLate)) return function;
      const bool isStuck = basis.isLinear() && round > 0 && working_.size() == known;
      if (isLate || isStuck) break;
      if (!basis.isLinear()) basis = Basis(function);
      if (round == 0 || !basis.isLinear()) whiten(basis, round < fittingRounds);
      const std::optional<Vector> change = solve(basis);
      if (!change) break;
      function = basis.changed(*change);
    }
    return std::nullopt;
  }

 private:
  /// Returns whether any demand is broken.
  bool takeBroken(const ConvexFunction& function) {
    Vector violations = demands_.violations(function);
    if (!(violations.maxCoeff() > demandTolerance)) return !violations.allFinite();
    violations(working_).setZero();
    for (int taken = 0, worst = 0; taken < limitsPerRound; ++taken) {
      if (violations.maxCoeff(&worst) <= demandTolerance) break;
      working_.push_back(worst);
      violations[worst] = 0;
    }
    return true;
  }

  /// Finds coordinates in which the squared distance at the probes is the Euclidean one.
  void whiten(const Basis& basis, bool fitsProbes) {
    const Problem& drawn = probes_.problem;
    const Vector roots =
        (probes_.precisions * (static_cast<double>(problem_.rows()) / drawn.weights.sum()))
            .cwiseSqrt();
    Matrix columns = basis.at(drawn.x);
    Vector perNorm(columns.cols());
    for (Index k = 0; k < columns.cols(); ++k) {
      columns.col(k).array() *= roots.array();
      perNorm[k] =
          1 / (columns.col(k).norm() + (basis.isLinear() ? leastTermEffect : leastPlaneEffect));
      columns.col(k) *= perNorm[k];
    }
    const Spectrum spectrum = symmetricSpectrum(columns.transpose().lazyProduct(columns));
    const double ridge = basis.isLinear() ? termRidge : planeRidge;
    const Vector perRoot = (spectrum.values.array().max(0) + ridge).rsqrt();
    toChange_ = perNorm.asDiagonal() * spectrum.vectors * perRoot.asDiagonal();
    target_ = Vector::Zero(columns.cols());
    if (!fitsProbes) return;
    const Vector misses = (drawn.y - basis.function().values(drawn.x)).cwiseProduct(roots);
    const Vector matches = columns.transpose() * misses;
    target_ = perRoot.cwiseProduct(spectrum.vectors.transpose() * matches);
  }

  std::optional<Vector> solve(const Basis& basis) const {
    // Each soft demand has one more coordinate: its weighted miss.
    Vector target = Vector::Zero(target_.size() + softCount_);
    target.head(target_.size()) = target_;
    qp::CutPool pool(target);
    const auto add = [&](const LinearLimit& limit, double slack, std::optional<qp::Nonzero> miss) {
      const Vector row = toChange_.transpose() * limit.row;
      for (const double side : {-1.0, 1.0}) {
        const double bound = side < 0 ? -limit.interval.low : limit.interval.high;
        if (bound == infinity) continue;
        std::vector<qp::Nonzero> normal;
        normal.reserve(row.size() + 1);
        for (int k = 0; k < row.size(); ++k) normal.push_back({k, side * row[k]});
        if (miss) normal.push_back({miss->index, side * miss->value});
        pool.add(normal, bound + slack);
      }
    };
    for (const LinearLimit& limit : basis.limits(problem_.bounds.slope))
      add(limit, limitSlack, std::nullopt);
    const RowMatrix points = demands_.points(working_, Eigen::placeholders::all);
    const Matrix rows = basis.at(points);
    const Vector values = basis.function().values(points);
    for (int k = 0; k < values.size(); ++k) {
      const auto [low, high] = demands_.intervals[working_[k]];
      const qp::Nonzero miss{static_cast<int>(target_.size()) + k,
                             1 / std::sqrt(demands_.weights[working_[k]])};
      add({rows.row(k), {low - values[k], high - values[k]}}, demandSlack,
          k < softCount_ ? std::optional(miss) : std::nullopt);
    }
    qp::Projector projector(pool);
    projector.escalate();
    if (projector.project(demandSlack, clock_) != qp::Outcome::Solved) return std::nullopt;
    return toChange_ * pool.point.head(target_.size());
  }

  const Problem& problem_;
  const Demands& demands_;
  const Batch& probes_;
  const Clock& clock_;
  /// The soft demands come first.
  Indices working_;
  Index softCount_;
  Matrix toChange_;
  Vector target_;
};

}  // namespace

std::optional<ConvexFunction> projected(Basis basis, const Problem& problem, const Demands& demands,
                                        const Batch& probes, const Clock& clock) {
  return Projection(problem, demands, probes, clock).run(std::move(basis));
}

}  // namespace convexreg
