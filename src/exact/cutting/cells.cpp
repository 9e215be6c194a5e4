#include "exact/cutting/cells.hpp"

#include <algorithm>

#include "base/qr.hpp"
#include "base/simd.hpp"
#include "exact/cutting/hull.hpp"
#include "exact/tolerances.hpp"

namespace convexreg::exact {
namespace {

constexpr std::size_t rowsForAnchor = 64;

RowMatrix padRows(const RowMatrix& rows) {
  RowMatrix wider = RowMatrix::Zero(rows.rows(), simd::padded(rows.cols()));
  wider.leftCols(rows.cols()) = rows;
  return wider;
}

}  // namespace

Cells::Cells(const Program& program, const Clock& clock)
    : problem_(program.problem),
      samePosition_(program.samePosition),
      partition_(Partition::byLabel(program.cellOf)),
      cells_(partition_.size()),
      centres_(RowMatrix::Zero(partition_.size(), simd::padded(problem_.inputs()))) {
  compliance_.setZero(stride());
  if ((problem_.ridge.array() > 0).all())
    compliance_.head(inputs()) = problem_.ridge.cwiseInverse();
  for (int k = 0; k < size(); ++k) {
    placeCentre(k);
    splitSlope(k, program.ridgeTerms[k], program.resolution, clock);
  }
  gatherPoints();
}

void Cells::placeCentre(int k) {
  const std::span<const int> rows = partition_[k];
  const RowMatrix& x = problem_.x;
  double weight = 0;
  double* centre = centres_.row(k).data();
  // Summing differences leaves the centre of equal rows exact.
  for (const int i : rows) {
    weight += problem_.weights[i];
    for (int j = 0; j < inputs(); ++j) centre[j] += problem_.weights[i] * (x(i, j) - x(rows[0], j));
  }
  for (int j = 0; j < inputs(); ++j)
    centre[j] = x(rows[0], j) + (weight > 0 ? centre[j] / weight : 0);
}

void Cells::splitSlope(int k, double ridgeTerms, const Resolution& resolution, const Clock& clock) {
  const std::span<const int> rows = partition_[k];
  const bool homogeneous = problem_.bounds.homogeneous;
  const Index ridged = ridgeTerms > 0 ? (problem_.ridge.array() > 0).count() : 0;
  const Index most = std::min<Index>(std::ssize(rows) - (homogeneous ? 0 : 1) + ridged, inputs());
  Cell& cell = cells_[k];
  if (ridged == inputs()) {
    cell.rank = inputs();
    const auto atCentre = [&](int i) { return problem_.x.row(i) == problem_.x.row(rows[0]); };
    cell.softSlope =
        ridged > 0 && !homogeneous && size() > 1 && std::ranges::all_of(rows, atCentre);
    return;
  }
  if (most == 0) return;

  // Without weights: the lightest row still has a fitted value to pin. Each is scaled to its own
  // rounding, and measured from a small one, so that a far row hides none of the others.
  const auto sizeOf = [&](int i) { return resolution.sizeOf(problem_.x.row(i).data()); };
  const int nearest =
      std::ranges::min(rows.first(std::min(rows.size(), rowsForAnchor)), {}, sizeOf);
  const Vector anchor = problem_.x.row(nearest) * (homogeneous ? 0 : 1);
  const Vector perTypical = resolution.typical().cwiseInverse();
  const double extent = std::sqrt(static_cast<double>(rows.size()));
  TriangularFactor factor(inputs(), std::ssize(rows) + ridged);
  for (Index r = 0; r < std::ssize(rows); ++r) {
    if (r % 32 == 31) {
      if (factor.leastDiagonal() > extent * tolerance::thinDirection) cell.rank = inputs();
      if (cell.rank == inputs() || clock.expired()) return;
    }
    const double size = sizeOf(rows[r]);
    const double scale = homogeneous && size > 0 ? 1 / size : 1 / (1 + size);
    auto row = factor.nextRow();
    for (int j = 0; j < inputs(); ++j)
      row[j] = scale * perTypical[j] * (problem_.x(rows[r], j) - anchor[j]);
  }
  for (int j = 0; j < inputs() && ridged > 0; ++j) {
    if (problem_.ridge[j] > 0) factor.nextRow() = Vector::Unit(inputs(), j);
  }
  const RowMatrix spanned = factor.finish();
  const double flat = extent * resolution.blur(0, samePosition_);
  cell.rank = inputs();
  if (most == inputs() && spanned.diagonal().minCoeff() > extent * tolerance::thinDirection) return;

  const RowMatrix basis = spanOf(spanned, most, flat).basis;
  cell.rank = static_cast<int>(basis.rows());
  if (cell.rank == 0 || cell.rank == inputs()) return;
  const RowMatrix pinned = spanOf(basis * resolution.typical().asDiagonal(), cell.rank, 0).basis;
  cell.pinned = padRows(pinned);
  cell.free = padRows(complementOf(pinned));
}

void Cells::gatherPoints() {
  for (int k = 0; k < size(); ++k) {
    cells_[k].firstPoint = static_cast<int>(rowOfPoint_.size());
    // A single plane has no other to stay above.
    const bool onePoint = cells_[k].isSite() || size() == 1;
    appendOutline(problem_.x, onePoint ? partition_[k].first(1) : partition_[k], rowOfPoint_);
    cells_[k].endPoint = static_cast<int>(rowOfPoint_.size());
    cellOfPoint_.resize(rowOfPoint_.size(), k);
  }
  points_ = padRows(problem_.x(rowOfPoint_, Eigen::placeholders::all));
  squaredNorms_ = points_.rowwise().squaredNorm();
}

EIGEN_DONT_INLINE Vector Cells::valuesOf(const PinnedPlanes& planes) const {
  Vector values(problem_.rows());
  for (Index i = 0; i < values.size(); ++i) {
    const int k = partition_.groupOf()[i];
    const double* slope = planes.slopes.row(k).data();
    const double* position = problem_.x.row(i).data();
    const double* from = centre(k);
    double value = planes.heights[k];
    for (int j = 0, end = inputs(); j < end; ++j) value += slope[j] * (position[j] - from[j]);
    values[i] = value;
  }
  return values;
}

}  // namespace convexreg::exact
