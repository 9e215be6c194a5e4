#pragma once

#include "exact/resolution.hpp"
#include "exact/tolerances.hpp"
#include "problem/problem.hpp"

namespace convexreg::exact {

/// One plane per cell, each the highest on its own rows, with the least loss within the bounds.
struct Program {
  /// Each point of `through` is a row too, of weight 0, that `between` holds to its value.
  Problem problem;
  Resolution resolution{problem};
  /// Numbered in the order of their first rows.
  Indices cellOf;
  /// How many times each cell's squared slopes count in the ridge.
  Vector ridgeTerms;
  /// Where each row came from: the given rows are numbered first, and then the points.
  Indices sourceOf;
  /// Whether the cells are the sites of one input, with the rows in ascending order.
  bool onLine = false;
  /// Positions that differ by this share of their size are tied.
  double samePosition = tolerance::samePosition;

  int cells() const { return static_cast<int>(ridgeTerms.size()); }
  /// Σ ridge·slope² over one plane per cell.
  double ridgeCost(const RowMatrix& slopes) const;
};

/// The program of the method that `settings` names. Throws if it is too large.
Program stateProgram(const Problem& problem, const Settings& settings, const Clock& clock,
                     double samePosition = tolerance::samePosition);

/// Dual weights, each 0 or more, but for the prices.
struct Duals {
  /// On the constraint that a cell's plane is not above the fit at another cell's row.
  struct Convexity {
    int cell;
    int row;
    double weight;
  };
  struct OnCell {
    int cell;
    double weight;
  };

  /// What the loss would gain if each row's fitted value rose by 1.
  Vector prices{};
  std::vector<Convexity> convexity{};
  /// On the two ends of the range. Those on the slopes follow from the rest.
  std::vector<OnCell> floors{};
  std::vector<OnCell> ceilings{};
};

/// A solver's answer, before it is checked.
struct Solution {
  /// The model's planes, and one for each cell.
  Planes planes{};
  Planes cellPlanes{};
  Vector coefficients{};
  Duals duals{};
  /// Only what describes the run: the rounds, the constraints and the solver.
  Certificate run{};
};

}  // namespace convexreg::exact
