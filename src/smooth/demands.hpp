#pragma once

#include "smooth/dictionary.hpp"

namespace convexreg {

/// A hard demand holds if it is missed by no more than this.
inline constexpr double demandTolerance = 1e-8;
/// Under the log loss, the fit stays at least this share of y away from 0.
inline constexpr double leastFittedShare = 0.02;

/// Bounds on f at some points. A soft one may be missed, at the cost of weight·miss².
struct Demands {
  RowMatrix points;
  std::vector<Interval> intervals{};
  std::vector<double> weights{};

  void add(const Values& point, Interval interval, double weight = infinity);
  Index size() const { return std::ssize(intervals); }
  /// 0 or less where a hard one holds.
  Vector violations(const ConvexFunction& function) const;
  /// Whether a function keeps the hard ones, and the range.
  bool areKeptBy(const ConvexFunction& function, const Bounds& bounds) const;
};

/// What the constraints ask of an estimate's function, and what the rows ask whose weight was
/// withheld in training.
Demands demandsOf(const Frame& frame, const PointFunction& spreadsAt, const Estimate& estimate);

}  // namespace convexreg
