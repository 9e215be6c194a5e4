#pragma once

#include "convexreg/function.hpp"
#include "problem/problem.hpp"

namespace convexreg {

/// `factor` is at least 0.
ConvexFunction scaled(ConvexFunction function, double factor);

/// Adds weight·part to a sum.
void addTo(ConvexFunction& sum, ConvexFunction part, double weight);

/// The sum's first term holds a plane's worth of the others: each of these gives up its first plane
/// or, for slopes within `limits`, as much as it has to.
ConvexFunction anchored(ConvexFunction function, const std::optional<Box>& limits = {});

/// Limits on slopes, moved as little as it takes to hold 0. A sum whose first term keeps a limit on
/// one side keeps it too if the other terms keep these.
Box changesWithin(const Box& slopeLimits);

/// The least and the greatest slope that a function has anywhere, or bounds on them.
Box slopeReach(const ConvexFunction& function);

/// None, past ten inputs.
RowMatrix cornersOf(const Box& box);

/// At least the function's largest value on a box, floor apart. Exact with up to ten inputs.
double peakOf(const ConvexFunction& function, const Box& box);

/// Shrinks and tilts a function as far as it must to keep limits on its slopes. One that keeps them
/// already is left alone.
void keepSlopes(const Box& limits, ConvexFunction& function);
/// Makes each term keep the limits that are 0, so that rounding in their sum cannot cross those.
void keepSigns(const Box& limits, ConvexFunction& function);
/// As `keepSlopes`, and for the upper end of the range.
void keepBounds(const Problem& problem, ConvexFunction& function);

}  // namespace convexreg
