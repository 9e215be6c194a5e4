#include "convexreg/check_shape.hpp"

#include <algorithm>

#include "api/even_weights.hpp"
#include "api/methods.hpp"
#include "base/error.hpp"
#include "convexreg/fit.hpp"
#include "ensemble/auto.hpp"
#include "ensemble/shape_evidence.hpp"
#include "problem/folds.hpp"
#include "problem/units.hpp"
#include "smooth/free_fit.hpp"

namespace convexreg {
namespace {

/// The default method scores its learners on no more rows either.
constexpr std::size_t mostRows = 4000;
constexpr int foldCount = 5;
/// A curved shape must gain this share of what the best fit gains over a plane.
constexpr double leastShareOfGain = 0.5;
/// The first fits are drawn to the noisiest rows, so the noise is found twice.
constexpr int noiseRounds = 2;

Vector orTooFewRows(Vector heldOut) {
  if (heldOut.size() > 0) return heldOut;
  fail(ErrorCode::InvalidData,
       {"Too few distinct rows have weight to tell one shape from another. Give at least 5."});
}

Options checkedOptions(const Rows& x, const Values& y, Options options) {
  if (options.method != Method::Auto || options.through.y.size() > 0 ||
      options.between.lower.size() > 0 || options.between.upper.size() > 0 ||
      std::holds_alternative<CrossValidated>(options.lipschitz)) {
    fail(ErrorCode::UnsupportedOption,
         {"checkShape takes no method, through, between or lipschitz: 'auto'. Leave it out."});
  }
  options.shape = Shape::Convex;
  checkArguments(x, y, options);
  if (options.loss != LossKind::Log) {
    options.weights = withWildRowsDamped(y, options.weights.value_or(Vector::Ones(y.size())));
  }
  return options;
}

/// The default leaves out rows of next to no weight, but every fit must be scored on the same rows.
Vector filledIn(Vector heldOut, const Vector& others) {
  for (Index i = 0; i < heldOut.size(); ++i) {
    if (std::isnan(heldOut[i])) heldOut[i] = others[i];
  }
  return heldOut;
}

/// The problem with weights that even out its noise, and the free fit's held-out values under them.
std::pair<Problem, Vector> evenedOut(const Problem& plain, std::uint64_t seed,
                                     const Progress& progress) {
  Problem even = plain;
  const FreeFit freeFit(plain);
  Vector freeValues = orTooFewRows(freeFit.heldOut(even.weights, seed, progress));
  // A sharp bend among a few rows escapes the free fit, and must not be taken for noise.
  std::vector<Vector> curved;
  for (const double sign : {1.0, -1.0}) {
    if (plain.inputs() == 0) break;
    const Vector heldOut = quickHeldOut(sign > 0 ? plain : mirrored(plain), seed, progress);
    curved.push_back(filledIn(sign * orTooFewRows(heldOut), freeValues));
  }
  for (int round = 0; round < noiseRounds; ++round) {
    const Vector* closest = &freeValues;
    for (const Vector& values : curved) {
      if (HeldOutLosses(even, values).error() < HeldOutLosses(even, *closest).error())
        closest = &values;
    }
    Vector weights = evenWeights(plain, *closest);
    if (weights.isApprox(even.weights)) break;
    even.weights = std::move(weights);
    freeValues = freeFit.heldOut(even.weights, seed, progress);
  }
  return {std::move(even), std::move(freeValues)};
}

/// Of the exact plane. The default's own plane is a learner, which may aim at less than the loss.
Vector planeHeldOut(const Problem& problem, std::uint64_t seed, const Progress& progress) {
  Vector values(problem.rows());
  for (const Fold& fold : makeFolds(problem, foldCount, seed)) {
    const Problem training = problem.subset(fold.training);
    const Vector all =
        fittedValues(problem, estimate(training, {.method = Method::Linear}, progress));
    for (const int row : fold.heldOut) values[row] = all[row];
  }
  return values;
}

Verdict verdictOf(const HeldOutLosses& linear, const HeldOutLosses& convex,
                  const HeldOutLosses& concave, const HeldOutLosses& free) {
  if (!convex.rulesOut(linear) && !concave.rulesOut(linear) && !free.rulesOut(linear)) {
    return Verdict::Linear;
  }
  const bool isConvex = convex.error() <= concave.error();
  const HeldOutLosses& curved = isConvex ? convex : concave;
  const HeldOutLosses& opposite = isConvex ? concave : convex;
  const double gain = linear.error() - curved.error();
  const bool gainsLittle = gain < leastShareOfGain * (linear.error() - free.error());
  const bool bendsBothWays = opposite.rulesOut(linear, leastShareOfGain * gain);
  if (free.rulesOut(curved, leastMisfit * linear.error()) || gainsLittle || bendsBothWays) {
    return Verdict::Neither;
  }
  return isConvex ? Verdict::Convex : Verdict::Concave;
}

}  // namespace

ShapeCheck checkShape(const Rows& x, const Values& y, const Options& given) {
  const Progress clock(given.timeLimit);
  const Options options = checkedOptions(x, y, given);
  const Units units(x, y, options);
  if (units.outputUnit() == 0) return {};
  const Progress progress = clock.withListener(options.onProgress);
  const Progress silent = clock.withListener();
  const Problem plain = someRows(units.standardise(x, y, options), mostRows, options.seed);

  const auto [even, freeValues] = evenedOut(plain, options.seed, silent);
  const Vector planeValues = planeHeldOut(even, options.seed, silent);
  progress.report({.phase = "shape", .step = 1, .total = 3});
  // Without an input that can bend, every shape is the plane.
  const bool canBend = even.inputs() > 0;
  const auto curvedValues = [&](double sign, int step) {
    Vector values = planeValues;
    if (canBend) {
      const Problem problem = sign > 0 ? even : mirrored(even);
      const Vector heldOut = orTooFewRows(fitEnsemble(problem, options.seed, silent).heldOut);
      values = filledIn(sign * heldOut, planeValues);
    }
    progress.report({.phase = "shape", .step = step, .total = 3});
    return values;
  };
  const Vector convexValues = curvedValues(1, 2);
  const Vector concaveValues = curvedValues(-1, 3);

  // The least plain error tells the average level of the noise.
  std::vector<HeldOutLosses> losses;
  double leastEven = infinity;
  double leastPlain = infinity;
  for (const Vector* values : {&planeValues, &convexValues, &concaveValues, &freeValues}) {
    leastEven = std::min(leastEven, losses.emplace_back(even, *values).error());
    leastPlain = std::min(leastPlain, HeldOutLosses(plain, *values).error());
  }
  const double unit = units.lossUnit() * (leastEven > 0 ? leastPlain / leastEven : 1);
  const auto scoreOf = [&](int k) {
    return ShapeScore{unit * losses[k].error(), unit * losses[k].standardError()};
  };
  return {
      .verdict = canBend ? verdictOf(losses[0], losses[1], losses[2], losses[3]) : Verdict::Linear,
      .linear = scoreOf(0),
      .convex = scoreOf(1),
      .concave = scoreOf(2),
      .free = scoreOf(3),
      .status = clock.expired() ? Status::TimeLimit : Status::Converged};
}

}  // namespace convexreg
