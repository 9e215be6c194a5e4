#pragma once

#include "base/clock.hpp"
#include "qp/elimination.hpp"

namespace convexreg::qp {

/// The Cholesky factor L·Lᵀ of I + Σ weight·normal·normalᵀ over a pool's cuts, left-looking by
/// supernodes. Eigen's sparse factor is scalar, and several times slower on the dense last columns.
class NormalEquations {
 public:
  NormalEquations(const CutPool& pool, Elimination pattern);

  /// False if time ran out.
  bool factorise(const Vector& weights, const Clock& clock);
  void solve(Vector& values) const;

 private:
  /// Column-major, with a spare row that takes what tiles compute beyond the last.
  double* panel(int s) { return values_.data() + panelStart_[s]; }
  void locateProducts();
  void markPositions(const Supernode& node);
  /// Subtracts from panel s what an earlier one contributes, by its rows from `from` on. Returns
  /// the first of them that lies beyond the columns of s.
  int update(int s, int earlier, int from);
  void factorisePanel(int s);

  const CutPool& pool_;
  Elimination pattern_;
  Indices supernodeOf_;
  Indices panelStart_{0};
  /// The diagonal is stored inverted.
  std::vector<double> values_;
  /// Where each product of two entries of a normal goes among the values.
  Indices slots_;
  /// Each row's position in the panel at hand, and the same for the rows of an update.
  Indices positionOf_;
  Indices positions_;
};

}  // namespace convexreg::qp
