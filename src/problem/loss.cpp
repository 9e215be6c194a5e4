#include "problem/loss.hpp"

namespace convexreg {

double Loss::total(const Values& y, const Values& fitted, const Values& weights) const {
  if (kind == LossKind::Squared) return (y - fitted).cwiseAbs2().dot(weights);
  double sum = 0;
  for (Index i = 0; i < y.size(); ++i) {
    if (weights[i] > 0) sum += weights[i] * (*this)(residual(y[i], fitted[i]));
  }
  return sum;
}

}  // namespace convexreg
