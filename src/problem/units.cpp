// From the caller's data to a Problem. restore.cpp has the way back.
#include "problem/units.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "problem/limits.hpp"

namespace convexreg {
namespace {

/// The exact methods' planes meet at the rows to about a tenth of this share of the spread of y.
constexpr double kinkShare = 1e-8;
/// Far rows count toward that spread up to this many median deviations.
constexpr double mostDeviations = 1e3;

double kinkToleranceOf(const Vector& y, const Vector& weights, Scale scale) {
  const Vector deviations = (y.array() - scale.centre).abs();
  const double near = (deviations.array() < scale.spread / mostDeviations).select(weights, 0).sum();
  const double median = 2 * near > weights.sum() ? weightedQuantile(deviations, weights, 0.5) : 0;
  return kinkShare * (median > 0 ? mostDeviations * median : scale.spread);
}

/// The size of the flattest slope that the limits allow.
double leastSlope(const Box& limits, Index input) {
  return std::max({limits.lower[input], -limits.upper[input], 0.0});
}

double furthest(const Vector& values, double from) {
  return values.size() == 0 ? 0 : (values.array() - from).abs().maxCoeff();
}

Vector throughColumn(const Options& options, Index input) {
  return options.through.y.size() == 0 ? Vector() : Vector(options.through.x.col(input));
}

}  // namespace

Units::Units(const Rows& x, const Values& y, const Options& options, const Clock* clock)
    : shape_(options.shape),
      loss_(options.loss),
      homogeneous_(options.homogeneous),
      rowCount_(x.rows()),
      weighed_(x.rows(), options.weights),
      domain_(options.domain ? *options.domain : defaultDomain(x, weighed_.rows, options)),
      slopeLimits_(slopeLimits(options, x.cols())),
      range_(rangeLimits(options)),
      givenCovariates_(options.covariates) {
  if (shape_ == Shape::Auto) {
    fail(ErrorCode::UnsupportedOption, {"shape is 'auto'. Here, give 'convex' or 'concave'."});
  }
  scaleInputs(x, options, clock);
  scaleOutput(y, options);
  scaleCovariates(x, options);
  // A constant output needs no inputs, and with a spread of 0 it comes back exactly.
  if (output_.spread == 0) inputs_ = covariates_ = {};
}

void Units::scaleInputs(const Rows& x, const Options& options, const Clock* clock) {
  const std::vector<Scale> scales = standardScales(x, weighed_, !homogeneous_, clock);
  for (int j = 0; j < x.cols(); ++j) {
    if (std::ranges::find(givenCovariates_, j) != givenCovariates_.end()) continue;
    if (slopeLimits_.lower[j] == 0 && slopeLimits_.upper[j] == 0) continue;
    Scale scale = scales[j];
    // An input that is constant on the rows still matters if a constraint makes it.
    if (scale.spread == 0) scale.spread = furthest(throughColumn(options, j), scale.centre);
    if (scale.spread == 0 && leastSlope(slopeLimits_, j) > 0) {
      scale.spread = furthest(Vector{{domain_.lower[j], domain_.upper[j]}}, scale.centre);
      if (scale.spread == 0) scale.spread = 1 / leastSlope(slopeLimits_, j);
    }
    if (scale.spread > 0) inputs_.add(j, scale);
  }
}

void Units::scaleOutput(const Values& y, const Options& options) {
  const bool centred = !homogeneous_ && loss_ != LossKind::Log;
  const Vector mirrored = signOf(shape_) * y(weighed_.rows);
  output_ = standardScale(mirrored, weighed_.weights, centred);

  // Constraints that force the fit far from y must not put it far from 0 in standardised units.
  const auto widen = [&](double forced) { output_.spread = std::hypot(output_.spread, forced); };
  const double reachable = std::clamp(output_.centre, range_.low, range_.high);
  widen(output_.centre - reachable);
  if (centred) output_.centre = reachable;
  for (Index j = 0; j < inputs_.size(); ++j) {
    widen(leastSlope(slopeLimits_, inputs_.inputs[j]) * inputs_.scales[j].spread);
  }
  if (const Box between = rowLimits(options, y.size()); between.lower.size() > 0) {
    const Vector nearest =
        mirrored.cwiseMax(between.lower(weighed_.rows)).cwiseMin(between.upper(weighed_.rows));
    widen(standardScale(nearest - mirrored, weighed_.weights, false).spread);
  }
  if (output_.spread == 0) widen(furthest(signOf(shape_) * options.through.y, output_.centre));
  if (output_.spread == infinity) failOutOfRange();
  kinkTolerance_ = kinkToleranceOf(mirrored, weighed_.weights, output_);
}

void Units::scaleCovariates(const Rows& x, const Options& options) {
  if (givenCovariates_.empty()) return;
  const Indices& rows = weighed_.rows;
  const bool multiplies = loss_ == LossKind::Log;
  const bool hasLevel = multiplies || !homogeneous_;
  // Moving a factor's origin scales f, which limits on its slopes' sizes and a ridge would notice.
  const auto isSize = [](double limit) { return limit != 0 && std::isfinite(limit); };
  const bool sized = options.ridge > 0 || std::ranges::any_of(slopeLimits_.lower, isSize) ||
                     std::ranges::any_of(slopeLimits_.upper, isSize);
  const bool centred = multiplies ? !sized : hasLevel;

  ColumnSpan span(std::ssize(rows), x.cols() + 1);
  if (hasLevel) span.add(Vector::Ones(std::ssize(rows)), {.centre = 0, .spread = 1});
  for (Index j = 0; j < inputs_.size(); ++j) {
    const int input = inputs_.inputs[j];
    if (slopeLimits_.lower[input] < slopeLimits_.upper[input]) {
      span.add(x(rows, input), inputs_.scales[j]);
    }
  }
  for (const int input : givenCovariates_) {
    const Vector column = x(rows, input);
    const Scale scale = standardScale(column, weighed_.weights, hasLevel);
    if (span.add(column, scale)) {
      covariates_.add(input, {.centre = centred ? scale.centre : 0, .spread = scale.spread});
    } else {
      explained_.push_back(input);
    }
  }
}

double Units::lossUnit() const {
  if (loss_ == LossKind::Log) return 1;
  return loss_ == LossKind::Quantile ? output_.spread : output_.spread * output_.spread;
}

Vector Units::standardiseOutputs(const Values& values) const {
  const Vector mirrored = signOf(shape_) * values(weighed_.rows);
  return (mirrored.array() - output_.centre) / (output_.spread > 0 ? output_.spread : 1);
}

Problem Units::standardise(const Rows& x, const Values& y, const Options& options) const {
  const Indices& rows = weighed_.rows;
  const double yUnit = output_.spread > 0 ? output_.spread : 1;
  const auto height = [&](double value) { return (value - output_.centre) / yUnit; };
  const auto heights = [&](const Vector& values) -> Vector { return values.unaryExpr(height); };
  const Vector spreads = inputs_.spreads();
  const auto slopes = [&](const Vector& all) -> Vector {
    return all(inputs_.inputs).cwiseProduct(spreads) / yUnit;
  };
  const double level = options.level.value_or(0.5);
  const Observations& through = options.through;

  Problem problem{.x = inputs_.standardise(x, &rows),
                  .y = standardiseOutputs(y),
                  .weights = weighed_.weights,
                  .bounds = {.slope = {slopes(slopeLimits_.lower), slopes(slopeLimits_.upper)},
                             .range = {height(range_.low), height(range_.high)},
                             .domain = {inputs_.point(domain_.lower), inputs_.point(domain_.upper)},
                             .through = {.x = inputs_.standardise(through.x),
                                         .covariates = covariates_.standardise(through.x),
                                         .y = heights(signOf(shape_) * through.y)},
                             .homogeneous = homogeneous_},
                  .loss = {.kind = loss_, .level = shape_ == Shape::Convex ? level : 1 - level},
                  .ridge = Vector::Zero(inputs_.size()),
                  .covariates = covariates_.standardise(x, &rows),
                  .origin = inputs_.point(Vector::Zero(x.cols())),
                  .outputOrigin = height(0),
                  .mirrored = shape_ == Shape::Concave,
                  .inputNumbers = inputs_.inputs};
  if (options.ridge > 0) {
    // The square of the unit of y, over the unit of the loss.
    const double perLoss = loss_ == LossKind::Log        ? yUnit * yUnit
                           : loss_ == LossKind::Quantile ? yUnit
                                                         : 1;
    problem.ridge = options.ridge * perLoss / weighed_.unit / spreads.array().square();
    if (!problem.ridge.allFinite()) failOutOfRange();
  }
  if (const auto* labels = std::get_if<Indices>(&options.cells)) {
    for (const int row : rows) problem.cellLabels.push_back((*labels)[row]);
  }
  if (const Box between = rowLimits(options, y.size()); between.lower.size() > 0) {
    problem.between = {heights(between.lower(rows)), heights(between.upper(rows))};
    problem.rowNumbers = rows;
  }
  return problem;
}

}  // namespace convexreg
