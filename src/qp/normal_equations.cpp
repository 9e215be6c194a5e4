#include "qp/normal_equations.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>
#include <algorithm>
#include <numeric>

namespace convexreg::qp {
namespace {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// The matrix's pattern with unknown i at placeOf[i], in full or above the diagonal.
SparseMatrix pattern(const CutPool& pool, const Indices& placeOf, bool upper) {
  const int size = pool.dimension();
  Indices start(size + 2);
  for (const Cut& cut : pool.cuts) {
    for (const int index : pool.indices(cut)) ++start[placeOf[index] + 2];
  }
  std::partial_sum(start.begin(), start.end(), start.begin());
  Indices cutsOf(pool.entryCount());
  for (int c = 0; c < pool.size(); ++c) {
    for (const int index : pool.indices(pool.cuts[c])) cutsOf[start[placeOf[index] + 1]++] = c;
  }

  SparseMatrix matrix(size, size);
  Indices seenIn(size, -1);
  Indices rows;
  for (int column = 0; column < size; ++column) {
    rows.assign(1, column);
    seenIn[column] = column;
    for (int at = start[column]; at < start[column + 1]; ++at) {
      for (const int index : pool.indices(pool.cuts[cutsOf[at]])) {
        const int row = placeOf[index];
        if (seenIn[row] == column || (upper && row > column)) continue;
        seenIn[row] = column;
        rows.push_back(row);
      }
    }
    if (upper) std::ranges::sort(rows);
    matrix.startVec(column);
    for (const int row : rows) matrix.insertBackByOuterInnerUnordered(column, row) = 0;
  }
  matrix.finalize();
  return matrix;
}

/// Walks the elimination tree to count the factor's entries. Eigen's own analysis would also
/// allocate them, which is too much where they are many.
double factorWork(const SparseMatrix& upper) {
  const auto size = static_cast<int>(upper.cols());
  Indices parent(size, -1);
  Indices seenIn(size);
  Indices count(size);
  double work = 0;
  for (int column = 0; column < size; ++column) {
    seenIn[column] = column;
    for (SparseMatrix::InnerIterator entry(upper, column); entry; ++entry) {
      for (int row = entry.index(); seenIn[row] != column; row = parent[row]) {
        if (parent[row] < 0) parent[row] = column;
        seenIn[row] = column;
        // Each entry also takes part in the solves.
        work += ++count[row] + 8;
      }
    }
  }
  return work;
}

}  // namespace

struct NormalEquations::Sparse {
  SparseMatrix matrix;
  Eigen::SimplicialLDLT<SparseMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>> factor;
};

NormalEquations::NormalEquations(const CutPool& pool)
    : pool_(pool), sparse_(std::make_unique<Sparse>()), placeOf_(pool.dimension()) {
  std::iota(placeOf_.begin(), placeOf_.end(), 0);
  SparseMatrix full = pattern(pool, placeOf_, false);
  Eigen::PermutationMatrix<Eigen::Dynamic> order;
  Eigen::internal::minimum_degree_ordering(full, order);
  for (int place = 0; place < pool.dimension(); ++place) placeOf_[order.indices()[place]] = place;
  sparse_->matrix = pattern(pool, placeOf_, true);
  work_ = factorWork(sparse_->matrix);
  for (const Cut& cut : pool.cuts) work_ += 0.5 * (cut.end - cut.begin) * (cut.end - cut.begin + 1);
}

NormalEquations::~NormalEquations() = default;

void NormalEquations::locateProducts() {
  const int* start = sparse_->matrix.outerIndexPtr();
  const int* rows = sparse_->matrix.innerIndexPtr();
  for (const Cut& cut : pool_.cuts) {
    const auto indices = pool_.indices(cut);
    for (std::size_t a = 0; a < indices.size(); ++a) {
      for (std::size_t b = 0; b <= a; ++b) {
        const auto [row, column] = std::minmax(placeOf_[indices[a]], placeOf_[indices[b]]);
        const int* found = std::lower_bound(rows + start[column], rows + start[column + 1], row);
        slots_.push_back(static_cast<int>(found - rows));
      }
    }
  }
  sparse_->factor.analyzePattern(sparse_->matrix);
}

bool NormalEquations::factorise(const Vector& weights) {
  if (slots_.empty()) locateProducts();
  SparseMatrix& matrix = sparse_->matrix;
  double* sums = matrix.valuePtr();
  std::fill_n(sums, matrix.nonZeros(), 0.0);
  for (int column = 0; column < matrix.cols(); ++column)
    sums[matrix.outerIndexPtr()[column + 1] - 1] = 1;
  const int* slot = slots_.data();
  for (int c = 0; c < pool_.size(); ++c) {
    const Cut& cut = pool_.cuts[c];
    const double* values = pool_.values(cut);
    for (int a = 0; a < cut.end - cut.begin; ++a) {
      const double scaled = weights[c] * values[a];
      for (int b = 0; b <= a; ++b) sums[*slot++] += scaled * values[b];
    }
  }
  sparse_->factor.factorize(matrix);
  return sparse_->factor.info() == Eigen::Success;
}

void NormalEquations::solve(Vector& values) const {
  Vector ordered(values.size());
  for (Index i = 0; i < values.size(); ++i) ordered[placeOf_[i]] = values[i];
  const Vector solution = sparse_->factor.solve(ordered);
  for (Index i = 0; i < values.size(); ++i) values[i] = solution[placeOf_[i]];
}

}  // namespace convexreg::qp
