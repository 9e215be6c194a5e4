#pragma once

#include "additive/timing.hpp"
#include "convexreg/types.hpp"

// Given a clock, these may throw OutOfTime.
namespace convexreg::additive {

/// Adds columnsᵀ·columns to the lower triangle of `gram`.
void addGram(const Eigen::Ref<const Matrix>& columns, Matrix& gram, const Clock* clock = nullptr);

/// Small products, by columns: Eigen's blocked ones would add much code and no speed.
Matrix product(const Matrix& left, const Matrix& right);
/// leftᵀ·right
Matrix innerProducts(const Matrix& left, const Matrix& right);
/// Adds factor·column·columnᵀ.
void addOuter(double factor, const Values& column, Matrix& sum);

/// A positive semidefinite matrix as factor·factorᵀ. The factor's rows at `pivots` are triangular.
struct LowRank {
  Matrix factor;
  Indices pivots;
};

/// Pivoted Cholesky, which ends when no diagonal entry has more than `negligible` left.
/// It reads only the lower triangle.
LowRank factorise(const Matrix& matrix, double negligible, const Clock* clock = nullptr);
/// Such a factor, which leaves out no more than `share` of any diagonal entry.
Matrix rootOf(Matrix matrix, double share, const Clock* clock = nullptr);

}  // namespace convexreg::additive
