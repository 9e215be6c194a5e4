#include "smooth/dictionary.hpp"

#include <algorithm>

#include "baselines/probes.hpp"

namespace convexreg {
namespace {

/// Fresh rows will lie a little beyond the present ones, and in a long tail far beyond. This is how
/// far, in warped units.
double marginFor(const Warp& warp, Index rows) {
  constexpr double evenMargin = 0.04;
  constexpr double tailMargin = 0.15;
  if (std::abs(warp.skew()) > 2) return tailMargin;
  return std::min(0.5 / std::sqrt(static_cast<double>(rows)), evenMargin);
}

void addAxisHinges(const Frame& frame, int knots, std::vector<Term>& hinges) {
  // Sharp and round ones by turns, and a few that span the input.
  constexpr double sharpGaps = 0.4;
  constexpr double roundGaps = 1.5;
  constexpr double broadWidth = 0.25;
  constexpr int broadEvery = 8;
  const Index inputs = frame.rounded().inputs();
  for (Index j = 0; j < inputs; ++j) {
    const Warp& warp = frame.warps()[j];
    for (int k = 0; k < knots && warp.width() > 0; ++k) {
      const double position = k / (knots - 1.0);
      const double width = k % broadEvery == broadEvery / 2
                               ? broadWidth
                               : (k % 2 == 0 ? roundGaps : sharpGaps) / knots;
      const double side = position < 0.5 ? -1 : 1;
      hinges.push_back(hingeOf(side * Vector::Unit(inputs, j), -side * warp.inverse(position),
                               width * warp.stretch(position)));
    }
  }
}

}  // namespace

Batch probesOf(const Original& original, const Frame& frame, Index count, Random& random) {
  const Problem& problem = frame.rounded();
  const Index inputs = problem.inputs();
  RowMatrix positions = problem.x.topRows(std::min(problem.rows(), 4 * count));
  for (Index j = 0; j < inputs; ++j) positions.col(j) = frame.warps()[j](positions.col(j));
  Box cube{Vector(inputs), Vector(inputs)};
  for (Index j = 0; j < inputs; ++j) {
    const Warp& warp = frame.warps()[j];
    const double margin = marginFor(warp, problem.rows());
    // Rows that pile up at an end, as zeros do, show that there is nothing beyond it.
    cube.lower[j] = (positions.col(j).array() == 0).count() > 2 ? 0 : -margin;
    cube.upper[j] = (positions.col(j).array() >= 1 - 1e-9).count() > 2 ? 1 : 1 + margin;
  }
  RowMatrix points = drawProbes(positions, cube, count, random);
  // The rows themselves come first, so that none of the few at an edge is missed.
  const Index kept = std::min(problem.rows(), 2 * count / 3);
  points.topRows(kept) = positions.topRows(kept);
  // A few go beyond the rows that lie farthest out.
  for (Index j = 0, last = count - 1; j < inputs && last > kept + 1; ++j) {
    Index row = 0;
    positions.col(j).minCoeff(&row);
    points.row(last) = positions.row(row);
    points(last--, j) = cube.lower[j];
    positions.col(j).maxCoeff(&row);
    points.row(last) = positions.row(row);
    points(last--, j) = cube.upper[j];
  }
  for (Index j = 0; j < inputs; ++j) {
    for (double& value : points.col(j)) value = frame.warps()[j].inverse(value);
  }
  Vector spreads = original.spreads(points);
  const Index drawnCount = count - kept;
  if (original.doubts) {
    const Vector doubts = original.doubts(points.bottomRows(drawnCount));
    spreads.tail(drawnCount) =
        (spreads.tail(drawnCount).cwiseAbs2() + doubts.cwiseAbs2()).cwiseSqrt();
  }
  Indices trusted;
  for (int i = 0; i < count; ++i) {
    if (spreads[i] < infinity) trusted.push_back(i);
  }
  const Problem drawn{.x = points,
                      .y = original.values(points),
                      .weights = Vector::Ones(count),
                      .bounds = problem.bounds};
  return Batch(drawn.subset(trusted), spreads(trusted));
}

Planes tangentsAt(const Rows& points, const Original& original, const Frame& frame) {
  // An original has values only, and in single precision.
  constexpr double stepShare = 0.003;
  const Vector heights = original.values(points);
  Planes planes{RowMatrix(points.rows(), points.cols()), heights};
  for (Index j = 0; j < points.cols(); ++j) {
    const Warp& warp = frame.warps()[j];
    Vector steps = warp(points.col(j));
    for (double& step : steps) step = stepShare * warp.stretch(step) + 1e-6;
    RowMatrix moved = points;
    moved.col(j) += steps;
    planes.slopes.col(j) = (original.values(moved) - heights).cwiseQuotient(steps);
    planes.intercepts -= planes.slopes.col(j).cwiseProduct(points.col(j));
  }
  if (!frame.rounded().bounds.homogeneous) return planes;
  for (Index k = 0; k < planes.size(); ++k) {
    const double turn = planes.intercepts[k] / (points.row(k).squaredNorm() + 1e-12);
    planes.slopes.row(k) += turn * points.row(k);
  }
  planes.intercepts.setZero();
  return planes;
}

std::vector<Term> hingesFor(const Original& original, const Frame& frame, const Batch& probes,
                            int knots, int pairs, Random& random) {
  const Problem& drawn = probes.problem;
  const bool homogeneous = drawn.bounds.homogeneous;
  std::vector<Term> hinges;
  if (drawn.inputs() == 1 && homogeneous) return {hingeOf(Vector::Ones(1), 0, 0)};
  if (!homogeneous) addAxisHinges(frame, knots, hinges);
  if (drawn.inputs() == 1) return hinges;

  constexpr Index mostTangents = 96;
  const auto count = static_cast<int>(std::min(drawn.rows(), mostTangents));
  const Planes tangents = tangentsAt(drawn.x.topRows(count), original, frame);
  constexpr std::array softnessShares{0.03, 0.15, 0.6};
  for (int pair = 0; pair < pairs; ++pair) {
    const int first = random.below(count);
    const int second = random.below(count);
    const Vector slope = tangents.slopes.row(first) - tangents.slopes.row(second);
    const double intercept = tangents.intercepts[first] - tangents.intercepts[second];
    // Where the original is convex, each plane lies above the other at its own point.
    const double gap = std::min(drawn.x.row(first).dot(slope) + intercept,
                                -drawn.x.row(second).dot(slope) - intercept);
    if (gap < 1e-6) continue;
    hinges.push_back(hingeOf(slope, intercept, homogeneous ? 0 : gap * softnessShares[pair % 3]));
  }
  return hinges;
}

Term hingeOf(const Vector& slope, double intercept, double softness) {
  Term hinge{{RowMatrix::Zero(2, slope.size()), Vector::Zero(2)}, softness};
  hinge.planes.slopes.row(1) = slope;
  hinge.planes.intercepts[1] = intercept;
  return hinge;
}

EIGEN_DONT_INLINE Block valuesOf(const Term& term, const std::vector<Block>& x) {
  const Planes& planes = term.planes;
  const Index width = planes.slopes.cols() + 1;
  Eigen::MatrixXf table(width, planes.size());
  for (Index k = 0; k < planes.size(); ++k) {
    for (Index j = 0; j < width; ++j) {
      table(j, k) = static_cast<float>(j + 1 < width ? planes.slopes(k, j) : planes.intercepts[k]);
    }
  }
  const auto softness = static_cast<float>(term.softness);
  Block result(laneCount, x.size());
  Block heights(laneCount, planes.size());
  for (Index b = 0; b < result.cols(); ++b) {
    if (planes.size() == 2 && softness > 0) {
      const Lanes base = combine(&table(0, 0), x[b], width);
      const Lanes gap = combine(&table(0, 1), x[b], width) - base;
      result.col(b) = base + softness * softplus(gap * (1 / softness));
      continue;
    }
    Lanes top = Lanes::Constant(-std::numeric_limits<float>::max());
    for (Index k = 0; k < planes.size(); ++k) {
      heights.col(k) = combine(&table(0, k), x[b], width);
      top = top.max(heights.col(k));
    }
    result.col(b) = top;
    if (softness == 0) continue;
    Lanes sum = Lanes::Zero();
    for (Index k = 0; k < planes.size(); ++k)
      sum += exponential((heights.col(k) - top) * (1 / softness));
    result.col(b) += softness * logarithm(sum);
  }
  return result;
}

Vector quickValues(const ConvexFunction& function, const Rows& points) {
  const std::vector<Block> blocks = toBlocks(points);
  Vector sum = Vector::Zero(points.rows());
  for (const Term& term : function.terms) sum += fromLanes(valuesOf(term, blocks), points.rows());
  return sum;
}

}  // namespace convexreg
