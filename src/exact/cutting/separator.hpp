#pragma once

#include "exact/cutting/cut_book.hpp"
#include "exact/cutting/scanner.hpp"
#include "exact/cutting/slope_search.hpp"

namespace convexreg::exact {

/// By how much a round's cuts are violated: the most, and their sum per cell.
struct CutDepths {
  double worst = 0;
  double mean = 0;
};

/// Given a whitened fit, completes each cell to a feasible plane, or cuts the fit off.
class Separator {
 public:
  Separator(const Cells& cells, const Program& program);

  /// Violations up to this are let pass.
  void setTolerance(double tolerance) { search_.setTolerance(tolerance); }

  /// Lets cells of one point prefer conflicts among their neighbours. Call it before `examine`.
  void findNeighbours(const Clock& clock);
  /// Finds each cell's plane, or a conflict: one deeper than `least`, if there is any.
  void examine(PinnedPlanes fit, double least, const Progress& progress);
  /// Adds the cuts that the pool's point violates by more than `least`.
  CutDepths addCuts(CutBook& book, double least, std::vector<TracedConstraint>* added);
  /// Whether every plane is known to be below the fit at all points, up to its cell's conflict.
  bool thorough() const { return unchecked_.empty(); }

  /// From now on, a cell is tested only at the points that it is told to watch.
  void stopScanning() { scanning_ = false; }
  void watch(int k, int point);
  /// Each cell's most violated point, whether watched or not; `none` where it has none.
  std::vector<Violation> mostViolatedPoints() const;

  Constraints& constraints() { return constraints_; }
  const SlopeSearch& search() const { return search_; }
  const SlopeState& state(int k) const { return states_[k]; }
  const Vector& pointValues() const { return pointValues_; }

 private:
  bool isClearOfUnwatched(int k) const;
  /// Returns the cells whose planes changed, and are not clear of the unwatched points.
  Indices scan(const Indices& cells, const Progress& progress);
  bool watchLargest(int k, int lane);
  void listConflicts(int k, std::vector<Share>& singles);
  /// The constraints that turn a soft slope, with their shares in that.
  void listTurns(int k, std::vector<Share>& shares) const;

  const Cells& cells_;
  Vector pointValues_;
  Constraints constraints_;
  SlopeSearch search_;
  Scanner scanner_;
  std::vector<SlopeState> states_;
  bool scanning_ = true;
  Indices unchecked_;

  /// A scan leaves a ceiling on the plane's excess at unwatched points. While neither the plane nor
  /// the fit has moved enough to use up that room, the cell needs no other scan.
  RowMatrix scannedSlopes_;
  Vector scannedBends_;
  Vector ceilings_;
  /// The sum over the rounds of the fit's largest fall.
  double fall_ = 0;
  double radius_;
  std::vector<Excess> found_;
  Indices seenBy_;
};

}  // namespace convexreg::exact
