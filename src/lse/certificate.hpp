#pragma once

#include "lse/program.hpp"

namespace convexreg::lse {

/// Brings a solution's planes exactly within the bounds, and tests every plane at every row, using
/// nothing of the solver. The status is Optimal only if that test and the dual bound show it.
Estimate certify(const Program& program, Solution solution);

}  // namespace convexreg::lse
