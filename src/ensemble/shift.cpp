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

/// How far the mean lies from Student's centre, in spreads. The two differ by chance even in
/// symmetric noise, where the centre is the better estimate, so the skew must show itself.
double meanOffset(const Candidates& candidates, const Vector& heldOut) {
  const Batch& scored = candidates.scored();
  const Noise& noise = candidates.noise().noise;
  if (scored.tail == infinity) return 0;
  const Vector roots = scored.problem.weights.cwiseSqrt();
  const Vector residuals =
      (scored.problem.y - heldOut).cwiseQuotient(scored.spreads).cwiseProduct(roots) /
      noise.scale();
  Vector scores = residuals;
  for (double& score : scores) score *= studentWeight(score * score, scored.tail);
  scores *= (scored.tail + 3) / (scored.tail + 1);
  const Vector tails =
      (residuals.cwiseMin(skewClip).cwiseMax(-skewClip) - scores).cwiseProduct(roots);
  const double significance = std::abs(tails.sum()) / (tails.norm() + 1e-12);
  const double belief = std::clamp((significance - faintSkew) / (clearSkew - faintSkew), 0.0, 1.0);
  return belief * noise.scale() * withoutBlunders(residuals, blunderClip).dot(roots) /
         roots.squaredNorm();
}

}  // namespace

void shiftToTarget(const Candidates& candidates, ConvexFunction& function, Vector& heldOut) {
  const Batch& scored = candidates.scored();
  const Problem& rows = scored.problem;
  const double offset = rows.loss.hasLevel() ? candidates.offsetOf(heldOut, scored.spreads)
                                             : meanOffset(candidates, heldOut);
  if (offset == 0) return;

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
}

}  // namespace convexreg
