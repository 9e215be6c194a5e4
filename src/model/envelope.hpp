#pragma once

#include "model/kernel.hpp"

namespace convexreg {

/// The upper envelope of planes in one input, on which a point's plane is found by bisection.
class Envelope {
 public:
  /// Whether to use it, rather than to try every plane at every point.
  static bool pays(const Planes& planes, const Rows& points);

  /// The planes must outlive it.
  explicit Envelope(const Planes& planes);

  /// The planes that are highest somewhere, from left to right.
  const Indices& lines() const { return lines_; }
  /// Where each of them takes over.
  const std::vector<double>& starts() const { return starts_; }
  Highest highest(const Rows& points) const;

 private:
  /// The place in `lines` of the one that is highest at x, but for rounding.
  Index placeOf(double x) const;

  const Planes& planes_;
  Indices lines_;
  std::vector<double> starts_;
};

}  // namespace convexreg
