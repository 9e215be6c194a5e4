#pragma once

#include "ensemble/candidates.hpp"

namespace convexreg {

/// The exact methods earn their cost where there is little noise, little data, or a bound that the
/// other learners keep only by shrinking. Elsewhere this does nothing.
void evaluateExactMethods(Candidates& candidates, std::uint64_t seed);

}  // namespace convexreg
