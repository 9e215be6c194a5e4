#pragma once

#include "exact/program.hpp"

namespace convexreg::exact {

/// Makes every change to a program that the solver needs, and records it. In the posed program
///   x′ = x·axes,   y′ = (y − trend − covariates·shift) / unit,
/// so that neither nearly collinear inputs nor a steep trend use up the solver's digits.
class Pose {
 public:
  /// A ridge below `leastRidge` is left out.
  Pose(Program program, double leastRidge, const Clock& clock);

  const Program& program() const { return program_; }
  /// The given y for each posed 1, and the same for the objective.
  double unit() const { return unit_; }
  double objectiveUnit() const;
  bool leftOutRidge() const { return leftOutRidge_; }
  /// Whether a direction was left out that is too thin for planes, though more than rounding.
  bool leftOutDirection() const { return leftOutDirection_; }

  Planes restore(Planes planes) const;
  Solution restore(Solution solution) const;

 private:
  /// Whether a sample of the rows shows that the inputs and y can stay as they are.
  bool isPlain(const Clock& clock) const;
  /// The R of evenly spaced rows of [1, x, covariates, y], with x in typical sizes and far rows
  /// scaled down.
  RowMatrix factorise(Index spacing, const Clock& clock) const;
  /// Returns whether it changed the inputs.
  bool separateCollinearInputs(const RowMatrix& factor);
  void changeInputs(const Indices& kept, const RowMatrix& axes);
  void removeSteepTrend(const RowMatrix& factor);
  void rescaleOutput();

  Program program_;
  /// One row per posed input; empty if they are the given ones.
  std::optional<RowMatrix> axes_;
  /// One plane in the posed inputs.
  Planes trend_;
  Vector shift_;
  double unit_ = 1;
  bool leftOutRidge_ = false;
  bool leftOutDirection_ = false;
};

}  // namespace convexreg::exact
