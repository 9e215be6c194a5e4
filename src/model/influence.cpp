#include "model/influence.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "base/scale.hpp"

namespace convexreg {
namespace {

/// Multiplications that it aims at and may take, and the rows that it uses at least and at most.
constexpr double usualWork = 2e6;
constexpr double mostWork = 2e7;
constexpr double fewestRows = 16;
constexpr double mostRows = 200;
/// It may also take this share of the work of predicting at all rows.
constexpr double shareOfFit = 0.5;

/// Rows in proportion to their weights, one from each of `count` equal shares of the total.
RowMatrix drawRows(const Rows& x, const Values& weights, int count) {
  Random random(defaultSeed);
  RowMatrix drawn(count, x.cols());
  const double heaviest = weights.maxCoeff();
  double share = 0;
  for (const double weight : weights) share += weight / heaviest / count;
  double reached = weights[0] / heaviest;
  for (Index k = 0, row = 0; k < count; ++k) {
    const double wanted = (static_cast<double>(k) + random.uniform()) * share;
    while (reached < wanted && row + 1 < x.rows()) reached += weights[++row] / heaviest;
    for (Index j = 0; j < x.cols(); ++j) drawn(k, j) = x(row, j);
  }
  return drawn;
}

}  // namespace

Vector medians(const Rows& x, const Values& weights) {
  constexpr double justOverHalf = 0.5 + 2e-9;
  Vector middle(x.cols());
  Vector column(x.rows());
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < x.rows(); ++i) column[i] = x(i, j);
    middle[j] = weightedQuantile(column, weights, 0.5) / 2 +
                weightedQuantile(column, weights, justOverHalf) / 2;
  }
  return middle;
}

Vector influence(const Model& model, const Rows& x, const Values& weights) {
  double workPerRow = 0;
  for (const Term& term : model.convex.terms) {
    workPerRow += static_cast<double>(term.planes.slopes.size()) * static_cast<double>(x.cols());
  }
  if (fewestRows * workPerRow > mostWork) return {};
  // Rows of weight 0 must not even change the size of the sample.
  double weighed = 0;
  for (const double weight : weights) weighed += weight > 0 ? 1 : 0;
  const double affordable = std::clamp(
      std::max(usualWork / workPerRow, shareOfFit * weighed / static_cast<double>(x.cols())),
      fewestRows, std::min(mostRows, mostWork / workPerRow));
  const auto count = static_cast<int>(std::min(affordable, weighed));
  const RowMatrix rows = drawRows(x, weights, count);
  const Vector middle = medians(rows, Vector::Ones(count));
  const Vector values = model.predict(rows);
  Vector sizes = Vector::Zero(x.cols());
  RowMatrix moved = rows;
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < count; ++i) moved(i, j) = middle[j];
    const Vector changed = model.predict(moved);
    for (Index i = 0; i < count; ++i) {
      sizes[j] += std::abs(changed[i] - values[i]) / count;
      moved(i, j) = rows(i, j);
    }
  }
  return sizes;
}

}  // namespace convexreg
