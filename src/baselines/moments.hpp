#pragma once

#include <span>

#include "problem/problem.hpp"

namespace convexreg {

/// Least squares by running sums. A set of rows is summed up as Σ w·z·zᵀ, with z = (1, x, y) less
/// an origin row, so that sets are joined and parted by adding and subtracting their sums.
class Moments {
 public:
  /// The problem must outlive it.
  explicit Moments(const Problem& problem);

  /// How many numbers one set's sums take.
  Index size() const { return width_ * width_; }
  /// The heaviest row. Sums about it stay accurate in a narrow cell, and with wild weights.
  int originOf(std::span<const int> rows) const;
  void add(std::span<const int> rows, int origin, double* sums);

  /// Asks for the least-squares plane of a set, to be written to `planes` by the next `solve`.
  void request(const double* sums, int origin, Planes& planes, Index plane);
  void solve();
  /// Writes at once the least-squares plane of a set, among those whose slopes lie in `limits`.
  void solveWithin(const Box& limits, const double* sums, int origin, Planes& planes,
                   Index plane) const;

  /// So many rows are summed at a time, from the cache.
  static constexpr Index run = 64;
  /// One small factorisation waits on its own divisions, so several run side by side.
  static constexpr int batch = 4;
  using Lanes = Eigen::Array<double, batch, 1>;

 private:
  struct Request {
    int origin = 0;
    Planes* planes = nullptr;
    Index plane = 0;
  };

  const Problem& problem_;
  Index inputs_;
  /// Of z, padded with zeros to whole blocks.
  Index width_;
  Vector rootWeights_;
  RowMatrix gathered_;
  /// The lower triangles of the waiting systems, row by row.
  std::vector<Lanes> systems_;
  std::vector<Lanes> scratch_;
  std::vector<Request> waiting_;
};

}  // namespace convexreg
