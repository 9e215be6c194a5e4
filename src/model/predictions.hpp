#pragma once

#include "convexreg/model.hpp"

namespace convexreg {

/// What `predict` gives at x, from the values of the model's convex function there.
Vector predictionsFrom(const Model& model, const Rows& x, Vector values);

}  // namespace convexreg
