#pragma once

#include "qp/cut_pool.hpp"

namespace convexreg::qp {

/// The sparse factors L·D·Lᵀ of I + Σ weight·normal·normalᵀ over a pool's cuts. Eigen orders the
/// unknowns. Its factorisation is not used: its analysis takes quadratic time where many unknowns
/// hang on one, as a cell's rows do, and it cannot count its work without allocating the factor.
class NormalEquations {
 public:
  /// Orders the unknowns, and counts the work of a factorisation without doing it.
  explicit NormalEquations(const CutPool& pool);

  /// In multiplications.
  double work() const { return work_; }
  void factorise(const Vector& weights);
  void solve(Vector& values) const;

 private:
  /// Lists of indices, end to end.
  struct Lists {
    Indices start{0};
    Indices items;
  };
  /// For each place in the order, the earlier places that share a cut with it.
  Lists neighbours() const;
  /// Calls visit(row, column) for each entry of L below the diagonal, row by row.
  template <class Visit>
  void forEachEntry(Visit visit) const;
  void layOut();
  void eliminate(int column, Indices& next, double* dense);

  const CutPool& pool_;
  /// Each unknown's place in the order of elimination.
  Indices placeOf_;
  Lists neighbours_;
  Indices columnSizes_;
  double work_ = 0;

  /// The pattern of L. Each column starts at the diagonal, whose value is that of D.
  Lists rowsOfColumn_;
  Lists columnsOfRow_;
  std::vector<double> values_;
  /// Where each product of two entries of a normal goes among the values.
  Indices slots_;
};

}  // namespace convexreg::qp
