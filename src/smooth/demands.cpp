#include "smooth/demands.hpp"

#include <algorithm>

#include "smooth/limits.hpp"

namespace convexreg {
namespace {

/// A far row is a blunder if following it would bend the bulk by more spreads of the noise.
constexpr double mostBend = 2;
/// About this share of normal noise lies within one standard deviation.
constexpr double withinSpread = 0.7;

}  // namespace

void Demands::add(const Values& point, Interval interval, double weight) {
  if (size() == points.rows()) points.conservativeResize(2 * size() + 8, Eigen::NoChange);
  points.row(size()) = point;
  intervals.push_back(interval);
  weights.push_back(weight);
}

Vector Demands::violations(const ConvexFunction& function) const {
  Vector values = function.values(points.topRows(size()));
  for (Index i = 0; i < size(); ++i) {
    const double beyond = std::max(intervals[i].low - values[i], values[i] - intervals[i].high);
    values[i] = weights[i] < infinity ? 0 : beyond;
  }
  return values;
}

bool Demands::areKeptBy(const ConvexFunction& function, const Bounds& bounds) const {
  const bool inRange = bounds.range.high == infinity ||
                       peakOf(function, bounds.domain) <= bounds.range.high + demandTolerance;
  for (Index i = 0; i < size(); ++i) {
    // The floor would lift the fit out of such a demand.
    const bool isBelow = intervals[i].high < bounds.range.low - demandTolerance;
    if (isBelow && weights[i] == infinity) return false;
  }
  return inRange && violations(function).maxCoeff() <= demandTolerance;
}

Demands demandsOf(const Frame& frame, const PointFunction& spreadsAt, const Estimate& estimate) {
  const Problem& problem = frame.scaled();
  const Bounds& bounds = problem.bounds;
  const bool multiplies = problem.loss.kind == LossKind::Log;
  Demands demands{RowMatrix(0, problem.inputs())};
  const auto add = [&](const Values& point, Interval whole, double effect, double weight) {
    const auto ofF = [&](double value) { return multiplies ? value / effect : value - effect; };
    // The floor keeps any bound below it.
    const bool onFloor = ofF(whole.low) <= bounds.range.low;
    demands.add(point, {onFloor ? -infinity : ofF(whole.low), ofF(whole.high)}, weight);
  };
  const auto effectsOf = [&](const RowMatrix& covariates, Index count) {
    return withCovariates(Vector::Constant(count, multiplies ? 1 : 0), covariates,
                          estimate.coefficients, problem.loss);
  };
  const FixedPoints& through = bounds.through;
  const Vector atPoints = effectsOf(through.covariates, through.size());
  for (Index k = 0; k < through.size(); ++k) {
    add(through.x.row(k), {through.y[k], through.y[k]}, atPoints[k], infinity);
  }
  const Vector effects = effectsOf(problem.covariates, problem.rows());
  for (Index i = 0; i < problem.rows() && (multiplies || problem.between.lower.size() > 0); ++i) {
    Interval whole;
    if (problem.between.lower.size() > 0)
      whole = {problem.between.lower[i], problem.between.upper[i]};
    const double nearest = leastFittedShare * problem.y[i];
    if (multiplies && nearest > 0) whole.low = std::max(whole.low, std::min(nearest, whole.high));
    if (multiplies && nearest < 0) whole.high = std::min(whole.high, std::max(nearest, whole.low));
    add(problem.x.row(i), whole, effects[i], infinity);
  }
  if (bounds.range.high < infinity) {
    const RowMatrix corners = cornersOf(bounds.domain);
    for (const auto corner : corners.rowwise()) demands.add(corner, {.high = bounds.range.high});
  }
  if (frame.withheld().isZero(0)) return demands;

  const Vector spreads = spreadsAt(problem.x);
  const Vector misses = (problem.y - fittedValues(problem, estimate)).cwiseQuotient(spreads);
  const double noise = quantileOf(misses.cwiseAbs(), withinSpread);
  for (Index i = 0; i < problem.rows(); ++i) {
    const double distance = distanceBeyond(frame.warps(), problem.x.row(i));
    // A row that lies too high can be reached from outside the bulk, but not one that lies too low.
    const bool isBlunder = distance > 1 && misses[i] < -mostBend * distance * noise;
    if (frame.withheld()[i] <= 0 || isBlunder) continue;
    add(problem.x.row(i), {problem.y[i], problem.y[i]}, effects[i],
        frame.withheld()[i] / (spreads[i] * spreads[i]));
  }
  return demands;
}

}  // namespace convexreg
