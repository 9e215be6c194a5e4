#include "problem/location.hpp"

namespace convexreg {

double locationOf(const Values& values, const Values& weights, const Loss& loss) {
  if (!loss.hasLevel()) return values.dot(weights) / weights.sum();
  // The loss is convex in the constant, so bisect on the sign of its slope.
  Interval bracket{values.minCoeff(), values.maxCoeff()};
  constexpr int halvings = 50;
  // This settles a quantile's flat stretch in the same way whatever the rounding.
  const double margin = loss.kind == LossKind::Quantile ? 1e-11 : 0;
  for (int step = 0; step < halvings; ++step) {
    const double middle = (bracket.low + bracket.high) / 2;
    double descent = 0;
    for (Index i = 0; i < values.size(); ++i) {
      const double residual = values[i] - middle;
      const double size = loss.kind == LossKind::Quantile ? 1 : std::abs(residual);
      descent += weights[i] * loss.tilt(residual) * (residual > 0 ? size : -size);
    }
    (descent > margin ? bracket.low : bracket.high) = middle;
  }
  return bracket.high;
}

}  // namespace convexreg
