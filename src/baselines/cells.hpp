#pragma once

#include "baselines/moments.hpp"
#include "problem/partition.hpp"

namespace convexreg {

inline constexpr int mostCellInputs = 500;

/// One least-squares plane per cell, within any limits on slopes, and how their maximum does.
struct CellFit {
  Partition cells;
  Planes planes;
  /// Each row's highest plane.
  Indices highest;
  /// The weighted squared error of the maximum.
  double error = 0;

  /// The cells in which each plane is highest. A plane that is highest nowhere has none.
  Partition induced() const { return Partition::byLabel(highest); }
};

/// What LSPA, CAP and AMAP share. It refers to the problem, which must outlive it.
class CellFitter {
 public:
  CellFitter(const Problem& problem, const Clock& clock);

  const Problem& problem() const { return problem_; }
  Moments& moments() { return moments_; }

  /// If time runs out, its error is infinite with several cells. With one, its plane is then that
  /// of an even sample of the rows.
  CellFit fit(Partition cells);
  CellFit fitOnePlane();
  /// Whether an error is below another by more than rounding, which a change of units would alter.
  bool improves(double error, double before) const;
  /// The maximum of the planes that are highest at some row.
  Estimate estimate(const CellFit& fit, int steps, bool outOfTime) const;

 private:
  /// Sets `sums`, and returns their origin.
  int sum(std::span<const int> rows, Vector& sums);

  const Problem& problem_;
  Clock clock_;
  Moments moments_;
  double totalWeight_;
  bool limitsSlopes_;
};

int smallestCell(const Partition& cells);

/// Completes a step with a fit's error and size, and its planes and cells if they are asked for.
void reportFit(const Progress& progress, Step step, const CellFit& fit);

}  // namespace convexreg
