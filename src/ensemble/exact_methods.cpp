#include "ensemble/exact_methods.hpp"

#include <algorithm>

#include "smooth/limits.hpp"

namespace convexreg {
namespace {

/// An error below this share of the signal leaves little noise.
constexpr double quietShare = 0.001;
/// An exact method's slopes may exceed the best learner's by this share of their range, and a bit.
constexpr double slopeMarginShare = 0.25;
constexpr double leastSlopeMargin = 0.1;
/// The signal is the size of the output that this share of the rows stay within.
constexpr double nearerShare = 0.7;
constexpr Index fewRows = 30;
/// The most rows for the LSE, under the squared loss and under others. One input allows more, and
/// so does a partition.
constexpr Index mostSquaredRows = 2000;
constexpr Index mostOtherRows = 200;
constexpr Index oneInputFactor = 100;
constexpr Index partitionFactor = 10;
constexpr int partitionCells = 16;

/// The slopes that the best convex learner has, and a margin. Without limits, an exact fit
/// can be steep without end at the edge of the data.
Box tameSlopes(const Candidates& candidates) {
  const Box reach = slopeReach(*candidates.bestConvex().learners[0]->function());
  const Vector margin = (reach.upper - reach.lower).array() * slopeMarginShare + leastSlopeMargin;
  const Box& limits = candidates.problem().bounds.slope;
  const auto within = [&](const Vector& slopes) -> Vector {
    return slopes.cwiseMax(limits.lower).cwiseMin(limits.upper);
  };
  return {within(reach.lower - margin), within(reach.upper + margin)};
}

}  // namespace

void evaluateExactMethods(Candidates& candidates, std::uint64_t seed) {
  const Problem& problem = candidates.problem();
  const Bounds& bounds = problem.bounds;
  const bool bounded = bounds.range.high < infinity || bounds.range.low > problem.y.minCoeff() ||
                       (bounds.slope.upper - bounds.slope.lower).minCoeff() < infinity;
  const Loss& loss = problem.loss;
  const double unit = loss.hasLevel() ? std::min(loss.level, 1 - loss.level) : 1;
  const Batch& scored = candidates.scored();
  // Where the noise is uneven, it is little only if it is little beside the nearer rows' spread.
  const double signal = std::min(
      1.0, quantileOf(scored.problem.y.cwiseQuotient(scored.spreads).cwiseAbs2(), nearerShare));
  const bool quiet = candidates.best().error < quietShare * unit * signal;
  if (!bounded && !quiet && problem.rows() > fewRows) return;

  const Index affordable = loss.kind == LossKind::Squared ? mostSquaredRows : mostOtherRows;
  if (problem.rows() <= affordable * (problem.inputs() == 1 ? oneInputFactor : 1)) {
    candidates.evaluateExact("lse", {.method = Method::Lse}, tameSlopes(candidates));
  } else if (bounds.range.high < infinity && problem.rows() <= partitionFactor * affordable) {
    candidates.evaluateExact("plse",
                             {.method = Method::Plse, .cells = partitionCells, .seed = seed},
                             tameSlopes(candidates));
  }
}

}  // namespace convexreg
