#pragma once

#include "ensemble/ensemble.hpp"

namespace convexreg {

/// The weights of uneven noise push any misfit onto the noisiest rows, which in the caller's loss
/// count in full. Where that shows, half of the ensemble is fitted again with flatter weights.
void hedge(const Problem& problem, const Frame& frame, Candidates& candidates, std::uint64_t seed,
           const Progress& progress, Ensemble& ensemble);

}  // namespace convexreg
