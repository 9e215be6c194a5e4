#pragma once

#include "core/problem.hpp"
#include "core/report.hpp"

namespace convexreg {

Estimate fitAuto(const Problem& problem, const Settings& settings, const Progress& progress);

}  // namespace convexreg
