#pragma once

#include <array>
#include <cstring>
#include <utility>

#include "convexreg/types.hpp"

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

template <class Values>
EIGEN_ALWAYS_INLINE Values min(Values a, Values b) {
  return b < a ? b : a;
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

/// Calls `loop` with a function that gives dot(fixed, other). At the commonest lengths that
/// function is unrolled, and keeps `fixed` in registers.
template <class Loop>
EIGEN_ALWAYS_INLINE void withDot(const double* fixed, int evenLength, Loop loop) {
  const auto unrolled = [&]<std::size_t... pair>(std::index_sequence<pair...>) {
    const std::array held{load(fixed + 2 * pair)...};
    loop([&](const double* other) { return sum((... + (held[pair] * load(other + 2 * pair)))); });
  };
  if (evenLength == 2) return unrolled(std::make_index_sequence<1>());
  if (evenLength == 4) return unrolled(std::make_index_sequence<2>());
  if (evenLength == 8) return unrolled(std::make_index_sequence<4>());
  loop([&](const double* other) { return dot(fixed, other, evenLength); });
}

EIGEN_ALWAYS_INLINE void addScaled(double* to, double factor, const double* from, int evenLength) {
#pragma GCC unroll 1
  for (int j = 0; j < evenLength; j += 2) store(to + j, load(to + j) + factor * load(from + j));
}

}  // namespace convexreg::simd
