#pragma once

#include <algorithm>
#include <array>

#include "core/simd.hpp"
#include "qp/cut_pool.hpp"

namespace convexreg::qp {

/// A pool's normals, packed for sweeping in chunks of two entries. With `Adjacent`, a chunk covers
/// two neighbouring coordinates, which suits normals made of dense blocks.
template <bool Adjacent>
class PackedCuts {
 public:
  explicit PackedCuts(const CutPool& pool) : spare_(simd::padded(pool.dimension())) {
    // Like cuts go together, so that branches are predictable.
    std::vector<std::pair<int, int>> keyed;
    for (int c = 0; c < pool.size(); ++c) {
      const Cut& cut = pool.cuts[c];
      const int chunks = (cut.end - cut.begin + 1) / 2;
      keyed.emplace_back(cut.dual > 0 ? chunks : -chunks, c);
    }
    std::ranges::sort(keyed);
    for (const auto& key : keyed) pack(pool, key.second);
  }

  /// Vectors need this length, as chunks are padded.
  int dimension() const { return spare_ + 1; }
  /// The place in the pool of packed cut r.
  int cutOf(int r) const { return order_[r]; }

  EIGEN_ALWAYS_INLINE double dot(int r, const double* vector) const {
    simd::Pair sum{};
#pragma GCC unroll 1
    for (int e = start_[r], end = start_[r + 1]; e < end; ++e)
      sum += values_[e] * gather(vector, places_[e]);
    return simd::sum(sum);
  }

  EIGEN_ALWAYS_INLINE void subtract(int r, double factor, double* vector) const {
    const Place* places = places_.data();
    const simd::Pair* values = values_.data();
#pragma GCC unroll 1
    for (int e = start_[r], end = start_[r + 1]; e < end; ++e) {
      const Place place = places[e];
      const simd::Pair moved = gather(vector, place) - factor * values[e];
      if constexpr (Adjacent) {
        simd::store(vector + place[0], moved);
      } else {
        vector[place[0]] = moved[0];
        vector[place[1]] = moved[1];
      }
    }
  }

 private:
  using Place = std::array<int, Adjacent ? 1 : 2>;

  EIGEN_ALWAYS_INLINE static simd::Pair gather(const double* vector, const Place& place) {
    if constexpr (Adjacent) return simd::load(vector + place[0]);
    return simd::Pair{vector[place.front()], vector[place.back()]};
  }

  void pack(const CutPool& pool, int c) {
    const auto indices = pool.indices(pool.cuts[c]);
    const double* values = pool.values(pool.cuts[c]);
    for (std::size_t e = 0; e < indices.size(); ++e) {
      const bool paired = e + 1 < indices.size() && (!Adjacent || indices[e + 1] == indices[e] + 1);
      values_.push_back(simd::Pair{values[e], paired ? values[e + 1] : 0});
      if constexpr (Adjacent) {
        places_.push_back({indices[e]});
      } else {
        places_.push_back({indices[e], paired ? indices[e + 1] : spare_});
      }
      if (paired) ++e;
    }
    start_.push_back(static_cast<int>(places_.size()));
    order_.push_back(c);
  }

  /// A coordinate beyond the pool's own.
  int spare_;
  Indices order_;
  Indices start_{0};
  std::vector<Place> places_;
  std::vector<simd::Pair> values_;
};

}  // namespace convexreg::qp
