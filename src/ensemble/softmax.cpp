#include "ensemble/softmax.hpp"

#include "base/error.hpp"
#include "ensemble/ensemble.hpp"
#include "ensemble/families.hpp"
#include "ensemble/noiseless.hpp"
#include "problem/location.hpp"
#include "smooth/constrain.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

constexpr Index mostParameters = 1500;

void checkPlaneCount(const Problem& problem, int planes) {
  const Index most = mostParameters / (problem.inputs() + 1);
  if (planes <= most) return;
  fail(ErrorCode::TooLarge, {"With ", problem.inputs(), " inputs, method 'softmax' takes at most ",
                             most, " planes. Ask for fewer, or use 'lspa'."});
}

/// The number of planes of least held-out error, and their held-out values.
std::pair<int, Vector> choosePlaneCount(const Frame& frame, const Problem& rows, std::uint64_t seed,
                                        const Progress& progress) {
  Candidates candidates(rows, {}, seed, progress);
  if (!candidates.isPossible()) return {2, {}};
  const Candidate& plane = evaluatePlane(candidates);
  if (!progress.expired()) candidates.growByValidation(plane, "", GrowthRule::Planes);
  const Candidate& best = candidates.best();
  return {softMaximaOf(best, 0).planeCount(), atProblemRows(best.heldOut, frame, candidates)};
}

SoftMaxima grown(const Batch& batch, int planes, Random& random, const Progress& progress) {
  SoftMaxima maxima(batch.problem);
  maxima.train(batch, {}, progress);
  for (int count = 0; count < maxima.planeCount() && !progress.expired();) {
    count = maxima.planeCount();
    if (count == planes) break;
    maxima.grow(batch, std::min(nextPlaneCount(count), planes), GrowthRule::Planes, random);
    maxima.train(batch, {}, progress);
  }
  return maxima;
}

/// A trained soft maximum within its limits, at the height of least loss on the rows.
Estimate estimateOf(const SoftMaxima& maxima, const Problem& rows) {
  Estimate found{*maxima.function(), {}, maxima.coefficients()};
  keepSlopes(rows.bounds.slope, found.function);
  if (rows.covariates.cols() > 0) {
    found.report.standardErrors = maxima.coefficientVariances().cwiseSqrt();
  }
  if (rows.loss.kind != LossKind::Log) {
    found.function.terms[0].planes.intercepts.array() +=
        locationOf(rows.y - fittedValues(rows, found), rows.weights, rows.loss);
  }
  const Vector fitted = scorable(fittedValues(rows, found), rows.y, rows.loss);
  found.report.objective = rows.loss.total(rows.y, fitted, rows.weights);
  return found;
}

}  // namespace

Estimate fitSoftmax(const Problem& problem, const Settings& settings, const Progress& progress) {
  checkPlaneCount(problem, settings.planes.value_or(2));
  Frame frame(problem, settings.seed);
  Problem unranged = frame.rounded();
  unranged.bounds.range.high = infinity;
  const Batch batch(std::move(unranged));
  const auto rows = static_cast<int>(batch.problem.rows());
  int planes = settings.planes.value_or(0);
  Vector heldOut;
  if (!settings.planes) {
    std::tie(planes, heldOut) = choosePlaneCount(frame, batch.problem, settings.seed, progress);
  }
  const auto objectiveOf = [&](Estimate found) {
    frame.restore(found);
    const Vector fitted = scorable(fittedValues(problem, found), problem.y, problem.loss);
    return problem.loss.total(problem.y, fitted, problem.weights);
  };
  const StoppingRule stop{.steps = 100, .gain = settings.tolerance.value_or(1e-4) * rows / 2};
  const int restarts = settings.restarts.value_or(3);
  Random random(settings.seed);
  Estimate best;
  FittedNoise even;
  for (int restart = 1; restart <= restarts; ++restart) {
    // Growth is greedy, so each later start grows on its own share of the rows.
    Indices share = random.permutation(rows);
    if (restart > 1) share.resize(rows - rows / 3);
    SoftMaxima maxima =
        grown(Batch(batch.problem.subset(share)), std::min(planes, rows), random, progress);
    const int steps = progress.expired() ? 0 : maxima.train(batch, stop, progress).steps;
    Estimate found = estimateOf(maxima, batch.problem);
    found.report.steps = steps;
    if (progress.listening()) {
      progress.report({.phase = "restart",
                       .step = restart,
                       .total = restarts,
                       .objective = objectiveOf(found),
                       .planeCount = maxima.planeCount()});
    }
    // The margin keeps rounding from choosing between equal fits.
    if (restart == 1 || found.report.objective < best.report.objective * (1 - 1e-6) - 1e-12) {
      best = std::move(found);
      even.guide = maxima.clone();
    }
    if (progress.expired()) break;
  }
  const Bounds& bounds = frame.scaled().bounds;
  keepSlopes(bounds.slope, best.function);
  // Where the domain has too many corners to visit, the range is kept by shrinking.
  if (cornersOf(bounds.domain).rows() == 0) keepBounds(frame.scaled(), best.function);
  if (heldOut.size() > 0) pinIfNoiseless(best, heldOut, settings.seed, progress, frame);
  const auto spreads = [&](const Rows& x) { return even.spreadsAt(x); };
  constrain(frame, spreads, Latitude::Planes, settings.seed, progress, best);
  if (settings.planes && best.function.terms[0].planes.size() > *settings.planes) {
    fail(ErrorCode::InvalidOption,
         {"No soft maximum of ", *settings.planes, " planes was found ",
          "that keeps the constraints. Ask for more, or leave planes out."});
  }
  best.report.objective = objectiveOf(best);
  if (heldOut.size() > 0) best.report.heldOutError = heldOutError(problem, heldOut);
  if (progress.expired()) best.report.status = Status::TimeLimit;
  frame.restore(best);
  return best;
}

}  // namespace convexreg
