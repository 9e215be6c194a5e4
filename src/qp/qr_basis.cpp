#include "qp/qr_basis.hpp"

#include "qp/tolerances.hpp"

namespace convexreg::qp {

/// Longer vectors are subtracted one at a time, and shorter ones all together in registers.
constexpr int longVector = 32;

double QrBasis::decompose(const double* normal, const Indices& /*ids*/, const Factor& factor,
                          Workspace& work) const {
  const int size = factor.size();
  double* residual = work.residual.data();
  double* coordinates = work.coordinates.data();
  double* shares = work.combination.data();
  for (int i = 0; i < size; ++i) shares[i] = coordinates[i] = simd::dot(vector(i), normal, stride_);

  double curvature = 0;
  if (size < rank_) {
    const auto subtractShares = [&](const double* from) {
      if (stride_ > longVector) {
        std::copy_n(from, from == residual ? 0 : stride_, residual);
        for (int i = 0; i < size; ++i) simd::addScaled(residual, -shares[i], vector(i), stride_);
        return simd::dot(residual, residual, stride_);
      }
      for (int j = 0; j < stride_; j += 2) {
        simd::Pair rest = simd::load(from + j);
        for (int i = 0; i < size; ++i) rest -= shares[i] * simd::load(vector(i) + j);
        simd::store(residual + j, rest);
      }
      return simd::dot(residual, residual, stride_);
    };
    const double squaredLength = simd::dot(normal, normal, stride_);
    curvature = subtractShares(normal);
    // Cancellation magnifies what Q has lost in orthogonality, and over many updates that would
    // grow without end. A second pass is always enough.
    if (curvature < 0.5 * squaredLength) {
      for (int i = 0; i < size; ++i)
        coordinates[i] += shares[i] = simd::dot(vector(i), residual, stride_);
      curvature = subtractShares(residual);
      std::copy_n(coordinates, size, shares);
    }
    if (curvature <= tolerance::qrDependence * squaredLength) curvature = 0;
  }
  factor.solve(shares);
  return curvature;
}

void QrBasis::append(const Workspace& work, double length) {
  const double inverse = 1 / length;
  for (int j = 0; j < stride_; ++j) vectors_.push_back(inverse * work.residual[j]);
}

void QrBasis::remove(int at, int size, const Workspace& work) {
  for (int i = at; i < size; ++i) {
    const auto [cosine, sine] = work.rotations[i];
    double* upper = &vectors_[static_cast<std::size_t>(i) * stride_];
    double* lower = upper + stride_;
    for (int j = 0; j < stride_; j += 2) {
      const simd::Pair a = simd::load(upper + j);
      const simd::Pair b = simd::load(lower + j);
      simd::store(upper + j, cosine * a + sine * b);
      simd::store(lower + j, cosine * b - sine * a);
    }
  }
  vectors_.resize(static_cast<std::size_t>(size) * stride_);
}

void QrBasis::addCombination(const Indices& ids, const Workspace& work, double* point) const {
  for (int i = 0; i < std::ssize(ids); ++i)
    simd::addScaled(point, work.coordinates[i], vector(i), stride_);
}

}  // namespace convexreg::qp
