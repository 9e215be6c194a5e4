// The wild bootstrap shows how the noise moves the fit, with each row's own noise and with inputs
// that stand in for each other. What it cannot show is drawn from the posterior: the bias of
// smoothing, the choice of smoothness, and the inputs that were left out.
#include "additive/adaptive/adaptive.hpp"
#include "additive/gram.hpp"
#include "additive/tolerances.hpp"
#include "base/random.hpp"

namespace convexreg::additive {
namespace {

/// One input's spline at the points, and the part of its error that the bootstrap misses.
struct UnseenError {
  UnseenError(const Backfit& backfit, int at, const Vector& points)
      : place(at), map(backfit.terms()[at].map().knots(), points) {
    const SplineTerm& term = backfit.terms()[at];
    Matrix covariance = term.spread();
    if (term.included) {
      covariance -= product(term.smoother, product(term.gram(), term.smoother));
    } else {
      addOuter(1 / backfit.noise(), term.slopes, covariance);
      chance =
          1 / (1 + std::exp(std::max(0.0, -term.posterior.evidence - backfit.logPriorOdds(term))));
    }
    root = std::sqrt(backfit.noise()) * rootOf(covariance, tolerance::spread);
  }

  Vector draw(Random& random) const {
    Vector amounts = Vector::Zero(root.cols());
    if (random.uniform() < chance) {
      for (double& amount : amounts) amount = random.normal();
    }
    return root * amounts;
  }

  int place;
  SplineMap map;
  /// A factor of its slopes' covariance, and the probability that it is there at all.
  Matrix root;
  double chance = 1;
};

}  // namespace

RowMatrix AdaptiveFit::simulateErrors(const Rows& points, int count,
                                      const Progress& progress) const {
  std::vector<UnseenError> parts;
  for (const InputTerms& input : inputs_) {
    if (backfit_->terms()[input.place()].posterior.smoother.size() == 0) continue;
    parts.emplace_back(*backfit_, input.place(), input.scaled(points));
  }
  const double copies = static_cast<double>(sample_.rows()) / sample_.independentRows();
  const Vector sizes = misses().array() * (copies / (1 - leverages_.array())).sqrt();
  const Matrix regressors = sample_.linearRegressors(points);

  // Each replicate is solved in full.
  const Progress unlimited = overtimeOf(progress, infinity);
  Random random(sample_.options().seed);
  RowMatrix errors(points.rows(), count);
  int done = 0;
  while (done < count && (done < 2 || !progress.expired())) {
    Vector left = sizes;
    for (double& value : left) value *= random.below(2) == 0 ? -1 : 1;
    const Matrix moves =
        backfit_->smoothJointly(backfit_->correlate(linear_.remainder(left)), unlimited);
    Vector error = Vector::Zero(points.rows());
    for (const UnseenError& part : parts) {
      const SplineTerm& term = backfit_->terms()[part.place];
      const Vector slopes = moves.col(part.place).head(term.size()) + part.draw(random);
      left -= term.map().values(slopes);
      error += part.map.values(slopes);
    }
    errors.col(done) = error + Vector(regressors * linear_.coefficients(left));
    progress.report({.phase = "replicate", .step = ++done, .total = count});
  }
  return errors.leftCols(done);
}

}  // namespace convexreg::additive
