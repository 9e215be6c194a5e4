#pragma once

#include "ensemble/candidates.hpp"
#include "ensemble/pilot.hpp"

namespace convexreg {

/// Evaluates every learner of `auto` that suits the data, the cheap ones first, until time is up.
void evaluateAllLearners(Candidates& candidates, const Candidate& plane, const Pilot& pilot,
                         const Loss& loss, std::uint64_t seed, const Progress& progress);

/// Evaluates just enough learners to see whether the data curve upward.
void evaluateQuickLearners(Candidates& candidates);

const Candidate& evaluatePlane(Candidates& candidates);

}  // namespace convexreg
