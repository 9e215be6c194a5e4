#include "additive/penalties.hpp"

#include <utility>

#include "additive/cone.hpp"
#include "additive/gram.hpp"
#include "additive/tolerances.hpp"

namespace convexreg::additive {
namespace {

/// The kernel norm s of the minimiser of ‖c − β‖² + ρ‖Dβ‖, where that is not 0. It solves
/// ‖Dc/(s + ρD²/2)‖ = 1, whose reciprocal is concave in s, so Newton's steps rise to the root.
double kernelNorm(const Values& c, const Vector& roughness, double half) {
  constexpr int mostSteps = 100;
  const auto d = roughness.array();
  double s = std::max(0.0, (d * (c.array().abs() - half * d)).maxCoeff());
  for (int iteration = 0; iteration < mostSteps; ++iteration) {
    double square = 0;
    double descent = 0;
    for (Index k = 0; k < c.size(); ++k) {
      const double inverse = 1 / (s + half * d[k] * d[k]);
      const double term = d[k] * c[k] * inverse;
      square += term * term;
      descent += term * term * inverse;
    }
    const double step = (std::sqrt(square) - 1) * square / descent;
    if (!(step > 0)) break;
    s += step;
    if (step < tolerance::newtonStep * s) break;
  }
  return s;
}

/// Replaces c by the minimiser of ‖c − β‖² + ρ‖Dβ‖ in the frame's cone. `high` is the kernel norm
/// of the minimiser without the cone.
///
/// For a kernel norm s, β/s is a projection in the metric s + ρD²/2. Its own kernel norm must be 1,
/// and the reciprocal of that is nearly linear in s, which suits false position.
void smoothInCone(Eigen::Ref<Vector> c, const Frame& frame, double half, double high) {
  constexpr int mostSteps = 60;
  Indices active;
  Vector direction;
  const auto missAt = [&](double s) {
    const Vector variances = 1 / (s + half * frame.roughness.array().square());
    const Matrix moves = frame.normals.array().colwise() * variances.array();
    direction = c.cwiseProduct(variances);
    direction += moves * coneMultipliers(innerProducts(frame.normals, moves),
                                         frame.normals.transpose() * direction, active);
    if (std::ssize(active) == c.size()) direction.setZero();
    return 1 / direction.cwiseProduct(frame.roughness).norm() - 1;
  };
  double s = high;
  double miss = missAt(s);
  if (half > 0 && !active.empty()) {
    double other = std::exchange(s, 0);
    double otherMiss = miss;
    miss = missAt(0);
    // The cone can also raise the kernel norm.
    while (miss < 0 && otherMiss < 0) otherMiss = missAt(other *= 2);
    for (int step = 0; step < mostSteps && miss * otherMiss < 0; ++step) {
      const double next = s - miss * (s - other) / (miss - otherMiss);
      const double nextMiss = missAt(next);
      if (nextMiss * miss < 0) {
        other = s;
        otherMiss = miss;
      } else {
        otherMiss /= 2;
      }
      s = next;
      miss = std::abs(nextMiss) > tolerance::violation ? nextMiss : 0;
    }
  }
  c = s * direction;
}

/// Replaces c by the minimiser of ‖c − β‖² + ρ‖Dβ‖, which without the cone is not 0.
void smooth(Eigen::Ref<Vector> c, const Frame& frame, double half) {
  const double s = half > 0 ? kernelNorm(c, frame.roughness, half) : 1;
  if (frame.normals.size() > 0) {
    smoothInCone(c, frame, half, s);
  } else {
    c.array() *= s / (s + half * frame.roughness.array().square());
  }
}

}  // namespace

double Penalties::of(const Values& beta, const Vector& roughness) const {
  const double size = beta.norm();
  return size == 0 ? 0 : sparsity * size + smoothness * beta.cwiseProduct(roughness).norm();
}

void Penalties::shrink(Eigen::Ref<Vector> c, const Frame& frame) const {
  if (c.norm() <= sparsity / 2 || c.cwiseQuotient(frame.roughness).norm() <= smoothness / 2) {
    c.setZero();
    return;
  }
  smooth(c, frame, smoothness / 2);
  const double size = c.norm();
  c *= size > sparsity / 2 ? 1 - sparsity / (2 * size) : 0;
}

double Penalties::excess(const Values& c, const Frame& frame) const {
  const double slack = smoothness / 2 - c.cwiseQuotient(frame.roughness).norm();
  if (slack >= 0) return -sparsity / 2 - slack * frame.roughness[0];
  if (frame.normals.size() == 0 && smoothness > 0) {
    // Screening asks this so often that a copy would show.
    const double s = kernelNorm(c, frame.roughness, smoothness / 2);
    const auto kept = s / (s + smoothness / 2 * frame.roughness.array().square());
    return (c.array() * kept).matrix().norm() - sparsity / 2;
  }
  Vector smoothed = c;
  smooth(smoothed, frame, smoothness / 2);
  return smoothed.norm() - sparsity / 2;
}

}  // namespace convexreg::additive
