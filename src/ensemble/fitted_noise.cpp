#include "ensemble/fitted_noise.hpp"

namespace convexreg {
namespace {

/// Heavier tails in the loss would gain little, and would cost much where the noise is skewed.
constexpr double leastTrainingTail = 6;
/// Under the log loss, no spread is less than half of this quantile.
constexpr double smallestSizes = 0.02;

}  // namespace

Vector wholeFit(const Learner& learner, const Problem& rows) {
  return withCovariates(learner.values(rows.x), rows.covariates, learner.coefficients(), rows.loss);
}

Vector FittedNoise::spreadsAt(const Rows& points) const {
  if (guide && guide->loss().kind == LossKind::Log) {
    const Vector sizes = guide->values(points).cwiseAbs();
    // Where the guide strays toward 0, it says nothing of y.
    return sizes.cwiseMax(quantileOf(sizes, smallestSizes) / 2 + 1e-9);
  }
  return noise.spreads(points, noise.followsFit() ? guide->values(points) : Vector());
}

Batch FittedNoise::batchOf(Problem rows) const {
  const Vector spreads =
      noise.spreads(rows.x, noise.followsFit() ? wholeFit(*guide, rows) : Vector());
  return Batch(std::move(rows), spreads, std::max(noise.tail(), leastTrainingTail));
}

}  // namespace convexreg
