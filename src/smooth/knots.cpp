#include "smooth/knots.hpp"

#include <algorithm>
#include <numbers>

#include "smooth/warp.hpp"

namespace convexreg {

namespace {

/// Between a logarithm's changes of slope, whose power is 1, and those of a nearly straight line.
constexpr double changePower = 0.5;
constexpr Index enoughValues = 3000;
/// How far knots move from the values' ranks toward even spacing: more in a long tail.
constexpr double leastEvenShare = 0.25;
constexpr double sharePerSkew = 0.05;
constexpr double mostSkewShare = 0.4;
/// The extent of uniform values of variance 1.
constexpr double uniformWidth = 2 * std::numbers::sqrt3;
/// In gaps. An end knot stands for the curvature beyond the data too.
constexpr double endReach = 1.25;

}  // namespace

std::vector<Knot> knotsAmong(Vector values, int count, int spare, Spacing spacing) {
  if (values.size() > enoughValues) {
    // Rows are in random order.
    const Interval extent{values.minCoeff(), values.maxCoeff()};
    values.conservativeResize(enoughValues);
    values.head(2) << extent.low, extent.high;
  }
  const Warp warp(values);
  values = warp(values);
  std::sort(values.data(), values.data() + values.size());
  const Index distinct = std::unique(values.begin(), values.end()) - values.begin();
  // Values that differ only by rounding cannot carry a curve.
  if (distinct < 3 || warp.width() < 1e-5) return {};
  const double skew = std::abs(warp.skew());
  count += std::min(spare, static_cast<int>(skew / 2));
  const bool isEven = spacing == Spacing::Even;
  const double evenShare =
      isEven ? 1 : leastEvenShare + std::min(mostSkewShare, skew * sharePerSkew);
  const double evenWidth = isEven ? uniformWidth : warp.stretch(0.5);
  std::vector<Knot> knots(count);
  for (int k = 0; k < count; ++k) {
    const double share = k / (count - 1.0);
    const double rank = share * static_cast<double>(distinct - 1);
    const Index below = std::min(static_cast<Index>(rank), distinct - 2);
    const double byRank =
        std::lerp(values[below], values[below + 1], rank - static_cast<double>(below));
    const double position = std::lerp(byRank, share, evenShare);
    knots[k] = {.place = warp.inverse(position),
                .evenPlace = position * evenWidth,
                .perChange = std::pow(warp.stretch(position) / warp.stretch(0.5), changePower) *
                             warp.stretch(0.5) / evenWidth,
                .isLow = 2 * k < count - 1};
  }
  for (int k = 0; k < count; ++k) {
    const int before = std::max(k - 1, 0);
    const int after = std::min(k + 1, count - 1);
    Knot& knot = knots[k];
    knot.evenGap = (knots[after].evenPlace - knots[before].evenPlace) / (after - before);
    knot.gap = knot.evenGap * warp.stretch(warp(knot.place)) / evenWidth;
  }
  return knots;
}

std::vector<Contrast> curvatureChanges(const std::vector<Knot>& knots, Index first) {
  const Index count = std::ssize(knots);
  const auto perCurvature = [&](Index k) {
    return knots[k].perChange / (knots[k].evenGap * (k == 0 || k == count - 1 ? endReach : 1));
  };
  std::vector<Contrast> changes;
  for (Index k = 1; k < count; ++k) {
    // The curvature is taken for a random walk, whose steps grow as the root of the distance.
    const double step = std::sqrt(knots[k].evenPlace - knots[k - 1].evenPlace);
    changes.push_back(
        {{{first + k, perCurvature(k) / step}, {first + k - 1, -perCurvature(k - 1) / step}}});
  }
  return changes;
}

}  // namespace convexreg
