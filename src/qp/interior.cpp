#include "qp/interior.hpp"

#include <algorithm>
#include <array>

#include "base/random.hpp"
#include "qp/tolerances.hpp"

namespace convexreg::qp {
namespace {

using Array = Eigen::ArrayXd;

constexpr int mostSteps = 100;
/// Steps that do not halve the error, after which rounding is taken to have the last word.
constexpr int patience = 25;
/// An error within this factor of the allowed one is accepted, once it has stopped falling.
constexpr double nearMiss = 10;
/// Once all else is met, a dual residual that stays is the factor's rounding. Each step then
/// doubles what is allowed of it, up to this factor. If that is too much, the caller will ask for
/// more.
constexpr double mostLeniency = 1e3;
/// The share of the way to the boundary that a step may go.
constexpr double boldness = 0.99;
/// A start nearer to the boundary than the first of these times the accuracy would crawl along it.
/// Where the solution has moved far, even that does, and the second is tried.
constexpr std::array leastRetreats{10.0, 1e5};
/// Few cuts are violated by nearly as much as the worst.
constexpr double retreatPerViolation = 0.2;
/// A typical multiplier, in medians.
constexpr double usualPerMedian = 5;
/// The gap per cut of a rough solve, in units of the accuracy times a typical multiplier.
constexpr double roughGap = 0.1;
/// Where cuts outnumber the unknowns, those with less leverage than this count as idle. A few
/// random probes estimate it well enough, as a cut is dropped only after several idle rounds.
constexpr double crowding = 1.5;
constexpr double leastLeverage = 0.05;
constexpr int probes = 3;

double medianMultiplier(const CutPool& pool) {
  std::vector<double> multipliers{0};
  for (const Cut& cut : pool.cuts) {
    if (cut.active) multipliers.push_back(cut.dual / cut.sensitivity);
  }
  const auto middle = multipliers.begin() + std::ssize(multipliers) / 2;
  std::nth_element(multipliers.begin(), middle, multipliers.end());
  return *middle;
}

/// Slacks and multipliers are in the units that the cuts' sensitivities give them, so the path does
/// not depend on how the caller has scaled the unknowns.
class CentralPath {
 public:
  /// Starts from the perfectly centred slacks and multipliers that are nearest to the pool's own.
  CentralPath(CutPool& pool, NormalEquations& equations, double accuracy, double leastRetreat)
      : pool_(pool),
        equations_(equations),
        accuracy_(accuracy),
        slack_(pool.size()),
        multiplier_(pool.size()),
        sensitivity_(pool.size()) {
    for (int c = 0; c < pool.size(); ++c) {
      const Cut& cut = pool.cuts[c];
      sensitivity_[c] = cut.sensitivity;
      slack_[c] = -pool.violation(cut) * cut.sensitivity;
      multiplier_[c] = cut.dual / cut.sensitivity;
    }
    const double retreat =
        std::max(-retreatPerViolation * slack_.minCoeff(), leastRetreat * accuracy);
    typical_ = std::max(retreat, usualPerMedian * medianMultiplier(pool));
    allowedGap_ =
        accuracy * typical_ * (accuracy > tolerance::roughSolve ? roughGap : std::sqrt(accuracy));
    for (int c = 0; c < pool.size(); ++c) {
      // In these units the two keep their difference, and get the product 1.
      const double lead = (multiplier_[c] / typical_ - slack_[c] / retreat) / 2;
      const double larger = std::abs(lead) + std::sqrt(lead * lead + 1);
      multiplier_[c] = lead > 0 ? typical_ * larger : typical_ / larger;
      slack_[c] = typical_ * retreat / multiplier_[c];
    }
  }

  /// The largest error in the conditions for optimality, in units of what is allowed.
  EIGEN_DONT_INLINE double measure() {
    dualResidual_ = pool_.point - pool_.target;
    addNormals(multiplier_, dualResidual_);
    violation_ = alongNormals(pool_.point);
    for (int c = 0; c < pool_.size(); ++c) violation_[c] -= pool_.cuts[c].bound * sensitivity_[c];
    gap_ = (slack_ * multiplier_).mean();

    const double error = std::max(violation_.maxCoeff() / accuracy_, gap_ / allowedGap_);
    // The residual enters the dual's value squared, so only the last solves need it small itself.
    if (accuracy_ > tolerance::roughSolve) {
      return std::max(error, dualResidual_.squaredNorm() / (pool_.size() * allowedGap_));
    }
    const double allowedResidual =
        leniency_ * accuracy_ + tolerance::roundedDual * (multiplier_ * sensitivity_).maxCoeff();
    if (error <= nearMiss) leniency_ = std::min(2 * leniency_, mostLeniency);
    return std::max(error, dualResidual_.cwiseAbs().maxCoeff() / allowedResidual);
  }

  /// Mehrotra's predictor and corrector.
  EIGEN_DONT_INLINE bool advance(const Clock& clock) {
    slackPerMultiplier_ = slack_ / multiplier_;
    stiffness_ =
        (slackPerMultiplier_ + tolerance::regularisation * sensitivity_.square()).inverse();
    if (!equations_.factorise(stiffness_ * sensitivity_.square(), clock)) return false;
    aim_ = -slack_;
    const Lengths predicted = solveDirection(1);
    const double shrink = ((slack_ + predicted.primal * slackStep_) *
                           (multiplier_ + predicted.dual * multiplierStep_))
                              .mean() /
                          gap_;
    // A gap far below the allowed one would only spoil the factor.
    const double nextGap = std::max(shrink * shrink * shrink * gap_, allowedGap_ / 10);
    aim_ += (nextGap - slackStep_ * multiplierStep_) / multiplier_;
    const Lengths step = solveDirection(boldness);
    if (!pointStep_.allFinite()) return false;
    pool_.point += step.primal * pointStep_;
    slack_ += step.primal * slackStep_;
    multiplier_ += step.dual * multiplierStep_;
    return true;
  }

  /// On a flat piece of the solution nearly all cuts are tight, and the path shares the load among
  /// them. Their leverages still sum to no more than the dimension.
  void finish(bool solved) {
    // Near the end, the rounds that a wrong drop costs outweigh a smaller factor.
    const bool crowded =
        solved && accuracy_ > tolerance::roughSolve && pool_.size() > crowding * pool_.dimension();
    const Array leverage = crowded ? estimateLeverages() : Array::Ones(pool_.size());
    for (int c = 0; c < pool_.size(); ++c) {
      Cut& cut = pool_.cuts[c];
      cut.dual = multiplier_[c] * sensitivity_[c];
      cut.active = cut.dual > slack_[c] / sensitivity_[c] && leverage[c] > leastLeverage;
    }
  }

 private:
  struct Lengths {
    double primal;
    double dual;
  };

  EIGEN_DONT_INLINE void addNormals(const Array& factors, Vector& vector) const {
    for (int c = 0; c < pool_.size(); ++c) {
      pool_.addNormal(pool_.cuts[c], factors[c] * sensitivity_[c], vector.data());
    }
  }

  EIGEN_DONT_INLINE Array alongNormals(const Vector& vector) const {
    Array products(pool_.size());
    for (int c = 0; c < pool_.size(); ++c) {
      products[c] = sensitivity_[c] * pool_.dot(pool_.cuts[c], vector.data());
    }
    return products;
  }

  /// Newton's step toward slackStep + multiplierStep·slack/multiplier = aim. Returns the lengths,
  /// up to 1, that go this share of the way to the boundary.
  EIGEN_DONT_INLINE Lengths solveDirection(double share) {
    multiplierStep_ = stiffness_ * (violation_ + slack_ + aim_);
    pointStep_ = dualResidual_;
    addNormals(multiplierStep_, pointStep_);
    pointStep_ = -pointStep_;
    equations_.solve(pointStep_);
    multiplierStep_ += stiffness_ * alongNormals(pointStep_);
    slackStep_ = aim_ - multiplierStep_ * slackPerMultiplier_;
    return {share / std::max(-(slackStep_ / slack_).minCoeff(), share),
            share / std::max(-(multiplierStep_ / multiplier_).minCoeff(), share)};
  }

  /// stiffness·normalᵀ·H⁻¹·normal, from loads whose covariance is the normal equations' matrix H.
  Array estimateLeverages() const {
    Random random(pool_.size());
    const auto sign = [&] { return static_cast<double>(random.bits() & 2U) - 1; };
    Array leverage = Array::Zero(pool_.size());
    for (int probe = 0; probe < probes; ++probe) {
      Vector load(pool_.dimension());
      for (double& entry : load) entry = sign();
      Array factors = stiffness_.sqrt();
      for (double& factor : factors) factor *= sign();
      addNormals(factors, load);
      equations_.solve(load);
      leverage += stiffness_ * alongNormals(load).square() / probes;
    }
    return leverage;
  }

  CutPool& pool_;
  NormalEquations& equations_;
  double accuracy_;
  Array slack_;
  Array multiplier_;
  Array sensitivity_;
  /// A multiplier's usual size, and the mean of slack·multiplier.
  double typical_;
  double allowedGap_;
  double gap_ = 0;
  double leniency_ = 1;
  Array violation_;
  Vector dualResidual_;
  Array slackPerMultiplier_;
  Array stiffness_;
  Array aim_;
  Vector pointStep_;
  Array slackStep_;
  Array multiplierStep_;
};

bool follow(CentralPath path, const Clock& clock) {
  double least = path.measure();
  bool solved = false;
  for (int step = 0, idle = 0; step < mostSteps && idle < patience && !solved; ++step, ++idle) {
    if (clock.expired() || !path.advance(clock)) break;
    const double error = path.measure();
    solved = error <= (idle < 3 ? 1 : nearMiss);
    if (error < least / 2) {
      least = error;
      idle = 0;
    }
  }
  path.finish(solved);
  return solved;
}

}  // namespace

bool followCentralPath(CutPool& pool, NormalEquations& equations, double accuracy,
                       const Clock& clock) {
  return std::ranges::any_of(leastRetreats, [&](double retreat) {
    return !clock.expired() && follow(CentralPath(pool, equations, accuracy, retreat), clock);
  });
}

}  // namespace convexreg::qp
