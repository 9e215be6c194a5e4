#pragma once

#include "ensemble/candidates.hpp"

namespace convexreg {

/// One part of an `auto` fit, as it was fitted to all rows: a learner, or else an exact method.
struct Member {
  double weight = 0;
  std::shared_ptr<const Learner> learner{};
  Settings exact{};
  Box exactSlopes{};
  /// In spreads of the noise.
  double offset = 0;
};

struct Ensemble {
  Estimate estimate;
  /// At each row of the problem, the whole fit from the other folds, and the plane's. NaN where a
  /// row was never held out, and empty if none could be.
  Vector heldOut{};
  Vector planeHeldOut{};

  /// The rest is in the units of this frame.
  std::shared_ptr<const Frame> frame{};
  /// From the problem's points to the frame's, and the problem's y for each unit of the frame's.
  std::function<RowMatrix(const Rows&)> toFrame{};
  double outputUnit = 1;
  FittedNoise noise{};
  /// Their weighted mean is the estimate, but for the constraints and a copy's error.
  std::vector<Member> members{};
  /// The folds' learners that the held-out rows cannot show to be worse than the estimate.
  std::vector<Member> rivals{};
  /// The share of its mean residual by which it was shifted, under skewed noise.
  double meanShare = 0;
  /// Of the fitted values, in squared spreads at a typical row.
  double variance = 0;
  /// Whether learners that need not be convex predict far better than any that is.
  bool isMisshapen = false;
};

/// Which candidates may get weight.
enum class Pool { All, Convex };

/// Weighs the candidates, and refits those with weight to all rows. The estimate is in the frame's
/// units, and does not yet keep `through` and `between`.
Ensemble buildEnsemble(const Problem& problem, const Frame& frame, const Candidates& candidates,
                       Pool pool, std::uint64_t seed, const Progress& progress);

/// Keeps the report's learners in order of weight.
void addShare(Report& report, LearnerShare share);

/// From values at the scored rows to those at the problem's, in its units.
Vector atProblemRows(const Vector& heldOut, const Frame& frame, const Candidates& candidates);

/// The weighted mean loss at the rows whose held-out value is known.
double heldOutError(const Problem& problem, const Vector& heldOut);

}  // namespace convexreg
