#include "qp/block.hpp"

#include <algorithm>
#include <bit>

#include "qp/tolerances.hpp"

namespace convexreg::qp {

void Block::start(const double* duals) {
  Numbers unused{};
  for (int i = 0; i < size_; ++i) row(i)[i] = 1 + tolerance::blockDamping;
  for (int i = 0; i < size_; ++i) {
    if (duals[i] > 0) pivot(i, unused);
  }
}

void Block::pivot(int p, Numbers& solution) {
  double* pivotRow = row(p);
  const double sign = isPivoted(p) ? -1 : 1;
  const double inverse =
      1 / (sign > 0 ? std::max(pivotRow[p], tolerance::blockDamping) : pivotRow[p]);
  const double step = solution[p] * inverse;
  for (int i = 0; i < size_; ++i) {
    if (i == p) continue;
    const double factor = pivotRow[i] * inverse;
    solution[i] -= pivotRow[i] * step;
    simd::addScaled(row(i), -factor, pivotRow, simd::padded(size_));
    row(i)[p] = sign * factor;
  }
  for (int i = 0; i < size_; ++i) pivotRow[i] *= sign * inverse;
  pivotRow[p] = -inverse;
  solution[p] = sign * step;
  pivoted_ ^= 1U << p;
}

void Block::solve(const double* duals, const Numbers& violations, Numbers& solution) {
  const int stride = simd::padded(size_);
  for (int j = 0; j < stride; j += 2) {
    simd::Pair sum{};
    for (std::uint32_t rest = pivoted_; rest != 0; rest &= rest - 1) {
      const int i = std::countr_zero(rest);
      sum -= violations[i] * simd::load(tableau_ + static_cast<Index>(i) * stride + j);
    }
    simd::store(&solution[j], sum);
  }
  // The commonest end: no cut is on the wrong side of 0.
  double wrongest = 0;
  for (int i = 0; i < size_; ++i) {
    const double sign = std::array{1.0, -1.0}[(pivoted_ >> i) & 1U];
    solution[i] += std::array{violations[i], duals[i]}[(pivoted_ >> i) & 1U];
    wrongest = simd::max(wrongest, sign * solution[i]);
  }
  // Murty's rule: always the first cut that is wrong. Only rounding could make it cycle.
  for (int i = 0, pivots = 0; wrongest > 0 && i < size_ && pivots < largest * size_; ++i) {
    if (isPivoted(i) ? solution[i] >= 0 : solution[i] <= 0) continue;
    pivot(i, solution);
    ++pivots;
    i = -1;
  }
  for (int i = 0; i < size_; ++i)
    solution[i] = simd::max(solution[i], 0.0) * ((pivoted_ >> i) & 1U);
}

}  // namespace convexreg::qp
