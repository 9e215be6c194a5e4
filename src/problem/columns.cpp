#include "problem/columns.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"

namespace convexreg {

Scale standardScale(const Values& values, const Values& weights, bool centred) {
  Scale scale = Scale::of(values, weights);
  if (!centred) return {.centre = 0, .spread = std::hypot(scale.centre, scale.spread)};
  // The mean serves if it lies about between the quartiles, which is far quicker to tell than the
  // median is to find. The odd share and the margin keep rounding out of that decision.
  constexpr double leastShare = 0.2371;
  const double mean = scale.centre + 1e-9 * scale.spread;
  const double below = (values.array() <= mean).select(weights.array(), 0).sum();
  if (std::abs(below / weights.sum() - 0.5) > 0.5 - leastShare && scale.spread > 0) {
    scale.centre = weightedQuantile(values, weights, 0.5);
  }
  return scale;
}

std::vector<Scale> standardScales(const Rows& x, const WeighedRows& weighed, bool centred,
                                  const Clock* clock) {
  // The columns that share a line of the cache are gathered together.
  constexpr Index together = 8;
  Matrix gathered(std::ssize(weighed.rows), std::min(together, x.cols()));
  std::vector<Scale> scales;
  for (Index first = 0; first < x.cols(); first += together) {
    const Index count = std::min(together, x.cols() - first);
    for (Index i = 0; i < gathered.rows(); ++i) {
      const double* row = x.row(weighed.rows[i]).data() + first;
      for (Index j = 0; j < count; ++j) gathered(i, j) = row[j];
    }
    for (Index j = 0; j < count; ++j) {
      if (clock) clock->beat();
      scales.push_back(standardScale(gathered.col(j), weighed.weights, centred));
    }
  }
  return scales;
}

void Columns::add(int input, Scale scale) {
  inputs.push_back(input);
  scales.push_back(scale);
}

RowMatrix Columns::standardise(const Rows& x, const Indices* rows) const {
  RowMatrix standard(rows ? std::ssize(*rows) : x.rows(), size());
  for (Index i = 0; i < standard.rows(); ++i) {
    const Index row = rows ? (*rows)[i] : i;
    for (Index j = 0; j < size(); ++j) {
      standard(i, j) = (x(row, inputs[j]) - scales[j].centre) / scales[j].spread;
    }
  }
  return standard;
}

Vector Columns::point(const Vector& all) const {
  return standardise(RowMatrix(all.transpose())).transpose();
}

Vector Columns::spreads() const {
  Vector each(size());
  for (Index j = 0; j < size(); ++j) each[j] = scales[j].spread;
  return each;
}

ColumnSpan::ColumnSpan(Index rows, Index mostColumns) : mixedRows_(2 * mostColumns + 200) {
  constexpr Index leastToMix = 16;
  if (rows <= mixedRows_ || mostColumns < leastToMix) return;
  Random random(1);
  shares_.resize(rows);
  for (auto& shares : shares_) {
    for (Share& share : shares) {
      share = {random.below(static_cast<int>(mixedRows_)),
               static_cast<float>(random.uniform() - 0.5)};
    }
  }
}

bool ColumnSpan::add(const Vector& values, Scale scale) {
  if (scale.spread == 0) return false;
  Vector column = (values.array() - scale.centre) / scale.spread;
  if (!shares_.empty()) {
    Vector mixed = Vector::Zero(mixedRows_);
    for (Index i = 0; i < column.size(); ++i) {
      for (const auto [into, factor] : shares_[i]) mixed[into] += factor * column[i];
    }
    column = std::move(mixed);
  }
  constexpr double fewRoundings = 16 * std::numeric_limits<double>::epsilon();
  // However coarse an earlier column is, it does not explain a column that is unlike it.
  constexpr double coarsest = 1e-3;
  rounding_ = std::clamp(fewRoundings * std::abs(scale.centre) / scale.spread, rounding_, coarsest);
  const double whole = column.norm();
  double left = whole;
  // A pass that removes most of the column leaves rounding behind, so another follows.
  for (double before = infinity; left < before / 2 && left > rounding_ * whole;) {
    for (const Vector& direction : basis_) column -= direction.dot(column) * direction;
    before = std::exchange(left, column.norm());
  }
  if (left <= rounding_ * whole) return false;
  basis_.emplace_back(column / left);
  return true;
}

}  // namespace convexreg
