#pragma once

#include "model/kernel.hpp"

namespace convexreg {

/// `highest` for planes in one input, by bisection along their upper envelope.
Highest highestOnLine(const Planes& lines, const Rows& points);

}  // namespace convexreg
