#pragma once

#include "ensemble/ensemble.hpp"

namespace convexreg {

/// A copy may differ from its original by this share of the original's variance.
inline constexpr double copyTolerance = 0.05;

/// The most numbers that a model of the frame's inputs should take in a formula.
Index formulaSizeFor(const Frame& frame);

/// With few inputs, replaces a long sum by a short one that differs by far less than the noise.
/// `mostWork` limits its training.
void compact(const Frame& frame, double mostWork, std::uint64_t seed, const Progress& progress,
             Ensemble& ensemble);

}  // namespace convexreg
