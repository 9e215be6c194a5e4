#pragma once

#include <memory>

#include "qp/cut_pool.hpp"

namespace convexreg::qp {

/// The sparse Cholesky factor of I + Σ weight·normal·normalᵀ over a pool's cuts.
class NormalEquations {
 public:
  /// Orders the unknowns, and counts the work of a factorisation without doing it.
  explicit NormalEquations(const CutPool& pool);
  ~NormalEquations();

  /// In multiplications.
  double work() const { return work_; }
  bool factorise(const Vector& weights);
  void solve(Vector& values) const;

 private:
  struct Sparse;
  void locateProducts();

  const CutPool& pool_;
  std::unique_ptr<Sparse> sparse_;
  /// Each unknown's place in the order of elimination.
  Indices placeOf_;
  /// Where each product of two entries of a normal goes in the matrix.
  Indices slots_;
  double work_ = 0;
};

}  // namespace convexreg::qp
