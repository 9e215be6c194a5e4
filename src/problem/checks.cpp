#include "problem/checks.hpp"

#include "base/error.hpp"
#include "problem/loss.hpp"

namespace convexreg {
namespace {

void checkWeights(const Vector& weights, Index rows) {
  checkLength(weights.size(), rows, "weights", "row", ErrorCode::InvalidData);
  for (Index i = 0; i < rows; ++i) {
    if (weights[i] >= 0 && weights[i] < infinity) continue;
    fail(ErrorCode::InvalidData,
         {"weights[", i, "] is ", weights[i], ". Give a finite weight of 0 or more."});
  }
  if (weights.maxCoeff() == 0) {
    fail(ErrorCode::InvalidData, {"weights are all 0. Give at least one row a positive weight."});
  }
}

void checkDomain(const Box& domain, const Rows& x, const std::optional<Vector>& weights) {
  checkLength(domain.lower.size(), x.cols(), "domain.lower", "input");
  checkLength(domain.upper.size(), x.cols(), "domain.upper", "input");
  for (Index j = 0; j < x.cols(); ++j) {
    const double lower = domain.lower[j];
    const double upper = domain.upper[j];
    if (std::isfinite(lower) && std::isfinite(upper) && lower <= upper) continue;
    fail(ErrorCode::InvalidOption, {"domain.lower[", j, "] is ", lower, " and domain.upper[", j,
                                    "] is ", upper, ". Give finite ends, the smaller as lower."});
  }
  for (Index i = 0; i < x.rows(); ++i) {
    if (weights && (*weights)[i] == 0) continue;
    for (Index j = 0; j < x.cols(); ++j) {
      if (x(i, j) >= domain.lower[j] && x(i, j) <= domain.upper[j]) continue;
      fail(ErrorCode::InvalidOption,
           {"x[", i, "][", j, "] is ", x(i, j), ", outside the domain [", domain.lower[j], ", ",
            domain.upper[j], "] of that input. Widen domain or remove the row."});
    }
  }
}

void checkFraction(std::optional<double> value, std::string_view name) {
  if (value && !(*value > 0 && *value < 1)) {
    fail(ErrorCode::InvalidOption, {name, " is ", *value, ". Give a number between 0 and 1."});
  }
}

}  // namespace

void checkLength(Index length, Index expected, std::string_view name, std::string_view unit,
                 ErrorCode code) {
  if (length == expected) return;
  fail(code, {name, " has length ", length, ", but x has ", expected, " ", unit,
              expected == 1 ? "" : "s", ". Give one value per ", unit, "."});
}

void checkData(const Rows& x, const Values& y, const std::optional<Vector>& weights) {
  if (x.rows() == 0) fail(ErrorCode::InvalidData, {"x has no rows. Give at least one."});
  if (x.cols() == 0) fail(ErrorCode::InvalidData, {"x has no inputs. Give at least one."});
  checkLength(y.size(), x.rows(), "y", "row", ErrorCode::InvalidData);
  checkFinite(x, "x");
  checkFinite(Eigen::Map<const RowMatrix>(y.data(), y.size(), 1), "y");
  if (weights) checkWeights(*weights, x.rows());
}

void checkTimeLimit(std::optional<double> seconds) {
  if (seconds && !(*seconds > 0)) {
    fail(ErrorCode::InvalidOption,
         {"timeLimit is ", *seconds, ". Give a positive time in seconds."});
  }
}

void failTooFewBandRows() {
  fail(ErrorCode::InvalidData, {"Too few distinct rows have weight to show how large the noise ",
                                "is. Give a band at least ", fewestBandRows, "."});
}

void checkOptions(const Rows& x, const Options& options) {
  if (options.domain) checkDomain(*options.domain, x, options.weights);
  checkFraction(options.level, "level");
  if (options.level && !Loss{options.loss}.hasLevel()) {
    fail(ErrorCode::InvalidOption,
         {"level has no meaning for the ", options.loss == LossKind::Log ? "log" : "squared",
          " loss. Set loss to 'expectile' or 'quantile'."});
  }
  if (!(options.ridge >= 0 && options.ridge < infinity)) {
    fail(ErrorCode::InvalidOption,
         {"ridge is ", options.ridge, ". Give a finite number, 0 or more."});
  }
  if (const auto* count = std::get_if<int>(&options.cells)) checkAtLeast(*count, 1, "cells");
  if (const auto* labels = std::get_if<Indices>(&options.cells)) {
    checkLength(std::ssize(*labels), x.rows(), "cells", "row");
  }
  checkAtLeast(options.planes, 1, "planes");
  checkAtLeast(options.restarts, 1, "restarts");
  checkFraction(options.tolerance, "tolerance");
  checkTimeLimit(options.timeLimit);
}

}  // namespace convexreg
