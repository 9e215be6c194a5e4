#include "exact/cutting/whitening.hpp"

#include "base/qr.hpp"
#include "base/simd.hpp"

namespace convexreg::exact {
namespace {

/// Replaces `rows` by R⁻ᵀ·rows, for the leading block of R.
void divideByTransposed(const RowMatrix& factor, RowMatrix& rows) {
  for (Index e = 0; e < rows.rows(); ++e) {
    rows.row(e) /= factor(e, e);
    for (Index later = e + 1; later < rows.rows(); ++later)
      rows.row(later) -= factor(e, later) * rows.row(e);
  }
}

}  // namespace

Whitening::Whitening(const Program& program, const Cells& cells)
    : program_(program),
      cells_(cells),
      heightCount_(program.problem.bounds.homogeneous ? 0 : 1),
      slopes_(cells.size()) {
  for (int k = 0; k < cells.size(); ++k) {
    offsets_.push_back(offsets_.back() + heightCount_ + cells[k].rank);
    slopes_[k].setZero(cells[k].rank, cells.stride());
  }
  const Index covariates = program.problem.covariates.cols();
  heights_.setZero(planeDimension());
  coupling_.setZero(planeDimension(), covariates);
  toCoefficients_.setZero(covariates, covariates);
}

EIGEN_DONT_INLINE RowMatrix Whitening::factorise(int k, const Squares& squares,
                                                 const Clock& clock) const {
  const Problem& problem = program_.problem;
  const Cell& cell = cells_[k];
  const std::span<const int> rows = cells_.rowsOf(k);
  const int inputs = cells_.inputs();
  const Index unknowns = heightCount_ + cell.rank;
  const Index covariates = coupling_.cols();
  const bool ridged = program_.ridgeTerms[k] > 0 && !problem.ridge.isZero(0);
  TriangularFactor factor(unknowns + covariates + 1, std::ssize(rows) + (ridged ? inputs : 0));
  const double* centre = cells_.centre(k);
  for (Index r = 0; r < std::ssize(rows) && !clock.expiredAt(r); ++r) {
    const int i = rows[r];
    const double scale = std::sqrt(squares.weights[i]);
    const double* position = problem.x.row(i).data();
    const auto offset = [&](int j) { return position[j] - heightCount_ * centre[j]; };
    auto row = factor.nextRow();
    row[0] = scale;
    for (int e = 0; e < cell.rank; ++e) {
      double along = cell.rank == inputs ? offset(e) : 0;
      for (int j = 0; j < inputs && cell.rank < inputs; ++j) along += cell.pinned(e, j) * offset(j);
      row[heightCount_ + e] = scale * along;
    }
    for (Index c = 0; c < covariates; ++c) row[unknowns + c] = scale * squares.covariates(i, c);
    row[unknowns + covariates] = scale * squares.targets[i];
  }
  // A ridge acts as one more row per input.
  for (int j = 0; j < inputs && ridged && cell.rank > 0; ++j) {
    const double scale = std::sqrt(program_.ridgeTerms[k] * problem.ridge[j]);
    auto row = factor.nextRow();
    row.setZero();
    for (int e = 0; e < cell.rank; ++e) {
      row[heightCount_ + e] = scale * (cell.rank < inputs ? cell.pinned(e, j) : e == j ? 1 : 0);
    }
  }
  return factor.finish();
}

void Whitening::adopt(int k, const RowMatrix& factor, const PinnedPlanes& planes,
                      qp::CutPool& pool) {
  const Cell& cell = cells_[k];
  const int stride = cells_.stride();
  const Index count = heightCount_ + cell.rank;
  // Each unknown as a plane: its height at the centre, and then its slope.
  RowMatrix unknowns = RowMatrix::Zero(count, 1 + stride);
  Vector present(count);
  if (heightCount_ > 0) {
    unknowns(0, 0) = 1;
    present[0] = planes.heights[k];
  }
  for (int e = 0; e < cell.rank; ++e) {
    double* slope = &unknowns(heightCount_ + e, 1);
    if (cell.rank < cells_.inputs()) {
      std::copy_n(cell.pinned.row(e).data(), stride, slope);
    } else {
      slope[e] = 1;
    }
    if (heightCount_ == 0) unknowns(e, 0) = simd::dot(slope, cells_.centre(k), stride);
    present[heightCount_ + e] = simd::dot(slope, planes.slopes.row(k).data(), stride);
  }
  divideByTransposed(factor, unknowns);
  slopes_[k] = unknowns.bottomRightCorner(cell.rank, stride);
  for (Index e = 0; e < count; ++e) {
    const Index at = offsets_[k] + e;
    heights_[at] = unknowns(e, 0);
    coupling_.row(at) = factor.row(e).segment(count, coupling_.cols());
    pool.point[at] = factor.row(e).head(count).dot(present);
    pool.target[at] = factor(e, factor.cols() - 1);
  }
}

void Whitening::weighCovariates(const Squares& squares, const std::vector<RowMatrix>& factors,
                                const Vector& coefficients, qp::CutPool& pool) {
  const Index count = coefficients.size();
  TriangularFactor joined(count + 1, program_.problem.rows());
  // What no cell's own plane can explain.
  for (const RowMatrix& factor : factors) {
    for (const auto row : factor.bottomRightCorner(count + 1, count + 1).rowwise()) {
      if (!row.isZero(0)) joined.nextRow() = row;
    }
  }
  for (Index c = 0; c < count; ++c) {
    auto row = joined.nextRow();
    row.setZero();
    row[c] = std::sqrt(squares.anchorWeight);
    row[count] = row[c] * squares.anchor[c];
  }
  const RowMatrix factor = joined.finish();
  toCoefficients_.setIdentity();
  divideByTransposed(factor, toCoefficients_);
  pool.point.head(planeDimension()) += coupling_.lazyProduct(coefficients);
  pool.point.tail(count) = factor.topLeftCorner(count, count).lazyProduct(coefficients);
  pool.target.tail(count) = factor.col(count).head(count);
}

bool Whitening::weigh(const Squares& squares, qp::CutPool& pool, const Clock& clock) {
  std::vector<RowMatrix> factors(cells_.size());
  for (int k = 0; k < cells_.size(); ++k) factors[k] = factorise(k, squares, clock);
  if (clock.expired()) return false;
  const PinnedPlanes planes = planesOf(pool.point);
  const Vector coefficients = coefficientsOf(pool.point);
  for (int k = 0; k < cells_.size(); ++k) adopt(k, factors[k], planes, pool);
  if (coefficients.size() > 0) weighCovariates(squares, factors, coefficients, pool);

  const bool same = weights_.size() > 0 && weights_ == squares.weights &&
                    covariates_ == squares.covariates && anchorWeight_ == squares.anchorWeight;
  anchorWeight_ = squares.anchorWeight;
  weights_ = squares.weights;
  covariates_ = squares.covariates;
  return !same;
}

Vector Whitening::coefficientsOf(const Vector& point) const {
  return toCoefficients_.transpose().lazyProduct(point.tail(toCoefficients_.rows()));
}

PinnedPlanes Whitening::planesOf(const Vector& point) const {
  if (coupling_.cols() == 0) return unwhiten(point);
  return unwhiten(point.head(planeDimension()) - coupling_.lazyProduct(coefficientsOf(point)));
}

PinnedPlanes Whitening::unwhiten(const Vector& coordinates) const {
  PinnedPlanes planes{Vector::Zero(cells_.size()), RowMatrix::Zero(cells_.size(), cells_.stride())};
  for (int k = 0; k < cells_.size(); ++k) {
    for (int at = offsets_[k]; at < offsets_[k + 1]; ++at)
      planes.heights[k] += heights_[at] * coordinates[at];
    for (Index e = 0; e < slopes_[k].rows(); ++e) {
      simd::addScaled(planes.slopes.row(k).data(), coordinates[offsets_[k] + heightCount_ + e],
                      slopes_[k].row(e).data(), cells_.stride());
    }
  }
  return planes;
}

PinnedPlanes Whitening::responseTo(const PinnedPlanes& loads) const {
  std::vector<qp::Nonzero> form;
  for (int k = 0; k < cells_.size(); ++k)
    appendForm(k, loads.heights[k], loads.slopes.row(k).data(), form);
  Vector coordinates(planeDimension());
  for (const auto [index, value] : form) coordinates[index] = value;
  return unwhiten(coordinates);
}

void Whitening::appendForm(int k, double heightFactor, const double* direction,
                           std::vector<qp::Nonzero>& form) const {
  int at = offsets_[k];
  if (heightCount_ > 0) form.push_back({at, heightFactor * heights_[at]});
  at += heightCount_;
  for (const double* slope = slopes_[k].data(); at < offsets_[k + 1];
       ++at, slope += cells_.stride()) {
    form.push_back(
        {at, heightFactor * heights_[at] + simd::dot(slope, direction, cells_.stride())});
  }
}

void Whitening::appendCovariates(std::vector<qp::Nonzero>& form) const {
  if (coupling_.cols() == 0) return;
  Vector onCoefficients = Vector::Zero(coupling_.cols());
  for (const auto [index, value] : form) onCoefficients -= value * coupling_.row(index).transpose();
  for (int c = 0; c < coupling_.cols(); ++c) {
    form.push_back({planeDimension() + c, toCoefficients_.row(c).dot(onCoefficients)});
  }
}

}  // namespace convexreg::exact
