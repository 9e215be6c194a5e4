#pragma once

#include "exact/program.hpp"

namespace convexreg::exact {

/// Plane k's value at row i.
inline double valueOf(const Planes& planes, int k, const RowMatrix& x, Index i) {
  double value = planes.intercepts[k];
  for (Index j = 0; j < x.cols(); ++j) value += planes.slopes(k, j) * x(i, j);
  return value;
}

/// The least value of the Lagrangian at these dual weights, which no feasible fit can beat. It is 0
/// if the weights leave a free unknown unbalanced. docs/methods.md derives it.
///
/// The sums are taken about one plane per cell, and coefficients, which only saves digits. The
/// bound also covers fits that miss their constraints by `violation`, to first order.
double dualBound(const Program& program, const Planes& planes, const Vector& coefficients,
                 Duals duals, double violation);

}  // namespace convexreg::exact
