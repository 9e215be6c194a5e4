#include "smooth/warp.hpp"

#include <algorithm>

#include "base/order.hpp"

namespace convexreg {
namespace {

/// A gap sets the values beyond it apart if it is this many times the extent of those before it.
constexpr double farGap = 4;
/// More than one value in this many is a cluster, not a stray.
constexpr Index rowsPerStray = 12;
/// An even sample shows this much skew by chance.
constexpr double chanceSkew = 0.7;
constexpr double mostSkew = 24;

Vector ascending(const Vector& values) {
  return values(ascendingOrder(std::span(values.data(), values.size())));
}

Interval bulkOfSorted(const Vector& sorted) {
  const Index count = sorted.size();
  Index first = count / rowsPerStray;
  Index last = count - 1 - first;
  if (sorted[first] == sorted[last]) return {sorted[0], sorted[count - 1]};
  const auto isNear = [&](double gap) { return gap <= farGap * (sorted[last] - sorted[first]); };
  for (bool grew = true; grew;) {
    const Index before = last - first;
    while (last + 1 < count && isNear(sorted[last + 1] - sorted[last])) ++last;
    while (first > 0 && isNear(sorted[first] - sorted[first - 1])) --first;
    grew = last - first > before;
  }
  return {sorted[first], sorted[last]};
}

Warp evening(Vector values) {
  values = ascending(values);
  const Interval bulk = bulkOfSorted(values);
  const auto end = std::unique(values.begin(), values.end());
  const auto first = std::lower_bound(values.begin(), end, bulk.low);
  const Index distinct = std::upper_bound(first, end, bulk.high) - first;
  if (distinct < 3) return {bulk, 0};
  // This skew takes the median to one half.
  const double median = (first[(distinct - 1) / 2] + first[distinct / 2]) / 2;
  const double skew = 2 * std::log((bulk.high - median) / (median - bulk.low));
  return {bulk, std::abs(skew) < chanceSkew ? 0 : std::clamp(skew, -mostSkew, mostSkew)};
}

}  // namespace

double quantileOf(Vector values, double level) {
  const Index rank =
      std::min(static_cast<Index>(level * static_cast<double>(values.size())), values.size() - 1);
  std::nth_element(values.data(), values.data() + rank, values.data() + values.size());
  return values[rank];
}

Interval bulkOf(Vector values) {
  values = ascending(values);
  return bulkOfSorted(values);
}

Warp::Warp(Interval extent, double skew)
    : extent_(extent), skew_(skew), growth_(std::expm1(skew)) {}

Warp::Warp(const Vector& values) : Warp(evening(values)) {}

double Warp::operator()(double value) const {
  const double share = width() > 0 ? std::clamp((value - extent_.low) / width(), 0.0, 1.0) : 0;
  return skew_ == 0 ? share : std::log(1 + growth_ * share) / skew_;
}

Vector Warp::operator()(const Vector& values) const {
  Vector positions = values;
  for (double& value : positions) value = (*this)(value);
  return positions;
}

double Warp::inverse(double position) const {
  return extent_.low + width() * (skew_ == 0 ? position : std::expm1(skew_ * position) / growth_);
}

double Warp::stretch(double position) const {
  return width() * (skew_ == 0 ? 1 : skew_ * std::exp(skew_ * position) / growth_);
}

std::vector<Warp> warpsOf(const Rows& x) {
  std::vector<Warp> warps;
  warps.reserve(x.cols());
  for (Index j = 0; j < x.cols(); ++j) warps.emplace_back(Vector(x.col(j)));
  return warps;
}

double distanceBeyond(const std::vector<Warp>& warps, const Values& point) {
  double distance = 0;
  for (Index j = 0; j < point.size(); ++j) {
    const auto [low, high] = warps[j].extent();
    if (high == low) continue;
    distance = std::max(distance, std::max(point[j] - high, low - point[j]) / (high - low));
  }
  return distance;
}

}  // namespace convexreg
