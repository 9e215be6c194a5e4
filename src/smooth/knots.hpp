#pragma once

#include "smooth/prior.hpp"

namespace convexreg {

/// Where a spline has a soft hinge, whose parameter is the change of slope there.
struct Knot {
  double place = 0;
  /// The mean distance to its neighbours.
  double gap = 0;
  /// Where it would be if the values were not skewed, and the gap there.
  double evenPlace = 0;
  double evenGap = 0;
  /// The prior's unit for its change of slope is 1 over this. Skewed values bend most where they
  /// crowd, as powers and logarithms do.
  double perChange = 1;
  /// Whether it lies in the lower half of the values.
  bool isLow = false;

  /// Soft enough for equal hinges to add up to a parabola without ripples.
  double softness() const { return 0.45 * gap; }
};

/// Even knots are measured in shares of the values' extent, so that two inputs can be compared.
enum class Spacing { PartlyByRank, Even };

/// `count` ascending knots, and up to `spare` more among skewed values; none among two values.
std::vector<Knot> knotsAmong(Vector values, int count, int spare = 0,
                             Spacing spacing = Spacing::PartlyByRank);

/// The changes of curvature from knot to knot, for parameters numbered from `first`.
std::vector<Contrast> curvatureChanges(const std::vector<Knot>& knots, Index first);

}  // namespace convexreg
