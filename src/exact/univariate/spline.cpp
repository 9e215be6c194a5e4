#include "exact/univariate/spline.hpp"

#include <algorithm>

#include "exact/tolerances.hpp"
#include "qp/qr_basis.hpp"

namespace convexreg::exact::univariate {
namespace {

/// The objective as Σ pivot[k]·(v[k] + link[k]·v[k + 1] − aim[k])², in the values v at the knots.
struct SumOfSquares {
  SumOfSquares(const Sites& sites, const std::vector<Piece>& pieces);

  /// The values at which the terms' roots equal `excess`; without it, the minimiser.
  Vector values(const double* excess = nullptr) const;

  Vector pivot;
  Vector link;
  Vector aim;
};

SumOfSquares::SumOfSquares(const Sites& sites, const std::vector<Piece>& pieces)
    : pivot(pieces.size()), link(Vector::Zero(std::ssize(pieces))), aim(pieces.size()) {
  // What the earlier pieces say of the present knot's value: a weight, and weight·target.
  double weight = 0;
  double moment = 0;
  const Index last = std::ssize(pieces) - 1;
  for (Index k = 0; k < last; ++k) {
    const Piece& piece = pieces[k];
    const double length = sites.position[pieces[k + 1].site] - sites.position[piece.site];
    const double right = piece.meanOffset / length;
    const double left = 1 - right;
    const double variation = piece.variation / (length * length);
    const double covariation = piece.covariation / length;
    pivot[k] = weight + piece.weight * left * left + variation;
    link[k] = (piece.weight * left * right - variation) / pivot[k];
    aim[k] = (moment + piece.weight * left * piece.meanTarget - covariation) / pivot[k];
    moment = (piece.weight * (right * (weight * piece.meanTarget - left * moment) +
                              variation * piece.meanTarget + left * covariation) +
              variation * moment + weight * covariation) /
             pivot[k];
    weight =
        (weight * (piece.weight * right * right + variation) + piece.weight * variation) / pivot[k];
  }
  pivot[last] = weight + pieces.back().weight;
  aim[last] = (moment + pieces.back().weight * pieces.back().meanTarget) / pivot[last];
}

Vector SumOfSquares::values(const double* excess) const {
  Vector result(aim.size());
  double next = 0;
  for (Index k = aim.size() - 1; k >= 0; --k) {
    result[k] = next = aim[k] - link[k] * next + (excess ? excess[k] / std::sqrt(pivot[k]) : 0);
  }
  return result;
}

/// Beyond rounding.
double violationOf(const Bound& bound, const Vector& values) {
  const double here = bound.first * values[bound.knot];
  const double next = bound.second == 0 ? 0 : bound.second * values[bound.knot + 1];
  return here + next - bound.limit - 4 * tolerance::rounding * (std::abs(here) + std::abs(next));
}

/// The bound's normal in the coordinates where the objective is a squared norm.
void whiten(const Bound& bound, const SumOfSquares& squares, Vector& normal) {
  normal.setZero();
  double carried = bound.first;
  for (Index k = bound.knot; k < squares.pivot.size(); ++k) {
    normal[k] = carried / std::sqrt(squares.pivot[k]);
    carried = (k == bound.knot ? bound.second : 0) - squares.link[k] * carried;
    if (std::abs(carried) < 1e-100) break;
  }
}

}  // namespace

Piece Piece::of(const Sites& sites, int begin, int end) {
  Piece piece{.site = begin};
  const double* position = sites.position.data();
  const double* weight = sites.weight.data();
  const double* target = sites.target.data();
  for (int i = begin; i < end; ++i) {
    piece.weight += weight[i];
    piece.meanOffset += weight[i] * (position[i] - position[begin]);
    piece.meanTarget += weight[i] * target[i];
  }
  piece.meanOffset /= piece.weight;
  piece.meanTarget /= piece.weight;
  for (int i = begin; i < end; ++i) {
    const double offset = position[i] - position[begin] - piece.meanOffset;
    piece.variation += weight[i] * offset * offset + sites.slopeCost[i];
    piece.covariation += weight[i] * offset * (target[i] - piece.meanTarget);
  }
  return piece;
}

void Piece::absorb(const Piece& next, const Sites& sites) {
  const double share = next.weight / (weight + next.weight);
  const double offsetGap =
      sites.position[next.site] - sites.position[site] + next.meanOffset - meanOffset;
  const double targetGap = next.meanTarget - meanTarget;
  variation += next.variation + weight * share * offsetGap * offsetGap;
  covariation += next.covariation + weight * share * offsetGap * targetGap;
  meanOffset += share * offsetGap;
  meanTarget += share * targetGap;
  weight += next.weight;
}

std::vector<Bound> listBounds(const Sites& sites, const std::vector<Piece>& pieces,
                              const Bounds& bounds) {
  using enum Bound::Kind;
  const Index last = std::ssize(pieces) - 1;
  const auto at = [&](Index k) { return sites.position[pieces[k].site]; };
  const double head = 1 / (at(1) - at(0));
  const double tail = 1 / (at(last) - at(last - 1));
  const double before = at(0) - bounds.domain.lower[0];
  const double after = bounds.domain.upper[0] - at(last);
  const bool rises = bounds.slope.lower[0] >= 0;
  const bool falls = !rises && bounds.slope.upper[0] <= 0;
  const auto [low, high] = bounds.range;
  std::vector<Bound> all{
      {FirstSlope, 0, head, -head, -bounds.slope.lower[0], 1},
      {LastSlope, last - 1, -tail, tail, bounds.slope.upper[0], 1},
      {FirstCeiling, 0, 1 + before * head, -before * head, rises ? infinity : high, before},
      {LastCeiling, last - 1, -after * tail, 1 + after * tail, falls ? infinity : high, after}};
  for (Index k = falls ? last : 0; low > -infinity && k <= (rises ? 0 : last); ++k) {
    all.push_back({Floor, k, -1, 0, -low});
  }
  return all;
}

Spline fitSpline(const Sites& sites, const std::vector<Piece>& pieces,
                 const std::vector<Bound>& all) {
  const SumOfSquares squares(sites, pieces);
  const Index count = std::ssize(pieces);
  Spline spline{.values = squares.values(), .floorMultipliers = Vector::Zero(count)};
  qp::ActiveSet active{qp::QrBasis(count)};
  std::optional<qp::Workspace> work;
  Vector normal(simd::padded(count));
  for (Index steps = 10 * std::ssize(all); steps > 0; --steps) {
    int worst = -1;
    double violation = tolerance::finestViolation;
    for (int b = 0; b < std::ssize(all); ++b) {
      const double amount = violationOf(all[b], spline.values);
      if (amount <= violation || std::ranges::count(active.ids(), b) > 0) continue;
      violation = amount;
      worst = b;
    }
    if (worst < 0) break;
    if (!work) work.emplace(count);
    whiten(all[worst], squares, normal);
    const bool feasible = active.add(worst, normal.data(), violation, 0, *work);
    spline.values = squares.values(active.point().data());
    if (!feasible) break;
  }
  for (int j = 0; j < active.size(); ++j) {
    using enum Bound::Kind;
    const Bound& bound = spline.active.emplace_back(all[active.ids()[j]]);
    const double dual = active.duals()[j];
    if (bound.kind == Floor) spline.floorMultipliers[bound.knot] = dual;
    if (bound.kind == FirstCeiling) spline.firstCeilingMultiplier = dual;
    if (bound.kind == LastCeiling) spline.lastCeilingMultiplier = dual;
    const bool first = bound.kind == FirstSlope || bound.kind == FirstCeiling;
    (first ? spline.firstSlopeMultiplier : spline.lastSlopeMultiplier) += dual * bound.leverage;
  }
  return spline;
}

}  // namespace convexreg::exact::univariate
