#pragma once

#include "base/checks.hpp"
#include "convexreg/error.hpp"
#include "convexreg/options.hpp"

namespace convexreg {

/// Each of these throws an Error that names the first fault.
void checkData(const Rows& x, const Values& y, const std::optional<Vector>& weights);
void checkTimeLimit(std::optional<double> seconds);
/// The options' own values, and their lengths against `x`.
void checkOptions(const Rows& x, const Options& options);
/// The same for the constraints and covariates, and plain contradictions among them.
void checkConstraints(const Rows& x, const Values& y, const Options& options);
void checkLength(Index length, Index expected, std::string_view name, std::string_view unit,
                 ErrorCode code = ErrorCode::InvalidOption);

/// With fewer distinct rows, a band cannot tell how large the noise is.
inline constexpr Index fewestBandRows = 5;
[[noreturn]] void failTooFewBandRows();

}  // namespace convexreg
