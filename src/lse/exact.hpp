#pragma once

#include "core/problem.hpp"
#include "core/report.hpp"

namespace convexreg {

Estimate fitLse(const Problem& problem, const Settings& settings, const Progress& progress);
Estimate fitPlse(const Problem& problem, const Settings& settings, const Progress& progress);
Estimate fitLinear(const Problem& problem, const Settings& settings, const Progress& progress);

}  // namespace convexreg
