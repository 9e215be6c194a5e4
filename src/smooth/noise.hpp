#pragma once

#include <string>

#include "problem/problem.hpp"
#include "smooth/warp.hpp"

namespace convexreg {

/// Noise from Student's t distribution, whose size may follow the fitted value and the inputs.
class Noise {
 public:
  /// Even and normal.
  Noise() = default;
  /// The likeliest for √weight·residual. Each departure from even, normal noise must raise twice
  /// the log likelihood by `caution` times what chance might. `isLopsided` is for noise that an
  /// earlier fit has shown to be so.
  Noise(const Rows& x, const Vector& fitted, const Vector& residuals, const Vector& weights,
        double caution = 1, bool isLopsided = false);

  /// The noise's relative size at some points, where the fit has these values. Its geometric mean
  /// over the rows is 1, and beyond them it stays as at their edge.
  Vector spreads(const Rows& points, const Vector& fitted) const;
  /// Normal noise whose spreads are these to a power.
  Noise tempered(double power) const;
  /// The scale of the distribution where the spread is 1.
  double scale() const { return scale_; }
  /// The degrees of freedom: infinite for normal noise.
  double tail() const { return tail_; }
  bool isEven() const { return trends_.empty(); }
  /// Even, and without heavy tails.
  bool isPlain() const { return isEven() && tail_ == infinity; }
  /// Whether the mean lies far from most rows, as where most outputs are 0. The other rows then
  /// make the mean, and must not count as a tail.
  bool isLopsided() const { return isLopsided_; }
  bool followsFit() const;
  /// In the caller's terms, such as "grows with the fit; heavy tails".
  std::string describe(const Problem& problem) const;

  /// The logarithm of the spread has a term slope·(warp(source) − centre).
  struct Trend {
    /// An input, or −1 for the fitted value.
    Index source;
    Warp warp;
    double centre = 0;
    double slope = 0;
  };

 private:
  /// `squares` are of the weighted residuals.
  void estimate(const Rows& x, const Vector& fitted, Vector squares, double caution);

  std::vector<Trend> trends_;
  bool isLopsided_ = false;
  double scale_ = 1;
  double tail_ = infinity;
};

/// Whether many outputs share one value, as zeros do among claims, or either answer to a question.
/// The others are then no blunders, however far off they lie.
bool hasMassPoint(Vector outputs);

/// Clips values that lie beyond `least`, and far beyond all but a few others: blunders.
Vector withoutBlunders(const Vector& values, double least);

/// How much two sets of spreads differ: the standard deviation of the logarithm of their ratio.
double spreadChange(const Vector& before, const Vector& after);

/// The square of a standardised residual, as Student's likelihood counts it.
inline double studentSquare(double square, double tail) {
  return tail == infinity ? square : (tail + 1) * std::log(1 + square / tail);
}

/// The derivative of that: the share of its weight that a row keeps.
inline double studentWeight(double square, double tail) {
  return tail == infinity ? 1 : (tail + 1) / (tail + square);
}

}  // namespace convexreg
