#include "smooth/growth.hpp"

#include <algorithm>

#include "model/kernel.hpp"
#include "problem/partition.hpp"
#include "smooth/hinge.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

/// A new corner's softness, as a share of its change of slope times its width.
constexpr double firstSoftness = 0.3;
/// Two planes in the place of one raise a soft maximum by about this share of its softness.
constexpr double splitRise = 0.4;

/// A hinge on the rows where one plane of one term is highest, or without a term, on all rows.
struct Split {
  Hinge hinge;
  Indices rows;
  int term = -1;
  int plane = 0;
};

void addSplitsOfTerm(const ConvexFunction& function, int term, const Batch& batch,
                     const Vector& residuals, Random& random, std::vector<Split>& splits) {
  const Indices planeOf = highest(function.terms[term].planes, batch.problem.x).plane;
  const Partition cells = Partition::byLabel(planeOf);
  for (int cell = 0; cell < cells.size(); ++cell) {
    const std::span<const int> rows = cells[cell];
    splits.push_back({.hinge = findHinge(batch, residuals, rows, random),
                      .rows = {rows.begin(), rows.end()},
                      .term = term,
                      .plane = planeOf[rows[0]]});
  }
}

void apply(const Split& split, const Box& slopeLimits, ConvexFunction& function) {
  const Hinge& hinge = split.hinge;
  const Index inputs = hinge.direction.size();
  const int termIndex = split.term < 0 ? static_cast<int>(function.terms.size()) : split.term;
  if (split.term < 0) {
    function.terms.push_back({{RowMatrix::Zero(1, inputs), Vector::Zero(1)}});
  }
  Term& term = function.terms[termIndex];
  // Planes that differ by much less than the softness would act as one.
  const double size =
      std::max({hinge.size, std::sqrt(hinge.size * term.softness / hinge.width), 1e-6});
  if (term.softness == 0) term.softness = firstSoftness * size * hinge.width;

  Planes& planes = term.planes;
  const Index added = planes.size();
  planes.slopes.conservativeResize(added + 1, inputs);
  planes.intercepts.conservativeResize(added + 1);
  planes.slopes.row(added) = planes.slopes.row(split.plane) + size * hinge.direction.transpose();
  planes.intercepts[added] = planes.intercepts[split.plane] - size * hinge.knot;

  const auto shift = [](Planes& target, Index plane, const Vector& slope, double height) {
    target.slopes.row(plane) += slope.transpose();
    target.intercepts[plane] += height;
  };
  const Vector tilt = -size * hinge.lineSlope * hinge.direction;
  const double drop = -size * hinge.lineHeight - splitRise * term.softness;
  if (termIndex == 0 || split.plane > 0) {
    for (const Index plane : {Index{split.plane}, added}) shift(planes, plane, tilt, drop);
  } else if (split.term < 0) {
    // What the new plane may not have of a slope, the other gets with the opposite sign.
    const Vector slope = planes.slopes.row(added);
    const Vector excess = slope - slope.cwiseMax(slopeLimits.lower).cwiseMin(slopeLimits.upper);
    for (const Index plane : {0, 1}) shift(planes, plane, -excess, 0);
    Planes& first = function.terms[0].planes;
    for (Index plane = 0; plane < first.size(); ++plane) shift(first, plane, tilt + excess, drop);
  }
}

}  // namespace

ConvexFunction withMorePlanes(ConvexFunction function, int count, GrowthRule growth,
                              const Batch& batch, Vector residuals, Random& random) {
  const Problem& problem = batch.problem;
  Indices everyRow(problem.rows());
  std::iota(everyRow.begin(), everyRow.end(), 0);
  std::vector<Split> splits;
  for (int added = 0; added < count; ++added) {
    if (splits.empty() && growth != GrowthRule::Hinges) {
      for (int term = 0; term < std::ssize(function.terms); ++term) {
        // Beside hinges, the first term stays a plane.
        if (term == 0 && growth == GrowthRule::Either) continue;
        addSplitsOfTerm(function, term, batch, residuals, random, splits);
      }
    }
    if (growth != GrowthRule::Planes) {
      std::erase_if(splits, [](const Split& split) { return split.term < 0; });
      splits.push_back({findHinge(batch, residuals, everyRow, random), everyRow});
    }
    const auto best =
        std::ranges::max_element(splits, {}, [](const Split& split) { return split.hinge.gain; });
    const Hinge& hinge = best->hinge;
    if (hinge.gain == -infinity) break;
    apply(*best, changesWithin(problem.bounds.slope), function);
    for (const int row : best->rows) {
      const double along = problem.x.row(row).dot(hinge.direction);
      residuals[row] -= hinge.size * (std::max(along - hinge.knot, 0.0) - hinge.lineSlope * along -
                                      hinge.lineHeight);
    }
    splits.erase(best);
  }
  return function;
}

}  // namespace convexreg
