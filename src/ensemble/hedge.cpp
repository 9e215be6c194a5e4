#include "ensemble/hedge.hpp"

#include "ensemble/revision.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

constexpr double share = 0.65;
/// The flatter weights are the noise's to this power, unless the rows have another shape.
constexpr double temperedPower = 0.5;
/// In the caller's loss, they may raise the held-out error by the first share. They go without the
/// distilled learners, so where those gain some parameters' worth, they must lower it by the
/// second.
constexpr double mostLoss = 0.01;
constexpr double leastGain = 0.04;
constexpr double clearCopyGain = 3;

}  // namespace

void hedge(const Problem& problem, const Frame& frame, Candidates& candidates, std::uint64_t seed,
           const Progress& progress, Ensemble& ensemble) {
  const auto& [noise, guide] = ensemble.noise;
  if (noise.isEven() || progress.expired()) return;
  const bool isMisshapen = ensemble.isMisshapen;
  retrainConvex(candidates, {isMisshapen ? Noise() : noise.tempered(temperedPower), guide}, seed,
                progress);
  const Ensemble other = buildEnsemble(problem, frame, candidates, Pool::Convex, seed, progress);

  Estimate& estimate = ensemble.estimate;
  Report& report = estimate.report;
  const Vector heldOut = ensemble.heldOut + share * (other.heldOut - ensemble.heldOut);
  const double error = heldOutError(problem, heldOut);
  const double allowed = ensemble.copyGain < clearCopyGain ? 1 + mostLoss : 1 - leastGain;
  if (!isMisshapen && error > allowed * *report.heldOutError) return;
  ensemble.heldOut = heldOut;
  report.heldOutError = error;
  estimate.function = scaled(std::move(estimate.function), 1 - share);
  addTo(estimate.function, other.estimate.function, share);
  estimate.function = anchored(std::move(estimate.function));
  estimate.coefficients += share * (other.estimate.coefficients - estimate.coefficients);
  for (LearnerShare& learner : report.learners) learner.weight *= 1 - share;
  for (const auto& [name, weight, ownError] : other.estimate.report.learners) {
    addShare(report,
             {(isMisshapen ? "unweighted " : "half-weighted ") + name, share * weight, ownError});
  }
}

}  // namespace convexreg
