#include "model/envelope.hpp"

#include <algorithm>

namespace convexreg {

bool Envelope::pays(const Planes& planes, const Rows& points) {
  constexpr Index fewPlanes = 32;
  constexpr Index fewPoints = 512;
  return points.cols() == 1 && planes.size() > fewPlanes && points.rows() > fewPoints;
}

Envelope::Envelope(const Planes& planes) : planes_(planes) {
  const Vector& intercepts = planes.intercepts;
  const double* slopes = planes.slopes.data();
  std::vector<std::pair<double, int>> bySlope(planes.size());
  for (int k = 0; k < planes.size(); ++k) bySlope[k] = {slopes[k], k};
  std::ranges::sort(bySlope);

  for (const auto& [slope, k] : bySlope) {
    const bool parallel = !lines_.empty() && slope == slopes[lines_.back()];
    if (parallel && intercepts[k] <= intercepts[lines_.back()]) continue;
    double start = -infinity;
    for (; !lines_.empty(); lines_.pop_back(), starts_.pop_back()) {
      start = (intercepts[lines_.back()] - intercepts[k]) / (slope - slopes[lines_.back()]);
      if (start > starts_.back()) break;
    }
    lines_.push_back(k);
    starts_.push_back(start);
  }
}

Index Envelope::placeOf(double x) const {
  Index found = 0;
  for (Index rest = std::ssize(lines_); rest > 1; rest -= rest / 2) {
    found += starts_[found + rest / 2] <= x ? rest / 2 : 0;
  }
  return found;
}

Highest Envelope::highest(const Rows& points) const {
  Highest result{.value = Vector(points.rows()), .plane = Indices(points.rows())};
  const Index last = std::ssize(lines_) - 1;
  Index found = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    const double x = points(i, 0);
    // Points in order stay on one plane for long.
    const double margin = std::min(x - starts_[found], starts_[std::min(found + 1, last)] - x);
    if (!(margin > 0)) found = placeOf(x);
    const auto valueOf = [&](int k) { return planes_.intercepts[k] + planes_.slopes(k, 0) * x; };
    int best = lines_[found];
    double top = valueOf(best);
    // At a kink, rounding decides between the neighbours.
    for (const Index near : {std::max<Index>(found - 1, 0), std::min(found + 1, last)}) {
      const int k = lines_[near];
      const double value = valueOf(k);
      if (value < top || (value == top && k >= best)) continue;
      top = value;
      best = k;
    }
    result.value[i] = top;
    result.plane[i] = best;
  }
  return result;
}

}  // namespace convexreg
