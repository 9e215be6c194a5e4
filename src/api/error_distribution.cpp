#include "api/error_distribution.hpp"

#include <algorithm>

#include "base/order.hpp"

namespace convexreg {
namespace {

/// How many of the most extreme values show how a tail goes on.
constexpr int tailRows = 3;

/// The broken line through the pairs, which ascend, at a place within their range.
double interpolate(const std::vector<double>& from, const std::vector<double>& to, double place) {
  const auto k = std::upper_bound(from.begin() + 1, from.end() - 1, place) - from.begin();
  const double width = from[k] - from[k - 1];
  return width > 0 ? to[k - 1] + (place - from[k - 1]) / width * (to[k] - to[k - 1]) : to[k];
}

}  // namespace

ErrorDistribution::ErrorDistribution(const Vector& values, const Vector& weights) {
  // The new value counts as one more row, half of it at each end.
  const double newWeight = weights.squaredNorm() / weights.sum();
  const double total = weights.sum() + newWeight;
  double below = newWeight / 2;
  for (const int i : ascendingOrder({values.data(), values.data() + values.size()})) {
    values_.push_back(values[i]);
    chances_.push_back((below + weights[i] / 2) / total);
    below += weights[i];
  }
  const std::size_t last = values_.size() - 1;
  for (int k = 0; k < tailRows; ++k) {
    lowTail_ += (values_[tailRows] - values_[k]) / tailRows;
    highTail_ += (values_[last - k] - values_[last - tailRows]) / tailRows;
  }
}

double ErrorDistribution::quantile(double chance) const {
  if (chance < chances_.front())
    return values_.front() + lowTail_ * std::log(chance / chances_.front());
  if (chance <= chances_.back()) return interpolate(chances_, values_, chance);
  return values_.back() - highTail_ * std::log((1 - chance) / (1 - chances_.back()));
}

double ErrorDistribution::chanceBelow(double value) const {
  if (value < values_.front())
    return chances_.front() * std::exp((value - values_.front()) / lowTail_);
  if (value <= values_.back()) return interpolate(values_, chances_, value);
  return 1 - (1 - chances_.back()) * std::exp((values_.back() - value) / highTail_);
}

Interval ErrorDistribution::around(double inside, double confidence) const {
  const double miss = (1 - confidence) / 2;
  const Interval even{quantile(miss), quantile(1 - miss)};
  if (inside < even.low) return {inside, quantile(chanceBelow(inside) + confidence)};
  if (inside > even.high) return {quantile(chanceBelow(inside) - confidence), inside};
  return even;
}

}  // namespace convexreg
