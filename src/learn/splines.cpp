#include "learn/splines.hpp"

#include <algorithm>

namespace convexreg {

std::vector<double> knotsAmong(Vector values, int count) {
  std::sort(values.begin(), values.end());
  const Index distinct = std::unique(values.begin(), values.end()) - values.begin();
  if (distinct < 3) return {};
  const auto last = static_cast<double>(distinct - 1);
  std::vector<double> places;
  for (int k = 0; k < count; ++k) {
    const double share = k / (count - 1.0);
    const auto below = std::min(static_cast<Index>(share * last), distinct - 2);
    const double byRank =
        std::lerp(values[below], values[below + 1], share * last - static_cast<double>(below));
    places.push_back(std::lerp(byRank, std::lerp(values[0], values[distinct - 1], share), 0.25));
  }
  return places;
}

Splines::Splines(const Problem& problem, int knots, Pooling pooling)
    : Learner(problem.loss), inputs_(problem.inputs()) {
  const Box& slope = problem.bounds.slope;
  std::vector<std::vector<Contrast>> trends(inputs_);
  std::vector<std::vector<Contrast>> levels(inputs_);
  std::vector<std::vector<Contrast>> changes(inputs_);
  for (Index j = 0; j < inputs_; ++j) {
    trends[j].push_back({{{addParameter(0, {slope.lower[j], slope.upper[j]}), 1}}});
  }
  addParameter(0);
  for (Index j = 0; j < inputs_; ++j) {
    const std::vector<double> places = knotsAmong(problem.x.col(j), knots);
    const Index count = std::ssize(places);
    if (count == 0) continue;
    Contrast& level = levels[j].emplace_back();
    double previousGap = 0;
    for (Index k = 0; k < count; ++k) {
      const Index before = std::max<Index>(k - 1, 0);
      const Index after = std::min(k + 1, count - 1);
      const double gap = (places[after] - places[before]) / static_cast<double>(after - before);
      // The line's slope is the one that a limit binds, or else the slope in the middle.
      const bool leftward = slope.upper[j] == 0 || (slope.lower[j] != 0 && places[k] < 0);
      const double width = (pooling == Pooling::Sparse ? 0.25 : 0.45) * gap;
      knots_.push_back({j, places[k], width, leftward ? -1.0 : 1.0});
      const Index p = addParameter(0, {.low = 0});
      // An end knot stands for all curvature beyond the data too.
      const double span = gap * (k == 0 || k == count - 1 ? 1.25 : 1);
      if (pooling == Pooling::Sparse) {
        changes[j].push_back({{{p, 1}}});
      } else if (k > 0) {
        const double step = std::sqrt(places[k] - places[k - 1]);
        changes[j].push_back({{{p, 1 / (span * step)}, {p - 1, -1 / (previousGap * step)}}});
      }
      level.entries.push_back({p, 1});
      previousGap = span;
    }
  }
  prior_.add(std::move(trends), pooling, 1);
  if (pooling != Pooling::Sparse) prior_.add(std::move(levels), pooling, 1);
  prior_.add(std::move(changes), pooling, 0.1);
}

std::optional<ConvexFunction> Splines::function() const {
  const Planes line{parameters_.head(inputs_).transpose(), parameters_.segment(inputs_, 1)};
  ConvexFunction function{.terms = {{line}}};
  Index p = inputs_ + 1;
  for (const auto& [input, place, width, side] : knots_) {
    const double size = parameters_[p++];
    if (size * width < 1e-12) continue;
    Planes planes{.slopes = RowMatrix::Zero(2, inputs_), .intercepts = Vector::Zero(2)};
    planes.slopes(1, input) = side * size;
    planes.intercepts[1] = -side * size * place;
    function.terms.push_back({std::move(planes), size * width});
  }
  return function;
}

Lanes Splines::evaluate(const float* parameters, const Block& x, Block& jacobian, bool) const {
  jacobian.leftCols(x.cols()) = x;
  Index p = x.cols();
  Lanes unused;
  for (const auto& [input, place, width, side] : knots_) {
    const Lanes along =
        (x.col(input) - static_cast<float>(place)) * static_cast<float>(side / width);
    jacobian.col(p++) = static_cast<float>(width) * softplus(along, unused);
  }
  return combine(parameters, jacobian, size());
}

}  // namespace convexreg
