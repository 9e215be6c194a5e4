#include "ensemble/shift.hpp"

#include <algorithm>

#include "base/algebra.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

/// In scales of the noise. A residual beyond the first says no more about skew than one at it, and
/// one beyond the second may be a blunder, which the mean should not follow.
constexpr double skewClip = 6;
constexpr double blunderClip = 30;
/// In standard errors. Between these, the fit moves part of the way to the mean.
constexpr double faintSkew = 0.5;
constexpr double clearSkew = 1.5;

/// Weighted, and in units of the noise.
Vector standardised(const Batch& batch, const Vector& fitted, const Noise& noise) {
  const Problem& rows = batch.problem;
  return (rows.y - fitted).cwiseQuotient(batch.spreads).cwiseProduct(rows.weights.cwiseSqrt()) /
         noise.scale();
}

/// From 0 to 1. The mean and Student's centre differ by chance even in symmetric noise, where the
/// centre is the better estimate, so the skew must show itself.
double beliefInSkew(const Batch& scored, const Vector& heldOut, const Noise& noise) {
  if (scored.tail == infinity || scored.problem.loss.hasLevel()) return 0;
  const Vector residuals = standardised(scored, heldOut, noise);
  Vector scores = residuals;
  for (double& score : scores) score *= studentWeight(score * score, scored.tail);
  scores *= (scored.tail + 3) / (scored.tail + 1);
  const Vector tails = (residuals.cwiseMin(skewClip).cwiseMax(-skewClip) - scores)
                           .cwiseProduct(scored.problem.weights.cwiseSqrt());
  const double significance = std::abs(tails.sum()) / (tails.norm() + 1e-12);
  return std::clamp((significance - faintSkew) / (clearSkew - faintSkew), 0.0, 1.0);
}

}  // namespace

double meanResidual(const Batch& batch, const Vector& fitted, const Noise& noise) {
  const Vector roots = batch.problem.weights.cwiseSqrt();
  return noise.scale() *
         withoutBlunders(standardised(batch, fitted, noise), blunderClip).dot(roots) /
         roots.squaredNorm();
}

double shiftToTarget(const Candidates& candidates, ConvexFunction& function, Vector& heldOut) {
  const Batch& scored = candidates.scored();
  const Problem& rows = scored.problem;
  const Noise& noise = candidates.noise().noise;
  const double belief = beliefInSkew(scored, heldOut, noise);
  const double offset = rows.loss.hasLevel() ? candidates.offsetOf(heldOut, scored.spreads)
                                             : belief * meanResidual(scored, heldOut, noise);
  if (offset == 0) return 0;

  // The spread is regressed on a constant, f and the inputs, whose multiples keep f convex.
  const Vector f = function.values(rows.x);
  const Index inputs = rows.bounds.limitsSlopes() ? 0 : rows.inputs();
  Matrix design(rows.rows(), 2 + inputs);
  design << Vector::Constant(rows.rows(), rows.bounds.homogeneous ? 0 : 1), f,
      rows.x.leftCols(inputs);
  const Matrix relative = design.array().colwise() / scored.spreads.array();
  Matrix gram = relative.transpose().lazyProduct(relative);
  gram.diagonal() = gram.diagonal() * (1 + 1e-9) + Vector::Constant(gram.rows(), 1e-9);
  gram.diagonal().tail(inputs) *= 1 + 1e-3;
  Vector factors = *solvePositiveDefinite(gram, relative.colwise().sum().transpose());
  const Vector direction = (design * factors).cwiseMax(scored.spreads / 4);
  double shift = rows.loss.hasLevel() ? candidates.offsetOf(heldOut, direction) : offset;
  // A shift that would turn f over leaves it flat.
  if (shift * factors[1] < -1) shift = -1 / factors[1];
  factors *= shift;

  function = scaled(std::move(function), std::max(1 + factors[1], 1e-9));
  Planes& first = function.terms[0].planes;
  first.intercepts.array() += design(0, 0) * factors[0];
  first.slopes.leftCols(inputs).rowwise() += factors.tail(inputs).transpose();
  heldOut += design * factors;
  return belief;
}

}  // namespace convexreg
