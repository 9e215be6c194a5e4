#pragma once

#include "ensemble/candidates.hpp"

namespace convexreg {

/// Evaluates every learner of `auto` that suits the data, the cheap ones first, until time is up.
void evaluateAllLearners(Candidates& candidates, const Candidate& plane, const Pilot& pilot,
                         const Loss& loss, std::uint64_t seed, const Progress& progress);

/// Scores all under another noise, and trains the best convex ones for that.
void retrainConvex(Candidates& candidates, FittedNoise noise, std::uint64_t seed, const Progress& progress);

/// Evaluates just enough learners to see whether the data curve upward.
void evaluateQuickLearners(Candidates& candidates);

const Candidate& evaluatePlane(Candidates& candidates);

}  // namespace convexreg
