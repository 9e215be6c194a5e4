#pragma once

#include "ensemble/candidates.hpp"

namespace convexreg {

/// Moves a fit along the spread of the noise, as nearly as a convex function can follow it: to its
/// level, or from the robust centre of skewed noise to the mean. `heldOut` is the fit's, without
/// any offset, and moves with it.
/// Returns the share of the way that it moved from Student's centre to the mean.
double shiftToTarget(const Candidates& candidates, ConvexFunction& function, Vector& heldOut);

/// In spreads of the noise, and without blunders.
double meanResidual(const Batch& batch, const Vector& fitted, const Noise& noise);

}  // namespace convexreg
