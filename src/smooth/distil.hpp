#pragma once

#include "smooth/dictionary.hpp"

namespace convexreg {

struct DistilOptions {
  /// A mean squared difference from the original, in units of its spreads, that is small enough.
  double tolerance = 0;
  /// The most numbers that the copy may take in a formula.
  Index formulaSize = std::numeric_limits<Index>::max();
  /// Terms that the copy may reuse.
  std::vector<Term> terms{};
  std::uint64_t seed = 0;
  /// Training stops after about this much, as `Training::workPerStep` counts it.
  double mostWork = infinity;
};

struct Distilled {
  ConvexFunction function;
  /// As the tolerance is measured.
  double error = infinity;
};

/// A short convex function that is close to the original where the rows lie, and keeps the frame's
/// limits on slopes and range.
Distilled distil(const Original& original, const Frame& frame, const DistilOptions& options,
                 const Progress& progress);

}  // namespace convexreg
