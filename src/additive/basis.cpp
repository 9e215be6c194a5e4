#include "additive/basis.hpp"

#include "additive/gram.hpp"
#include "additive/spline.hpp"
#include "additive/tolerances.hpp"
#include "base/error.hpp"

namespace convexreg::additive {

Vector chooseKnots(const Vector& distinct, int rank) {
  const Index last = distinct.size() - 1;
  if (last <= rank) return distinct;
  const auto place = [&](Index at) {
    return (distinct[at] + static_cast<double>(at) / static_cast<double>(last)) / 2;
  };
  Vector knots = Vector::Zero(rank + 1);
  Index at = 0;
  for (int k = 1; k < rank; ++k) {
    // Each knot shares out what is left, so that a gap in the data uses up only one. The margin
    // makes a grid give the same knots in any units.
    const double goal = place(at) + (1 - place(at)) / (rank - k + 1) + tolerance::units;
    ++at;
    while (at < last - (rank - k) && place(at) + place(at + 1) < 2 * goal) ++at;
    knots[k] = distinct[at];
  }
  knots[rank] = distinct[last];
  // A saved model shows its knots, so each moves to a round number that tells nothing of its row.
  Vector rounded = knots;
  for (int k = 1; k < rank; ++k) {
    const double gap = std::min(knots[k] - knots[k - 1], knots[k + 1] - knots[k]);
    const double step = std::ldexp(1, std::ilogb(gap * (1 + tolerance::units) / 4));
    rounded[k] = step * std::floor(knots[k] / step + 0.5 + tolerance::units);
  }
  return rounded;
}

Basis::Basis(const Kernel& kernel, const Vector& knots, const Clock* clock) {
  const Index count = knots.size() - 1;
  Matrix gram(count + 1, count + 1);
  for (Index k = 0; k <= count; ++k) kernel.section(knots[k], knots, gram.col(k));
  if (!gram.allFinite()) {
    fail(ErrorCode::InvalidOption, {"kernel is not finite on [0, 1]. Give one that is."});
  }
  Matrix anchored(count, count);
  for (Index k = 0; k < count; ++k) {
    anchored.col(k) =
        (gram.col(k + 1) - gram.col(0)).tail(count).array() - (gram(0, k + 1) - gram(0, 0));
  }
  const LowRank found =
      factorise(anchored, tolerance::rounding * gram.diagonal().maxCoeff(), clock);
  const Index rank = std::ssize(found.pivots);
  knots_.resize(rank);
  factor_.resize(rank, rank);
  for (Index k = 0; k < rank; ++k) {
    knots_[k] = knots[found.pivots[k] + 1];
    factor_.col(k) = found.factor.row(found.pivots[k]);
  }
}

Matrix Basis::at(const Kernel& kernel, const Vector& scaled, const Clock* clock) const {
  Matrix values(scaled.size(), size());
  Vector anchor(scaled.size());
  kernel.section(0, scaled, anchor);
  for (Index k = 0; k < size(); ++k) {
    stopIfExpired(clock);
    auto column = values.col(k);
    kernel.section(knots_[k], scaled, column);
    column.noalias() -= values.leftCols(k) * factor_.col(k).head(k);
    column = (column - anchor) * (1 / factor_(k, k));
  }
  return values;
}

KernelSum Basis::combine(Vector amounts) const {
  for (Index k = size() - 1; k >= 0; --k) {
    amounts[k] /= factor_(k, k);
    amounts.head(k) -= amounts[k] * factor_.col(k).head(k);
  }
  KernelSum part{.knots = Vector::Zero(size() + 1), .coefficients = Vector(size() + 1)};
  part.knots.tail(size()) = knots_;
  part.coefficients[0] = -amounts.sum();
  part.coefficients.tail(size()) = amounts;
  return part;
}

SplineBasis::SplineBasis(const Axis& axis, Index knots, double domainWidth)
    : axis_(axis), knots_(axis.knots(knots)), slopes_(Matrix::Zero(knots, knots)) {
  // The norm is that of the input scaled by its domain, of which the bulk may be a part.
  const double share = axis.width() / domainWidth;
  for (Index k = 0; k < knots; ++k) {
    const double rise = k == 0 ? 1 : std::sqrt(share * (knots_[k] - knots_[k - 1]));
    slopes_.col(k).tail(knots - k).setConstant(share * rise);
  }
}

Matrix SplineBasis::at(const Vector& values, const Clock* clock) const {
  const SplineMap map(knots_, axis_.scaled(values));
  Matrix found(values.size(), knots_.size());
  for (Index k = 0; k < found.cols(); ++k) {
    stopIfExpired(clock);
    found.col(k) = map.values(slopes_.col(k));
  }
  return found;
}

Matrix SplineBasis::normals(Restriction restriction) const {
  return innerProducts(slopes_, restriction.normals(knots_.size()));
}

Spline SplineBasis::combine(const Vector& amounts, Restriction restriction) const {
  Spline spline{knots_, slopes_ * amounts};
  restriction.enforce(spline.slopes);
  return axis_.unscaled(spline);
}

}  // namespace convexreg::additive
