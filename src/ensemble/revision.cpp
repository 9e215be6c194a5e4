#include "ensemble/revision.hpp"

#include <algorithm>

#include "ensemble/exact_methods.hpp"

namespace convexreg {
namespace {

/// So many of the best are trained again when the noise changes.
constexpr Index retrainedCount = 6;
/// Misses that are far larger when held out are the learner's own, and may pass for uneven noise.
/// The evidence that is asked for grows with their ratio, to this power.
constexpr double cautionPower = 3;

/// A row that sways the fit is missed by too much when it is held out, and by too little when it is
/// not. The geometric mean of the two misses has the size of the noise.
Vector studentised(const Candidate& candidate, const Batch& scored) {
  const Vector& y = scored.problem.y;
  Vector unseen = y - candidate.heldOut;
  const auto others = static_cast<double>(candidate.learners.size() - 1);
  if (others == 0) return unseen;
  Vector seen = -unseen;
  for (const auto& learner : candidate.learners)
    seen += y - fromLanes(learner->fitted(scored), y.size());
  return (unseen.cwiseProduct(seen) / others)
      .cwiseAbs()
      .cwiseSqrt()
      .cwiseProduct(unseen.cwiseSign());
}

}  // namespace

void reviseNoise(Candidates& candidates, const Progress& progress) {
  const Batch& scored = candidates.scored();
  const Problem& rows = scored.problem;
  if (rows.loss.kind == LossKind::Log) return;
  const Candidate& best = candidates.best();
  FittedNoise revised{.guide = best.learners[0]};
  const Vector& fitted = best.heldOut;
  const double caution =
      std::pow(std::max(1.0, best.error / (best.trainingError + 1e-30)), cautionPower);
  revised.noise = Noise(rows.x, fitted, studentised(best, scored), rows.weights, caution,
                        candidates.noise().noise.isLopsided());
  const double change = spreadChange(scored.spreads, revised.noise.spreads(rows.x, fitted));
  const bool matters =
      change > leastSpreadChange || (revised.noise.tail() == infinity) != (scored.tail == infinity);
  candidates.setNoise(std::move(revised));
  if (!matters) return;
  for (const Candidate* candidate : candidates.leading(retrainedCount)) {
    if (!progress.expired()) candidates.retrain(*candidate);
  }
}

void retrainConvex(Candidates& candidates, FittedNoise noise, std::uint64_t seed,
                   const Progress& progress) {
  candidates.setNoise(std::move(noise));
  Index retrained = 0;
  for (const Candidate* candidate : candidates.leading(std::ssize(candidates.all()))) {
    if (candidate->needsDistilling || candidate->exact || progress.expired()) continue;
    if (retrained++ < retrainedCount) candidates.retrain(*candidate);
  }
  const auto isExact = [](const Candidate& candidate) { return candidate.exact.has_value(); };
  if (std::ranges::none_of(candidates.all(), isExact)) evaluateExactMethods(candidates, seed);
}

}  // namespace convexreg
