#pragma once

#include "ensemble/candidates.hpp"

namespace convexreg {

/// The best candidate's residuals show the noise better than the pilot's did. Where that changes
/// it by much, the best are trained again.
void reviseNoise(Candidates& candidates, const Progress& progress);

/// Scores all under another noise, and trains the best convex ones for that.
void retrainConvex(Candidates& candidates, FittedNoise noise, std::uint64_t seed,
                   const Progress& progress);

}  // namespace convexreg
