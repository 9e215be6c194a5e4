#pragma once

#include "core/options.hpp"

namespace convexreg {

/// Each of these throws an Error that names the first fault.
void checkFinite(const Rows& x, std::string_view name);
void checkData(const Rows& x, const Values& y, const std::optional<Vector>& weights);
/// `x` holds finite points of `inputs` coordinates each.
void checkPoints(const Rows& x, Index inputs, std::string_view name);
void checkTimeLimit(std::optional<double> seconds);
void checkAtLeast(std::optional<int> count, int least, std::string_view name);
/// The options' own values, and their lengths against `x`.
void checkOptions(const Rows& x, const Options& options);

}  // namespace convexreg
