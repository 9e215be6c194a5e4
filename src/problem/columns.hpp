#pragma once

#include <array>

#include "base/clock.hpp"
#include "base/scale.hpp"
#include "problem/weighed.hpp"

namespace convexreg {

/// A column's standard deviation, and a centre among its bulk, so that subtracting it loses none of
/// their digits. If it must not be `centred`: its root mean square, and 0.
Scale standardScale(const Values& values, const Values& weights, bool centred);
/// The same for each column of x.
std::vector<Scale> standardScales(const Rows& x, const WeighedRows& weighed, bool centred,
                                  const Clock* clock);

/// Some columns of x, each with the scale that standardises it.
struct Columns {
  Indices inputs;
  std::vector<Scale> scales;

  Index size() const { return std::ssize(inputs); }
  void add(int input, Scale scale);
  /// These columns of the given rows, or of all.
  RowMatrix standardise(const Rows& x, const Indices* rows = nullptr) const;
  /// From one number for each column of x.
  Vector point(const Vector& all) const;
  Vector spreads() const;
};

/// What a growing set of columns spans, by Gram–Schmidt.
class ColumnSpan {
 public:
  ColumnSpan(Index rows, Index mostColumns);

  /// False if the span held the column already, but for the rounding of it or of the others.
  bool add(const Vector& values, Scale scale);

 private:
  /// A tall table is first mixed at random into a few rows, which keeps its dependences and, all
  /// but surely, adds none. Each row goes into several, so that two rare categories stay apart.
  struct Share {
    int into = 0;
    float factor = 0;
  };
  std::vector<std::array<Share, 4>> shares_;
  Index mixedRows_;
  std::vector<Vector> basis_;
  /// The share of a column that may be rounding.
  double rounding_ = 1e-11;
};

}  // namespace convexreg
