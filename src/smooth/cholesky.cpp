#include "smooth/cholesky.hpp"

#include "base/simd.hpp"

namespace convexreg {
namespace {

/// So many rows are summed at once, in vector registers. A matrix has room for the last to overrun.
constexpr Index stripRows = 8;

/// target −= columns·factors, on at least `rows` rows. The columns lie `stride` apart.
EIGEN_DONT_INLINE void subtractColumns(double* target, Index rows, const double* columns,
                                       Index stride, std::span<const double> factors) {
  for (Index row = 0; row < rows; row += stripRows) {
    std::array<simd::Pair, stripRows / 2> sums{};
    const double* column = columns + row;
    for (const double factor : factors) {
      for (Index k = 0; k < std::ssize(sums); ++k) sums[k] += factor * simd::load(column + 2 * k);
      column += stride;
    }
    for (Index k = 0; k < std::ssize(sums); ++k) {
      simd::store(target + row + 2 * k, simd::load(target + row + 2 * k) - sums[k]);
    }
  }
}

}  // namespace

Cholesky::Cholesky(Index mostRows)
    : lower_(Matrix::Zero(mostRows + stripRows, mostRows)), pivots_(mostRows), factors_(mostRows) {}

bool Cholesky::factor(const Matrix& matrix, std::span<const int> chosen) {
  size_ = std::ssize(chosen);
  for (Index j = 0; j < size_; ++j) {
    double* column = &lower_(0, j);
    for (Index i = j; i < size_; ++i) column[i] = matrix(chosen[i], chosen[j]);
    for (Index k = 0; k < j; ++k) factors_[k] = lower_(j, k) * pivots_[k];
    subtractColumns(column + j, size_ - j, &lower_(j, 0), lower_.rows(),
                    std::span(factors_.data(), j));
    pivots_[j] = column[j];
    if (!(pivots_[j] > 0)) return false;
    const double perPivot = 1 / pivots_[j];
    for (Index i = j + 1; i < size_; ++i) column[i] *= perPivot;
    std::fill_n(column + size_, stripRows, 0);
  }
  return true;
}

void Cholesky::solve(Vector& right) const {
  for (Index j = 0; j < size_; ++j) {
    const Index below = size_ - j - 1;
    right.segment(j + 1, below) -= right[j] * lower_.col(j).segment(j + 1, below);
  }
  for (Index j = size_ - 1; j >= 0; --j) {
    const Index below = size_ - j - 1;
    right[j] = right[j] / pivots_[j] -
               right.segment(j + 1, below).dot(lower_.col(j).segment(j + 1, below));
  }
}

Matrix Cholesky::inverse() const {
  // Takahashi's recurrence: each column follows from the inverse's block to its lower right.
  Matrix inverse = Matrix::Zero(size_ + stripRows, size_ + 1);
  for (Index j = size_ - 1; j >= 0; --j) {
    const Index below = size_ - j - 1;
    const std::span factors(&lower_(j + 1, j), below);
    subtractColumns(&inverse(j + 1, j), below, &inverse(j + 1, j + 1), inverse.rows(), factors);
    inverse(j, j) = 1 / pivots_[j];
    for (Index i = j + 1; i < size_; ++i) {
      inverse(j, i) = inverse(i, j);
      inverse(j, j) -= lower_(i, j) * inverse(i, j);
    }
  }
  return inverse.topLeftCorner(size_, size_);
}

}  // namespace convexreg
