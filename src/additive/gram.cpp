#include "additive/gram.hpp"

namespace convexreg::additive {

void addGram(const Eigen::Ref<const Matrix>& columns, Matrix& gram) {
  // Enough rows for long sums, and few enough to stay in the cache.
  constexpr Index block = 256;
  for (Index first = 0; first < columns.rows(); first += block) {
    const auto rows = columns.middleRows(first, std::min(block, columns.rows() - first));
    for (Index k = 0; k < rows.cols(); ++k) {
      const Index rest = rows.cols() - k;
      gram.col(k).tail(rest).noalias() += rows.rightCols(rest).transpose() * rows.col(k);
    }
  }
}

LowRank factorise(const Matrix& matrix, double negligible) {
  const Index size = matrix.rows();
  LowRank result{.factor = Matrix(size, size)};
  Vector left = matrix.diagonal();
  Vector column(size);
  Index rank = 0;
  for (Index pivot = 0; rank < size && left.maxCoeff(&pivot) > negligible; ++rank) {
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

}  // namespace convexreg::additive
