#pragma once

#include "core/problem.hpp"
#include "core/report.hpp"

namespace convexreg {

/// An exact method as a part of `auto`, which claims no optimality. So where rounding keeps the
/// solver from its usual tolerance, a coarse one serves.
Estimate fitExactLearner(const Problem& problem, Settings settings, const Progress& progress);

}  // namespace convexreg
