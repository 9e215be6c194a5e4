#include "problem/partition.hpp"

#include <algorithm>
#include <bit>

#include "model/kernel.hpp"

namespace convexreg {
namespace {

/// Numbers distinct rows as they come, by open addressing: std::unordered_map is ten times slower.
class Numbering {
 public:
  explicit Numbering(std::size_t mostDistinct) : slots_(std::bit_ceil(2 * mostDistinct + 1), -1) {}

  int numberOf(const Rows& x, int row) {
    std::uint64_t hash = 0;
    // Adding 0 turns −0 into 0.
    for (const double value : x.row(row)) {
      hash = Random::mix(hash + std::bit_cast<std::uint64_t>(value + 0.0));
    }
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at] >= 0 && x.row(firsts_[slots_[at]]) != x.row(row)) at = (at + 1) & mask;
    if (slots_[at] < 0) {
      slots_[at] = size();
      firsts_.push_back(row);
    }
    return slots_[at];
  }

  int size() const { return static_cast<int>(firsts_.size()); }
  const Indices& firsts() const { return firsts_; }

 private:
  Indices slots_;
  Indices firsts_;
};

}  // namespace

Partition::Partition(Indices groupOf, int groups)
    : groupOf_(std::move(groupOf)), start_(groups + 1), members_(groupOf_.size()) {
  for (const int group : groupOf_) ++start_[group + 1];
  std::partial_sum(start_.begin(), start_.end(), start_.begin());
  Indices next = start_;
  for (int row = 0; row < std::ssize(groupOf_); ++row) members_[next[groupOf_[row]]++] = row;
}

Partition Partition::byLabel(const Indices& labels) {
  if (labels.empty()) return {{}, 0};
  const auto [least, most] = std::ranges::minmax(labels);
  if (std::int64_t{most} - least >= std::ssize(labels)) {
    RowMatrix values(labels.size(), 1);
    std::ranges::copy(labels, values.data());
    return byValue(values);
  }
  // Labels this dense are their own hash.
  Indices groupOfLabel(most - least + 1, -1);
  Indices groupOf(labels.size());
  int groups = 0;
  for (int row = 0; row < std::ssize(labels); ++row) {
    int& group = groupOfLabel[labels[row] - least];
    if (group < 0) group = groups++;
    groupOf[row] = group;
  }
  return {std::move(groupOf), groups};
}

Partition Partition::byValue(const Rows& x) {
  Numbering numbering(x.rows());
  Indices groupOf(x.rows());
  for (int row = 0; row < x.rows(); ++row) groupOf[row] = numbering.numberOf(x, row);
  return {std::move(groupOf), numbering.size()};
}

Partition Partition::voronoi(const Rows& x, int count, Random& random, const Clock* clock) {
  if (count >= x.rows()) return byValue(x);
  Numbering centres(count);
  for (const int row : random.permutation(static_cast<int>(x.rows()))) {
    if (centres.size() == count) break;
    centres.numberOf(x, row);
  }
  // The nearest centre c is the one with the highest plane c·x − ‖c‖²/2.
  Planes planes{.slopes = x(centres.firsts(), Eigen::placeholders::all)};
  planes.intercepts = -0.5 * planes.slopes.rowwise().squaredNorm();
  // On a grid, distances tie. The earlier centre wins, and not rounding, which depends on units.
  for (Index k = 0; k < planes.size(); ++k) planes.intercepts[k] -= 1e-9 * static_cast<double>(k);
  return byLabel(highest(planes, x, clock).plane);
}

int balancedCellCount(Index rows, Index inputs) {
  const auto d = static_cast<double>(inputs);
  // An exact power must not be rounded up to the next count.
  return static_cast<int>(std::ceil(std::pow(static_cast<double>(rows), d / (d + 4)) - 1e-9));
}

}  // namespace convexreg
