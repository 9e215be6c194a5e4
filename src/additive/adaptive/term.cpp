#include "additive/adaptive/term.hpp"

#include "additive/gram.hpp"
#include "additive/tolerances.hpp"

namespace convexreg::additive {

SplineTerm::SplineTerm(SplineMap map, Restriction restriction, const LinearPart& linear,
                       const Clock& clock)
    : map_(std::move(map)), restriction_(restriction), linear_(&linear), gram_(size(), size()) {
  slopes = Vector::Zero(size());
  for (Index k = 0; k < size(); ++k) {
    stopIfExpired(&clock);
    slopes[k] = 1;
    gram_.col(k) = correlate(values(slopes));
    slopes[k] = 0;
  }
  if (gram_.trace() > tolerance::underflow) average_.emplace(map_, gram_, restriction);
}

void SplineTerm::startSmooth() {
  included = average_.has_value();
  if (included) smoother = average_->pilotSmoother();
}

void SplineTerm::refit(const Vector& residual, double noise) {
  posterior.evidence = -infinity;
  if (!average_) return;
  const Vector correlation = correlate(residual);
  posterior = average_->posterior(correlation, noise);
  smoother = posterior.smoother;
  slopes = smoother * correlation;
  if (restriction_.isFree()) return;
  // What the restriction forbids is no evidence.
  const auto explained = [&] { return slopes.dot(2 * correlation - Vector(gram_ * slopes)); };
  const double unrestricted = explained();
  projectOntoCone();
  posterior.evidence -= std::max(0.0, unrestricted - explained()) / (2 * noise);
  if (slopes.isZero(0)) posterior.evidence = -infinity;
}

void SplineTerm::projectOntoCone() {
  const Matrix normals = restriction_.normals(size());
  const Matrix moves = product(smoother, normals);
  const Matrix gram = innerProducts(normals, moves);
  slopes += moves * coneMultipliers(gram, normals.transpose() * slopes, active_);
  if (std::ssize(active_) == size()) slopes.setZero();
  restriction_.enforce(slopes);
  for (const int k : active_) {
    const Vector normal = normals.col(k);
    const Vector move = smoother * normal;
    const double variance = move.dot(normal);
    if (variance > tolerance::variance * gram(k, k)) addOuter(-1 / variance, move, smoother);
  }
}

Vector SplineTerm::variances(const Matrix& covariance, const Clock& clock) const {
  const Matrix root = rootOf(covariance, tolerance::spread);
  Vector sums = Vector::Zero(linear_->one().size());
  double undone = 0;
  for (const Vector column : root.colwise()) {
    if (clock.expired()) {
      undone += column.dot(Vector(gram_ * column));
    } else {
      sums += values(column).cwiseAbs2();
    }
  }
  return sums.array() + undone / static_cast<double>(sums.size());
}

}  // namespace convexreg::additive
