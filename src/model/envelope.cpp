#include "model/envelope.hpp"

#include <algorithm>

namespace convexreg {

Highest highestOnLine(const Planes& lines, const Rows& points) {
  const Vector& intercepts = lines.intercepts;
  const double* slopes = lines.slopes.data();
  std::vector<std::pair<double, int>> bySlope(lines.size());
  for (int k = 0; k < lines.size(); ++k) bySlope[k] = {slopes[k], k};
  std::ranges::sort(bySlope);

  // Each line of the envelope, and where it takes over.
  Indices envelope;
  std::vector<double> starts;
  for (const auto& [slope, k] : bySlope) {
    if (!envelope.empty() && slope == slopes[envelope.back()] &&
        intercepts[k] <= intercepts[envelope.back()])
      continue;
    double start = -infinity;
    for (; !envelope.empty(); envelope.pop_back(), starts.pop_back()) {
      start = (intercepts[envelope.back()] - intercepts[k]) / (slope - slopes[envelope.back()]);
      if (start > starts.back()) break;
    }
    envelope.push_back(k);
    starts.push_back(start);
  }

  Highest result{.value = Vector::Constant(points.rows(), -infinity),
                 .plane = Indices(points.rows())};
  const Index count = std::ssize(envelope);
  for (Index i = 0; i < points.rows(); ++i) {
    const double x = points(i, 0);
    Index found = 0;
    for (Index rest = count; rest > 1; rest -= rest / 2)
      found += starts[found + rest / 2] <= x ? rest / 2 : 0;
    // At a kink, rounding decides between the neighbours.
    for (Index near = std::max<Index>(found - 1, 0); near < std::min(found + 2, count); ++near) {
      const int k = envelope[near];
      const double value = intercepts[k] + slopes[k] * x;
      if (value < result.value[i] || (value == result.value[i] && k > result.plane[i])) continue;
      result.value[i] = value;
      result.plane[i] = k;
    }
  }
  return result;
}

}  // namespace convexreg
