#pragma once

#include <bit>

#include "problem/problem.hpp"

namespace convexreg::exact {

/// The median size of the values that are not 0, from a sample of them; 1 if there are none.
double typicalSize(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& values);

/// How finely a problem's positions are known. One far row changes nothing of it for the others.
class Resolution {
 public:
  explicit Resolution(const Problem& problem);

  /// Each input's typical size.
  const Vector& typical() const { return typical_; }
  /// A position's largest coordinate, in typical sizes.
  double sizeOf(const double* position) const {
    // As integers, which order alike, the maximum needs no branch.
    std::int64_t size = 0;
    for (Index j = 0; j < typical_.size(); ++j) {
      size = std::max(size, std::bit_cast<std::int64_t>(std::abs(position[j]) * perTypical_[j]));
    }
    return std::bit_cast<double>(size);
  }
  /// In typical sizes, how far off a position of that size is, if its numbers are good to `share`.
  double blur(double size, double share) const;
  /// The error of each plane's values near the rows, once it is in the caller's units.
  Vector roundingsOf(const Planes& planes) const;

 private:
  Vector typical_;
  Vector perTypical_;
  /// Each input's typical size in the caller's units, offset and all, and that of y's offset.
  Vector magnitude_;
  double outputOffset_;
  /// The largest offset, in typical sizes.
  double coarseness_ = 1;
};

}  // namespace convexreg::exact
