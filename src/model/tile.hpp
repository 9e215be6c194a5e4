#pragma once

#include "core/types.hpp"

namespace convexreg {

/// The evaluation kernel: a few points side by side, so that their values on a plane stay in
/// vector registers while the planes stream past. All evaluation of planes is built on it.
template <class Scalar>
class Tile {
 public:
  static constexpr int width = 64 / sizeof(Scalar);
  using Lanes = Eigen::Array<Scalar, width, 1>;

  explicit Tile(Index inputs) : coordinates_(width, inputs) {}

  /// Takes the points from `first` on, and returns how many there are. The last fills spare lanes.
  int load(const Rows& points, Index first) {
    const int count = static_cast<int>(std::min<Index>(width, points.rows() - first));
    for (int lane = 0; lane < width; ++lane) {
      const double* point =
          points.data() + (first + std::min(lane, count - 1)) * points.outerStride();
      for (Index j = 0; j < points.cols(); ++j)
        coordinates_(lane, j) = static_cast<Scalar>(point[j]);
    }
    return count;
  }

  /// Calls visit(k, values) for the planes from `begin` to `end`, whose slopes are row-major.
  template <class Visit>
  EIGEN_ALWAYS_INLINE void forEachPlane(const Scalar* slopes, const Scalar* intercepts, Index begin,
                                        Index end, Visit visit) const {
    const Index inputs = coordinates_.cols();
    // Two planes share each load of a coordinate. An odd one out is paired with itself.
    for (Index k = begin; k < end; k += 2) {
      const Index next = std::min(k + 1, end - 1);
      const Scalar* firstSlope = slopes + k * inputs;
      const Scalar* secondSlope = slopes + next * inputs;
      Lanes first = Lanes::Constant(intercepts[k]);
      Lanes second = Lanes::Constant(intercepts[next]);
      for (Index j = 0; j < inputs; ++j) {
        const Lanes coordinate = coordinates_.col(j);
        first += firstSlope[j] * coordinate;
        second += secondSlope[j] * coordinate;
      }
      visit(k, first);
      if (next != k) visit(next, second);
    }
  }

  Lanes maximum(const Scalar* slopes, const Scalar* intercepts, Index begin, Index end) const {
    Lanes top = Lanes::Constant(-std::numeric_limits<Scalar>::infinity());
    forEachPlane(slopes, intercepts, begin, end,
                 [&](Index, const Lanes& values) { top = top.max(values); });
    return top;
  }

 private:
  Eigen::Array<Scalar, width, Eigen::Dynamic> coordinates_;
};

}  // namespace convexreg
