#pragma once

#include "core/types.hpp"

// Loops over short vectors, two numbers at a time. Padding lengths to even numbers spares the
// set-up and tails that dominate Eigen's own loops at these sizes.
namespace convexreg::qp {

using Pair = Eigen::Array2d;

inline int padded(Index length) { return static_cast<int>(length + length % 2); }
EIGEN_ALWAYS_INLINE Pair pairAt(const double* at) { return Eigen::Map<const Pair>(at); }
EIGEN_ALWAYS_INLINE void store(double* at, const Pair& pair) { Eigen::Map<Pair>{at} = pair; }

EIGEN_ALWAYS_INLINE double dot(const double* a, const double* b, int evenLength) {
  Pair sum = Pair::Zero();
  for (int j = 0; j < evenLength; j += 2) sum += pairAt(a + j) * pairAt(b + j);
  return sum[0] + sum[1];
}

EIGEN_ALWAYS_INLINE void addScaled(double* to, double factor, const double* from, int evenLength) {
  for (int j = 0; j < evenLength; j += 2) store(to + j, pairAt(to + j) + factor * pairAt(from + j));
}

}  // namespace convexreg::qp
