#pragma once

#include "exact/program.hpp"

namespace convexreg::exact {

/// Σ weight·(target − f − covariates·coefficients)² over the rows,
/// + anchorWeight·‖coefficients − anchor‖². Where every row is a cell, nothing else holds those.
struct Squares {
  Vector targets;
  /// Positive.
  Vector weights;
  RowMatrix covariates{};
  Vector anchor{};
  /// Positive.
  double anchorWeight = 1;
};

/// Where the constraints must hold. A step that the next will replace needs them only on average.
enum class Hold { OnAverage, Everywhere };

/// Minimises weighted squares plus the ridge, over a program's convex functions. It knows nothing
/// of the loss, of y or of `between`. Each solve starts from the last.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Until the constraints hold to `accuracy`, time is up, or nothing improves.
  virtual void solve(const Squares& squares, double accuracy, Hold hold) = 0;

  /// f at each row.
  virtual Vector values() const = 0;
  virtual Vector coefficients() const = 0;
  virtual Planes cellPlanes() const = 0;
  /// Of the last solve, whose `squares` these must be.
  virtual Solution solution(const Squares& squares) const = 0;
};

}  // namespace convexreg::exact
