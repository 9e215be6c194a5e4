#pragma once

#include <array>
#include <cstdint>

#include "base/simd.hpp"

namespace convexreg::qp {

/// Finds the best duals of a few cuts together, by principal pivoting on their Gram matrix. Taken
/// one at a time, nearly parallel cuts would trade their load for thousands of sweeps.
class Block {
 public:
  static constexpr int largest = 16;
  using Numbers = std::array<double, largest>;

  /// The cuts from `first` on. The tableau takes `size` rows of even length, and is the caller's.
  Block(int first, int size, double* tableau) : first_(first), size_(size), tableau_(tableau) {}

  int first() const { return first_; }
  int size() const { return size_; }
  double* row(int i) const { return tableau_ + static_cast<Index>(i) * simd::padded(size_); }

  /// Call this once the tableau holds the Gram matrix, but for its diagonal.
  void start(const double* duals);
  /// Finds the duals under which no cut is violated, and each with a positive one is tight.
  void solve(const double* duals, const Numbers& violations, Numbers& solution);

 private:
  bool isPivoted(int i) const { return ((pivoted_ >> i) & 1U) != 0; }
  /// `solution` holds a pivoted cut's dual, and what is left of any other's violation.
  void pivot(int p, Numbers& solution);

  int first_;
  int size_;
  double* tableau_;
  /// The cuts with positive duals. While they stay the same, a solve is one product.
  std::uint32_t pivoted_ = 0;
};

}  // namespace convexreg::qp
