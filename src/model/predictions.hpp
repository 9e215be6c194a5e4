#pragma once

#include "base/clock.hpp"
#include "convexreg/model.hpp"

// The two halves of `predict`.
namespace convexreg {

/// ConvexFunction::values, with the clock's heartbeat if one is given.
Vector valuesOf(const ConvexFunction& function, const Rows& points, const Clock* clock);
/// The model's predictions at x, from the values of its convex function there.
Vector predictionsFrom(const Model& model, const Rows& x, Vector values);

}  // namespace convexreg
