#pragma once

#include "baselines/cells.hpp"

namespace convexreg {

/// The first `rows` rows of a cell, in the order of an input, go to one side.
struct Cut {
  int cell = 0;
  int input = 0;
  int rows = 0;
};

/// Finds the cut of one cell, along one input, whose two planes most improve the maximum.
class Splitter {
 public:
  struct Rule {
    /// Evenly spaced cuts per input. The median serves where none leaves `leastRows` each side.
    int knots = 0;
    int leastRows = 1;
    /// With more cells than this, only those that did best when last tried are tried again.
    int shortlist = std::numeric_limits<int>::max();
  };

  /// The fitter must outlive it.
  Splitter(CellFitter& fitter, Rule rule);

  /// The cells after the best split. Empty if no cell can be split, or time has run out.
  std::optional<Partition> split(const CellFit& fit, const Progress& progress);

 private:
  /// False if time runs out.
  bool sortCells(const Partition& cells, const Progress& progress);
  std::span<const int> sorted(int cell, int input) const;
  void addCuts(int cell, int input, std::vector<Cut>& cuts) const;
  /// Each cell's cuts stand together, input by input and ascending.
  std::vector<Cut> findCuts(const Partition& cells) const;
  /// Planes 2c and 2c + 1 belong to the sides of cut c.
  std::optional<Planes> fitSides(const Partition& cells, const std::vector<Cut>& cuts,
                                 const Progress& progress);

  CellFitter& fitter_;
  Rule rule_;
  /// Per input: all rows in its order, and the same with each cell's rows together.
  std::vector<Indices> order_;
  std::vector<Indices> byCell_;
  Indices cellStart_;
  /// Per row, since cells come and go: the change in error from the best cut of its last cell.
  Vector lastChange_;
};

/// Refuses more than `mostWork` rows × inputs², on which the cost of a split depends.
void checkSplitWork(const Problem& problem, std::string_view method, double mostWork);

}  // namespace convexreg
