#pragma once

#include "smooth/dictionary.hpp"

namespace convexreg {

/// How a function may change: by a plane, multiples of its terms and more hinges; or, if it is to
/// stay one soft maximum, by moving its planes.
enum class Latitude { Terms, Planes };

/// Changes a fit in the frame's units as little as it can, in least squares where the rows lie, so
/// that it keeps every constraint of the problem, and so that rows get the weight that was withheld
/// from them in training. The truth is no farther from the result than from the fit, if it keeps
/// the constraints too. Throws if they conflict. Once the time limit is well past, it keeps only
/// the slopes and the range.
void constrain(const Frame& frame, const PointFunction& spreads, Latitude latitude,
               std::uint64_t seed, const Progress& progress, Estimate& estimate);

}  // namespace convexreg
