#include "ensemble/hedge.hpp"

#include "ensemble/revision.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

constexpr double share = 0.5;
/// The flatter weights are the noise's to this power, unless the rows have another shape.
constexpr double temperedPower = 0.5;
/// They must lower the held-out error, in the caller's loss, by this share.
constexpr double leastGain = 0.06;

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
  if (error > (1 - leastGain) * *report.heldOutError) return;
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
