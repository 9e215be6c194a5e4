#pragma once

#include <cstring>

#include "core/types.hpp"

// Vector registers, by the vector extension of GCC and Clang. The hottest loops are short, and
// Eigen's set-up and tails would dominate them.
namespace convexreg::simd {

template <class Scalar>
using Register [[gnu::vector_size(16)]] = Scalar;
using Pair = Register<double>;

template <class Scalar>
EIGEN_ALWAYS_INLINE Register<Scalar> load(const Scalar* from) {
  Register<Scalar> values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

template <class Scalar, class Values>
EIGEN_ALWAYS_INLINE void store(Scalar* to, Values values) {
  std::memcpy(to, &values, sizeof values);
}

template <class Values>
EIGEN_ALWAYS_INLINE Values max(Values a, Values b) {
  return a < b ? b : a;
}

EIGEN_ALWAYS_INLINE double sum(Pair pair) { return pair[0] + pair[1]; }

/// Short vectors are padded with 0 to this length, so that loops over them have no tail.
inline int padded(Index length) { return static_cast<int>(length + length % 2); }

EIGEN_ALWAYS_INLINE double dot(const double* a, const double* b, int evenLength) {
  Pair total{};
#pragma GCC unroll 1
  for (int j = 0; j < evenLength; j += 2) total += load(a + j) * load(b + j);
  return sum(total);
}

EIGEN_ALWAYS_INLINE void addScaled(double* to, double factor, const double* from, int evenLength) {
#pragma GCC unroll 1
  for (int j = 0; j < evenLength; j += 2) store(to + j, load(to + j) + factor * load(from + j));
}

}  // namespace convexreg::simd
