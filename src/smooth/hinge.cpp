#include "smooth/hinge.hpp"

#include <algorithm>

#include "base/algebra.hpp"

namespace convexreg {
namespace {

/// In standard deviations: knots are even up to this one, and beyond it each is so many times as
/// far.
constexpr double lastEvenKnot = 1.5;
constexpr double tailRatio = 2.5;
constexpr int mostTailKnots = 7;
/// Shares of the mean variance, and of a row's weight, that keep a thin direction or a few outlying
/// rows from winning.
constexpr double spreadRidge = 0.01;
constexpr double hingeRidge = 0.2;

/// Some rows, centred, with weights that sum to 1.
struct CentredRows {
  CentredRows(const Batch& batch, const Vector& allResiduals, std::span<const int> rows)
      : x(batch.problem.x(rows, Eigen::placeholders::all)),
        residuals(allResiduals(rows)),
        weights(batch.precisions(rows)),
        mass(weights.sum()),
        homogeneous(batch.problem.bounds.homogeneous) {
    weights /= mass;
    centre = x.transpose() * weights;
    x.rowwise() -= centre.transpose();
    residuals.array() -= residuals.dot(weights);
  }

  /// Σ factor·x·xᵀ.
  Matrix moment(const Vector& factors) const {
    Matrix sums(x.cols(), x.cols());
    for (Index j = 0; j < x.cols(); ++j) {
      const Vector scaled = x.col(j).cwiseProduct(factors);
      for (Index k = j; k < x.cols(); ++k) sums(j, k) = sums(k, j) = x.col(k).dot(scaled);
    }
    return sums;
  }

  Matrix x;
  Vector residuals;
  Vector weights;
  double mass;
  bool homogeneous;
  Vector centre;
};

/// The direction along which the residuals bend up most, the likeliest axes, and a random one.
std::vector<Vector> promisingDirections(const CentredRows& cell, Random& random) {
  const Index inputs = cell.x.cols();
  if (inputs == 1) return {Vector::Ones(1)};
  const Matrix curvature = cell.moment(cell.weights.cwiseProduct(cell.residuals));
  Matrix spread = cell.moment(cell.weights);
  spread.diagonal().array() += spreadRidge * spread.diagonal().mean() + 1e-12;
  const Spectrum axes = symmetricSpectrum(spread);
  const Matrix whiten = axes.vectors * axes.values.cwiseSqrt().cwiseInverse().asDiagonal();
  const Matrix half = curvature.lazyProduct(whiten);
  const Spectrum principal = symmetricSpectrum(whiten.transpose().lazyProduct(half));

  Vector drawn(inputs);
  for (double& coordinate : drawn) coordinate = random.normal();
  std::vector<Vector> directions{whiten * principal.vectors.col(inputs - 1), whiten * drawn};
  Vector byAxis = curvature.diagonal().cwiseQuotient(spread.diagonal());
  for (int count = 0; count < 2; ++count) {
    Index axis = 0;
    byAxis.maxCoeff(&axis);
    byAxis[axis] = -infinity;
    directions.emplace_back(Vector::Unit(inputs, axis));
  }
  return directions;
}

std::vector<double> knotsAlong(const Vector& along) {
  std::vector<double> knots{0.0, -0.5, 0.5, -1.0, 1.0, -lastEvenKnot, lastEvenKnot};
  const Interval extent{along.minCoeff(), along.maxCoeff()};
  for (int step = 1; step <= mostTailKnots; ++step) {
    const double knot = lastEvenKnot * std::pow(tailRatio, step);
    if (lastEvenKnot * knot < extent.high) knots.push_back(knot);
    if (lastEvenKnot * knot < -extent.low) knots.push_back(-knot);
  }
  return knots;
}

void tryKnots(const CentredRows& cell, const Vector& direction, Hinge& best) {
  Vector along = cell.x * direction;
  const double spread = std::sqrt(along.cwiseAbs2().dot(cell.weights));
  if (spread < 1e-9) return;
  along /= spread;
  const double offset = direction.dot(cell.centre) / spread;
  const double trend = along.cwiseProduct(cell.residuals).dot(cell.weights);
  for (const double knot : cell.homogeneous ? std::vector{-offset} : knotsAlong(along)) {
    const Vector hinge = (along.array() - knot).max(0.0);
    const Vector weighted = hinge.cwiseProduct(cell.weights);
    const double mean = weighted.sum();
    const double slope = weighted.dot(along);
    // What a line cannot do.
    const double energy = weighted.dot(hinge) - mean * mean - slope * slope +
                          hingeRidge / static_cast<double>(along.size());
    const double match = weighted.dot(cell.residuals) - slope * trend;
    const double size = match / energy;
    const double gain = cell.mass * size * std::abs(match);
    if (gain <= best.gain) continue;
    best = {.direction = direction / spread,
            .knot = knot + offset,
            .size = std::abs(size),
            .width = std::max(1.0, std::abs(knot) / lastEvenKnot),
            .gain = gain,
            .lineSlope = slope,
            .lineHeight = mean - slope * offset};
  }
}

}  // namespace

Hinge findHinge(const Batch& batch, const Vector& residuals, std::span<const int> rows,
                Random& random) {
  constexpr std::size_t mostRows = 10'000;
  const CentredRows cell(batch, residuals, rows.first(std::min(rows.size(), mostRows)));
  Hinge best;
  for (Vector& direction : promisingDirections(cell, random)) {
    // A crease through the origin meets the rows if it runs toward their centre.
    if (cell.homogeneous && cell.x.cols() > 1) {
      direction -= direction.dot(cell.centre) / (cell.centre.squaredNorm() + 1e-3) * cell.centre;
    }
    tryKnots(cell, direction, best);
  }
  best.gain *= static_cast<double>(rows.size()) / static_cast<double>(cell.x.rows());
  return best;
}

}  // namespace convexreg
