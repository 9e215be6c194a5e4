#pragma once

#include "smooth/basis.hpp"
#include "smooth/demands.hpp"

namespace convexreg {

/// The function nearest to the probes that meets the demands, among those that a basis reaches.
/// Empty if none is found, or not in time.
std::optional<ConvexFunction> projected(Basis basis, const Problem& problem, const Demands& demands,
                                        const Batch& probes, const Clock& clock);

}  // namespace convexreg
