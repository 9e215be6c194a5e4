#pragma once

#include "lse/program.hpp"

namespace convexreg::lse {

/// Solves a program by cutting planes. Each loss becomes one projection, or a few.
Solution minimiseLoss(const Program& program, const Progress& progress);

}  // namespace convexreg::lse
