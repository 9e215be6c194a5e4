#include "exact/resolution.hpp"

#include <algorithm>

#include "exact/tolerances.hpp"

namespace convexreg::exact {

double typicalSize(const Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>& values) {
  constexpr Index sampled = 128;
  std::vector<double> sizes;
  sizes.reserve(sampled);
  for (Index i = 0; i < values.size(); i += 1 + values.size() / sampled) {
    if (values[i] != 0) sizes.push_back(std::abs(values[i]));
  }
  if (sizes.empty()) return 1;
  const auto middle = sizes.begin() + (std::ssize(sizes) - 1) / 2;
  std::nth_element(sizes.begin(), middle, sizes.end());
  return *middle;
}

Resolution::Resolution(const Problem& problem)
    : typical_(problem.inputs()),
      magnitude_(problem.inputs()),
      outputOffset_(std::abs(problem.outputOrigin)) {
  for (Index j = 0; j < problem.inputs(); ++j) {
    typical_[j] = typicalSize(problem.x.col(j));
    magnitude_[j] = typical_[j] + std::abs(problem.origin[j]);
    coarseness_ = std::max(coarseness_, magnitude_[j] / typical_[j]);
  }
  perTypical_ = typical_.cwiseInverse();
}

double Resolution::blur(double size, double share) const {
  return share * size + std::min(share * coarseness_, std::max(share, tolerance::coarsestPosition));
}

Vector Resolution::roundingsOf(const Planes& planes) const {
  Vector sizes = planes.intercepts.array().abs() + outputOffset_;
  for (Index j = 0; j < typical_.size(); ++j)
    sizes += magnitude_[j] * planes.slopes.col(j).cwiseAbs();
  sizes *= tolerance::rounding;
  return sizes;
}

}  // namespace convexreg::exact
