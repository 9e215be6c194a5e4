#pragma once

#include "convexreg/model.hpp"
#include "model/kernel.hpp"

namespace convexreg {

/// At each point, the value of one of the model's maxima, and the plane that the rule at kinks
/// takes.
Highest flattestPlanes(const Model& model, const Planes& planes, const Rows& x,
                       const Clock* clock = nullptr);

}  // namespace convexreg
