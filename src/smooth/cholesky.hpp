#pragma once

#include <span>

#include "convexreg/types.hpp"

namespace convexreg {

/// L·D·Lᵀ, for the thousands of small systems that training solves. It keeps its storage, and has
/// none of the set-up that would dominate Eigen's at these sizes.
class Cholesky {
 public:
  /// For matrices of up to so many rows.
  explicit Cholesky(Index mostRows);

  /// Factors these rows and columns of a symmetric matrix. Returns whether that part is positive
  /// definite; if not, nothing else may be asked.
  bool factor(const Matrix& matrix, std::span<const int> chosen);
  /// Overwrites as many leading entries as there were chosen rows.
  void solve(Vector& right) const;
  Matrix inverse() const;

 private:
  /// L lies below the diagonal. All else is scratch space.
  Matrix lower_;
  Vector pivots_;
  Vector factors_;
  Index size_ = 0;
};

}  // namespace convexreg
