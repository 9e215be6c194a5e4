#include "convexreg/prediction_band.hpp"

#include <algorithm>

#include "api/band_parts.hpp"
#include "api/error_intervals.hpp"
#include "api/methods.hpp"
#include "convexreg/fit.hpp"
#include "ensemble/auto.hpp"
#include "problem/checks.hpp"
#include "problem/folds.hpp"
#include "problem/units.hpp"

namespace convexreg {
namespace {

constexpr int foldCount = 5;

/// A fit at the points, and each row's value under a fit that left it out, or NaN.
struct Predictions {
  Vector estimate;
  Vector heldOut;
  Status status = Status::Converged;
};

Predictions byFolds(const Rows& x, const Values& y, const Rows& points, CandidateOptions options) {
  auto* convex = std::get_if<Options>(&options);
  auto* summed = std::get_if<additive::Options>(&options);
  std::optional<double>& timeLimit = convex ? convex->timeLimit : summed->timeLimit;
  Listener& listener = convex ? convex->onProgress : summed->onProgress;
  const Clock clock(timeLimit);
  // The folds get half of the time.
  if (timeLimit) *timeLimit /= 2;
  Predictions result;
  if (convex) {
    const Fit found = fit(x, y, *convex);
    result = {.estimate = found.model.predict(points), .status = found.report.status};
    convex->shape = found.model.shape;
  } else {
    const additive::Fit found = additive::fit(x, y, *summed);
    result = {.estimate = found.model.predict(points), .status = found.report.status};
  }
  if (timeLimit) *timeLimit /= foldCount;
  const CrossValidationOptions how{.folds = foldCount,
                                   .seed = convex ? convex->seed : summed->seed,
                                   .onProgress = std::exchange(listener, {})};
  result.heldOut = crossValidate(x, y, std::vector{options}, how)[0].predictions;
  // A band is not the optimum of anything.
  if (result.status == Status::Optimal) result.status = Status::Converged;
  if (clock.expired()) result.status = Status::TimeLimit;
  return result;
}

/// The default method holds rows out as it fits, which saves five more fits.
Predictions byDefault(const Rows& x, const Values& y, const Rows& points, const Options& options) {
  const Progress clock(options.timeLimit);
  checkArguments(x, y, options);
  const Units units(x, y, options);
  const Problem problem = units.standardise(x, y, options);
  if (problem.inputs() == 0) return byFolds(x, y, points, options);
  const Ensemble ensemble =
      fitEnsemble(problem, options.seed, clock.withListener(units.restoring(options.onProgress)));
  if (ensemble.heldOut.size() == 0) failTooFewBandRows();
  Predictions result{.estimate = units.restoreModel(ensemble.estimate).predict(points),
                     .heldOut = y,
                     .status = ensemble.estimate.report.status};
  const double unit = signOf(options.shape) * units.outputUnit();
  for (Index i = 0; const int row : WeighedRows(x.rows(), options.weights).rows) {
    result.heldOut[row] += unit * (ensemble.heldOut[i] - problem.y[i]);
    ++i;
  }
  return result;
}

}  // namespace

PredictionBand predictionBand(const Rows& x, const Values& y, const Rows& points,
                              const CandidateOptions& options, double confidence) {
  const auto* convex = std::get_if<Options>(&options);
  const std::optional<Vector>& weights =
      convex ? convex->weights : std::get<additive::Options>(options).weights;
  checkData(x, y, weights);
  checkPoints(points, x.cols(), "points");
  checkConfidence(confidence);
  const WeighedRows weighed(x.rows(), weights);
  if (std::ssize(weighed.rows) < fewestBandRows) failTooFewBandRows();

  const bool holdsOut = convex && convex->method == Method::Auto && convex->shape != Shape::Auto &&
                        !settingsOf(*convex).tuneLipschitz;
  const Predictions found =
      holdsOut ? byDefault(x, y, points, *convex) : byFolds(x, y, points, options);
  Indices rows;
  std::vector<double> shares;
  for (Index i = 0; const int row : weighed.rows) {
    const double share = weighed.weights[i++];
    if (std::isnan(found.heldOut[row])) continue;
    rows.push_back(row);
    shares.push_back(share);
  }

  // Under the log loss errors are factors, and the band is found for log y.
  const Loss loss{.kind = convex ? convex->loss : LossKind::Squared};
  const bool logarithmic = loss.kind == LossKind::Log;
  const Vector seen = y(rows);
  const Vector heldOut = scorable(found.heldOut(rows), seen, loss);
  Vector residuals = seen;
  for (Index i = 0; i < seen.size(); ++i) residuals[i] = loss.residual(seen[i], heldOut[i]);
  const Vector centres = scorable(found.estimate, seen, loss);
  auto [lower, upper] = errorIntervals({.x = x(rows, Eigen::placeholders::all),
                                        .predictions = heldOut,
                                        .errors = residuals,
                                        .weights = Vector::Map(shares.data(), std::ssize(shares))},
                                       points, centres, confidence);
  for (Vector* ends : {&lower, &upper}) {
    for (Index i = 0; i < points.rows(); ++i) {
      double& end = (*ends)[i];
      end = logarithmic ? centres[i] * std::exp(end) : centres[i] + end;
    }
  }
  return {found.estimate, std::move(lower), std::move(upper), found.status};
}

}  // namespace convexreg
