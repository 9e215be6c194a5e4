#pragma once

#include "smooth/learner.hpp"
#include "smooth/noise.hpp"

namespace convexreg {

/// Noise, and the fit whose value its size may follow.
struct FittedNoise {
  Noise noise{};
  std::shared_ptr<const Learner> guide{};

  /// At points without covariates. Under the log loss the spread is the size of the fit.
  Vector spreadsAt(const Rows& points) const;
  /// Some rows, to be trained on under this noise.
  Batch batchOf(Problem rows) const;
};

/// Spreads that change by less than this are not worth training for again.
inline constexpr double leastSpreadChange = 0.2;

/// A learner's values at some rows, covariates included.
Vector wholeFit(const Learner& learner, const Problem& rows);

}  // namespace convexreg
