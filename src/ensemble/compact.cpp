#include "ensemble/compact.hpp"

#include "smooth/distil.hpp"
#include "smooth/limits.hpp"
#include "smooth/pursuit.hpp"

namespace convexreg {
namespace {

/// With up to so many inputs, the model is to fit a spreadsheet cell, which holds so many numbers.
constexpr Index mostCompactInputs = 3;
constexpr Index cellSize = 360;
/// To fit a cell, a copy may also miss by this share of the noise's variance.
constexpr double negligibleNoise = 0.05;

}  // namespace

Index formulaSizeFor(const Frame& frame) {
  return frame.rounded().inputs() <= mostCompactInputs ? cellSize : DistilOptions().formulaSize;
}

void compact(const Frame& frame, double mostWork, std::uint64_t seed, const Progress& progress,
             Ensemble& ensemble) {
  ConvexFunction& function = ensemble.estimate.function;
  const Index inputs = frame.rounded().inputs();
  if (inputs > mostCompactInputs || progress.expired()) return;
  Index size = 0;
  for (const Term& term : function.terms) size += formulaSize(term);
  // One input needs no more than a third of a cell.
  if (size <= cellSize * inputs / mostCompactInputs) return;
  const double variance = ensemble.variance;
  const Distilled copy = distil(
      {[&](const Rows& x) { return quickValues(function, x); },
       [&](const Rows& x) { return ensemble.noise.spreadsAt(x); }},
      frame, {copyTolerance / 2 * variance, cellSize, function.terms, seed, mostWork}, progress);
  const double noise = std::pow(ensemble.noise.noise.scale(), 2);
  const bool isClose = copy.error < std::max(variance / 2, negligibleNoise * noise);
  if (copy.error < variance * copyTolerance || (size > cellSize && isClose))
    function = anchored(copy.function);
}

}  // namespace convexreg
