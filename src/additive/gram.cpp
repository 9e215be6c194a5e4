#include "additive/gram.hpp"

#include "additive/tolerances.hpp"

namespace convexreg::additive {

void addGram(const Eigen::Ref<const Matrix>& columns, Matrix& gram, const Clock* clock) {
  // Enough rows for long sums, and few enough to stay in the cache.
  constexpr Index block = 256;
  for (Index first = 0; first < columns.rows(); first += block) {
    stopIfExpired(clock);
    const auto rows = columns.middleRows(first, std::min(block, columns.rows() - first));
    for (Index k = 0; k < rows.cols(); ++k) {
      const Index rest = rows.cols() - k;
      gram.col(k).tail(rest).noalias() += rows.rightCols(rest).transpose() * rows.col(k);
    }
  }
}

Matrix product(const Matrix& left, const Matrix& right) {
  Matrix result(left.rows(), right.cols());
  for (Index k = 0; k < right.cols(); ++k) result.col(k).noalias() = left * right.col(k);
  return result;
}

Matrix innerProducts(const Matrix& left, const Matrix& right) {
  return product(left.transpose(), right);
}

void addOuter(double factor, const Values& column, Matrix& sum) {
  for (Index k = 0; k < column.size(); ++k) sum.col(k) += factor * column[k] * column;
}

LowRank factorise(const Matrix& matrix, double negligible, const Clock* clock) {
  const Index size = matrix.rows();
  LowRank result{.factor = Matrix(size, size)};
  Vector left = matrix.diagonal();
  Vector column(size);
  Index rank = 0;
  for (Index pivot = 0; rank < size && left.maxCoeff(&pivot) > negligible; ++rank) {
    stopIfExpired(clock);
    column.head(pivot) = matrix.row(pivot).head(pivot);
    column.tail(size - pivot) = matrix.col(pivot).tail(size - pivot);
    const Vector earlier = result.factor.row(pivot).head(rank);
    column.noalias() -= result.factor.leftCols(rank) * earlier;
    column[pivot] = left[pivot];
    column /= std::sqrt(left[pivot]);
    for (const int done : result.pivots) column[done] = 0;
    result.factor.col(rank) = column;
    result.pivots.push_back(static_cast<int>(pivot));
    left -= column.cwiseAbs2();
    left[pivot] = 0;
  }
  result.factor.conservativeResize(Eigen::NoChange, rank);
  return result;
}

Matrix rootOf(Matrix matrix, double share, const Clock* clock) {
  // On a unit diagonal, small entries keep their relative accuracy.
  const Vector norms = matrix.diagonal().cwiseMax(tolerance::underflow).cwiseSqrt();
  for (Index k = 0; k < norms.size(); ++k) matrix.col(k).array() /= norms[k] * norms.array();
  return factorise(matrix, share, clock).factor.array().colwise() * norms.array();
}

}  // namespace convexreg::additive
