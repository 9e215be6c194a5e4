#include "ensemble/pilot.hpp"

#include <algorithm>

#include "smooth/powers.hpp"
#include "smooth/soft_maxima.hpp"
#include "smooth/splines.hpp"

namespace convexreg {
namespace {

constexpr Index enoughRows = 1000;
constexpr Index mostCurvedInputs = 16;
constexpr int mostRounds = 4;
constexpr int knotCount = 5;
constexpr int spareKnots = 3;
/// Until the noise is known, no wild row may lead the fit astray.
constexpr double waryTail = 5;
/// In Akaike's criterion.
constexpr double decisiveLead = 30;
/// The pilot's misfit can pass for uneven noise, so it takes more than the usual evidence.
constexpr double caution = 2;
/// And more still where only a sum of maxima can follow the rows, and does so coarsely.
constexpr double cautionOfMaxima = 5;
/// Their sizes. They go on past the first few only while each is decisively better.
constexpr std::array planeCounts{2, 4, 6, 9, 13, 19, 28};
constexpr int leastPlanes = 6;
constexpr double mostParametersPerRow = 0.7;
constexpr StoppingRule inRounds{.steps = 8, .gain = 1};
constexpr StoppingRule inGrowth{.steps = 8, .gain = 1, .largeGain = 2};
constexpr StoppingRule forStarts{.steps = 16, .gain = 0.5};

/// Akaike's criterion under Student's likelihood.
double riskOf(const Learner& learner, const Batch& batch) {
  // The variance counts no square for more than twice this quantile.
  constexpr double bulkShare = 0.85;
  // Few rows call for more than Akaike's price.
  constexpr double pricePerFreedom = 1.2;
  const auto rows = static_cast<double>(batch.problem.rows());
  const Vector residuals =
      fromLanes((batch.y - learner.fitted(batch)) * batch.perSpread, batch.problem.rows());
  const Vector squares = residuals.cwiseAbs2().cwiseProduct(batch.problem.weights);
  const double variance = squares.cwiseMin(2 * quantileOf(squares, bulkShare)).mean() + 1e-14;
  double risk = rows * std::log(variance);
  for (const double square : squares) risk += studentSquare(square / variance, waryTail);
  risk -=
      2 * rows * std::log(std::max(1 - pricePerFreedom * learner.degreesOfFreedom() / rows, 0.01));
  return std::isfinite(risk) ? risk : infinity;
}

/// Rows that the other learners miss may be no noise, but a steep bend or a rich shape. A sum of
/// maxima that is grown by plain least squares finds those. `rival` is the others' least risk.
std::shared_ptr<Learner> plainMaxima(const Batch& judged, double rival, const Progress& progress) {
  const Problem& rows = judged.problem;
  const Batch batch(rows);
  SoftMaxima maxima(rows);
  Random random(defaultSeed);
  maxima.train(batch, {.steps = 2}, progress);
  std::shared_ptr<Learner> best;
  for (const int planes : planeCounts) {
    const auto parameters = static_cast<double>(planes * (rows.inputs() + 2));
    if (best && parameters > mostParametersPerRow * static_cast<double>(rows.rows())) break;
    maxima.grow(batch, planes, GrowthRule::Either, random);
    maxima.train(batch, inGrowth, progress);
    if (planes < leastPlanes && !progress.expired()) continue;
    const double risk = riskOf(maxima, judged);
    if (!best || risk < rival) best = maxima.clone();
    if (risk > rival - decisiveLead || progress.expired()) break;
    rival = risk;
  }
  return best;
}

/// Trains each learner on, and returns their risks.
Vector trainAll(const std::vector<std::shared_ptr<Learner>>& learners, const Batch& batch,
                const Progress& progress) {
  Vector risks(learners.size());
  for (Index k = 0; k < risks.size(); ++k) {
    learners[k]->train(batch, inRounds, progress);
    risks[k] = riskOf(*learners[k], batch);
  }
  return risks;
}

Noise noiseOf(const Learner& learner, const Problem& rows, double caution, bool isLopsided) {
  const Vector fitted = wholeFit(learner, rows);
  return {rows.x, fitted, rows.y - fitted, rows.weights, caution, isLopsided};
}

}  // namespace

Pilot runPilot(const Problem& problem, const Frame& frame, const Progress& progress) {
  const Problem rows = firstRows(problem, enoughRows);
  Batch batch(rows, {}, hasMassPoint(rows.y) ? infinity : waryTail);

  using enum Powers::Form;
  const auto powers = [&](Powers::Form form, double side) {
    return std::make_shared<Powers>(batch, frame.warps(), form, side);
  };
  std::vector<std::shared_ptr<Learner>> learners{std::make_shared<SoftMaxima>(rows)};
  const bool curved = rows.inputs() <= mostCurvedInputs;
  if (curved) {
    learners = {powers(Sum, 1), powers(Product, 1), powers(Product, -1), learners[0],
                std::make_shared<Splines>(rows, knotCount, Pooling::Shared, spareKnots)};
  }
  Pilot pilot;
  Vector risks;
  for (int round = 0; round < mostRounds; ++round) {
    risks = trainAll(learners, batch, progress);
    Index best = 0;
    risks.minCoeff(&best);
    pilot.noise.guide = learners[best]->clone();
    if (rows.loss.kind == LossKind::Log) break;
    const Noise noise = noiseOf(*learners[best], rows, caution, pilot.noise.noise.isLopsided());
    if (round == 0 && (!noise.isPlain() || noise.isLopsided()) && !progress.expired()) {
      const Learner& maxima = *learners.emplace_back(plainMaxima(batch, risks[best], progress));
      if (riskOf(maxima, batch) < risks[best] - decisiveLead) {
        // Least squares could not have won against blunders, so any heavy tails are its misfit.
        if (!noise.isLopsided() && noiseOf(maxima, rows, cautionOfMaxima, false).isEven()) break;
        continue;
      }
    }
    pilot.noise.noise = noise;
    const Vector before = batch.spreads;
    const double tailBefore = batch.tail;
    batch = pilot.noise.batchOf(rows);
    const bool isLopsided = pilot.noise.noise.isLopsided();
    if (!isLopsided) batch.tail = waryTail;
    const bool isSettled =
        batch.tail == tailBefore && spreadChange(before, batch.spreads) < leastSpreadChange;
    if (isSettled || progress.expired()) break;
  }
  if (!curved) return pilot;
  const bool isAbove = risks[1] <= risks[2];
  pilot.starts = {{"sum of powers", learners[0]}, {"product of powers", learners[isAbove ? 1 : 2]}};
  if (rows.inputs() > 1) pilot.starts.push_back({"mean of powers", powers(Mean, isAbove ? 1 : -1)});
  for (const auto& [name, learner] : pilot.starts) {
    learner->train(batch, forStarts, progress);
  }
  return pilot;
}

}  // namespace convexreg
