#include "ensemble/stack.hpp"

#include <algorithm>

namespace convexreg {

namespace {

/// The held-out error of a mean of candidates, with guards against fitting its noise.
double riskOf(const Candidates& candidates, const std::vector<const Candidate*>& pool,
              const Vector& weights, const Vector& heldOut) {
  // Q-aggregation: poor candidates may not cancel each other's errors for free.
  constexpr double ownShare = 0.4;
  // The training error plus its optimism is a second, steadier estimate of a candidate's error.
  constexpr double trainingShare = 0.5;
  constexpr double optimism = 2.5;
  // Of two candidates that score alike, the simpler is likelier to be right; and hedging pays.
  constexpr double perFreedom = 0.6;
  constexpr double perEntropy = 1.3;
  // In standard deviations, roughly.
  constexpr double mostCorrection = 4;
  const double unit = candidates.errorPerParameter();
  double risk = (1 - ownShare) * candidates.errorOf(heldOut);
  for (Index k = 0; k < weights.size(); ++k) {
    if (weights[k] == 0) continue;
    const Candidate& candidate = *pool[k];
    const double penalty =
        perFreedom * candidate.degreesOfFreedom + perEntropy * std::log(weights[k]);
    const double expected = candidate.trainingError + optimism * unit * candidate.degreesOfFreedom;
    // A larger gap than chance explains is overfitting or a bound, which only the folds show.
    const double chance = mostCorrection * unit * std::sqrt(candidate.degreesOfFreedom);
    const double correction =
        candidate.learners.empty() ? 0 : std::clamp(expected - candidate.error, -chance, chance);
    risk += weights[k] * (ownShare * candidate.error + trainingShare * correction + unit * penalty);
  }
  return risk;
}

}  // namespace

Stack stack(const Candidates& candidates, const std::vector<const Candidate*>& pool) {
  // Forward selection with replacement suits any loss, and leaves most weights at 0.
  constexpr int voteCount = 20;
  Vector votes = Vector::Zero(std::ssize(pool));
  Vector sum = Vector::Zero(candidates.scored().problem.rows());
  double least = infinity;
  // One vote for a candidate that trails by so much would cost more than hedging gains.
  constexpr double hopelessShare = 0.1;
  constexpr double hopelessParameters = 60;
  const double hopeless =
      (1 + hopelessShare) * (*std::ranges::min_element(pool, {}, &Candidate::error))->error +
      hopelessParameters * candidates.errorPerParameter();
  for (int cast = 1; cast <= voteCount; ++cast) {
    Index best = 0;
    least = infinity;
    for (Index k = 0; k < votes.size(); ++k) {
      if (pool[k]->error > hopeless) continue;
      ++votes[k];
      const double risk = riskOf(candidates, pool, votes / cast, (sum + pool[k]->heldOut) / cast);
      --votes[k];
      // The margin keeps rounding from choosing between equals.
      if (risk + 1e-9 * std::abs(risk) < least) {
        least = risk;
        best = k;
      }
    }
    sum += pool[best]->heldOut;
    ++votes[best];
  }
  return {votes / voteCount, least};
}

}  // namespace convexreg
