#pragma once

#include <functional>

#include "base/random.hpp"
#include "smooth/batch.hpp"
#include "smooth/frame.hpp"

namespace convexreg {

/// A function of points, such as a learner's values.
using PointFunction = std::function<Vector(const Rows&)>;

/// A function that another is to stay close to, and the unit of distance from it at each point.
struct Original {
  PointFunction values;
  PointFunction spreads;
  /// If given, how far it may itself be off away from the rows: infinite where it is absurd.
  PointFunction doubts{};
};

/// The original's values at points that lie as the rows do, and that fill the gaps between them.
Batch probesOf(const Original& original, const Frame& frame, Index count, Random& random);

/// The original's tangent planes at some points. Under `homogeneous` they are turned about those
/// points until they meet the origin.
Planes tangentsAt(const Rows& points, const Original& original, const Frame& frame);

/// Soft hinges of which a convex original is nearly a sum: `knots` along each input, and `pairs`
/// between its tangent planes at two probes.
std::vector<Term> hingesFor(const Original& original, const Frame& frame, const Batch& probes,
                            int knots, int pairs, Random& random);

/// max(0, slope·x + intercept), softened.
Term hingeOf(const Vector& slope, double intercept, double softness);

/// In single precision, which is several times as quick.
Block valuesOf(const Term& term, const std::vector<Block>& x);
Vector quickValues(const ConvexFunction& function, const Rows& points);

}  // namespace convexreg
