#pragma once

#include "convexreg/options.hpp"

namespace convexreg {

/// The cost of a residual: y − f, or under the log loss log(y/f).
struct Loss {
  LossKind kind = LossKind::Squared;
  double level = 0.5;

  bool hasLevel() const { return kind == LossKind::Expectile || kind == LossKind::Quantile; }

  /// Under the log loss y and the fit share a sign, which is negative if they are mirrored. A fit
  /// without that sign is infinitely far off.
  double residual(double y, double fitted) const {
    if (kind != LossKind::Log) return y - fitted;
    return fitted / y > 0 ? std::log(y / fitted) : infinity;
  }

  /// The factor on the squared residual, or on its size for a quantile.
  double tilt(double residual) const {
    if (!hasLevel()) return 1;
    // Looked up, as a branch on the sign would be mispredicted half the time.
    return std::array{1 - level, level}[residual > 0 ? 1 : 0];
  }

  double operator()(double residual) const {
    if (!hasLevel()) return residual * residual;
    return tilt(residual) * (kind == LossKind::Quantile ? std::abs(residual) : residual * residual);
  }

  /// A row of weight 0 may be on the wrong side for the log loss.
  double total(const Values& y, const Values& fitted, const Values& weights) const;
};

}  // namespace convexreg
