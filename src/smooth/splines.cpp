#include "smooth/splines.hpp"

#include "smooth/dictionary.hpp"
#include "smooth/knots.hpp"
#include "smooth/limits.hpp"

namespace convexreg {

Splines::Splines(const Problem& problem, int knots, Pooling pooling, int spareKnots)
    : Learner(problem.loss),
      inputs_(problem.inputs()),
      slopeLimits_(problem.bounds.slope),
      homogeneous_(problem.bounds.homogeneous) {
  const Box& slope = problem.bounds.slope;
  const Box change = changesWithin(slope);
  std::vector<std::vector<Contrast>> trends(inputs_);
  std::vector<std::vector<Contrast>> levels(inputs_);
  std::vector<std::vector<Contrast>> changes(inputs_);
  for (Index j = 0; j < inputs_; ++j) {
    trends[j].push_back({{{addParameter(0, {slope.lower[j], slope.upper[j]}), 1}}});
  }
  addParameter(0);
  const bool isAlike = pooling == Pooling::Alike;
  for (Index j = 0; j < inputs_; ++j) {
    const std::vector<Knot> placed = isAlike ? knotsAmong(problem.x.col(j), knots, 0, Spacing::Even)
                                             : knotsAmong(problem.x.col(j), knots, spareKnots);
    if (placed.empty()) continue;
    if (isAlike) trends[j][0].addends[0].factor = placed[knots / 2].perChange;
    changes[j] = curvatureChanges(placed, size());
    Contrast& level = levels[j].emplace_back();
    for (const Knot& knot : placed) {
      // The line's slope is the one that a sign limit binds, or else the slope in the middle.
      const bool leftward = change.upper[j] == 0 || (change.lower[j] != 0 && knot.isLow);
      hinges_.push_back({j, knot.place, knot.softness(), leftward ? -1.0 : 1.0});
      level.addends.push_back({addParameter(0, {.low = 0}), knot.perChange});
    }
  }
  prior_.add(std::move(trends), pooling, 1);
  prior_.add(std::move(levels), pooling, 1);
  prior_.add(std::move(changes), pooling, 0.1);
}

Vector Splines::limitedSizes() const {
  const Index count = std::ssize(hinges_);
  Vector sizes = parameters_.tail(count);
  Vector rise = slopeLimits_.upper - parameters_.head(inputs_);
  Vector fall = parameters_.head(inputs_) - slopeLimits_.lower;
  const auto limit = [&](Index k, Vector& room) {
    sizes[k] = std::min(sizes[k], room[hinges_[k].input]);
    room[hinges_[k].input] -= sizes[k];
  };
  // Outward from the line, on each side.
  for (Index k = 0, mirror = count - 1; k < count; ++k, --mirror) {
    if (hinges_[k].side > 0) limit(k, rise);
    if (hinges_[mirror].side < 0) limit(mirror, fall);
  }
  return sizes;
}

std::optional<ConvexFunction> Splines::function() const {
  if (homogeneous_) return std::nullopt;
  const Planes line{parameters_.head(inputs_).transpose(), parameters_.segment(inputs_, 1)};
  ConvexFunction function{.terms = {{line}}};
  const Vector sizes = limitedSizes();
  Index k = 0;
  for (const auto& [input, place, width, side] : hinges_) {
    const double size = sizes[k++];
    if (size * width < 1e-12) continue;
    function.terms.push_back(
        hingeOf(side * size * Vector::Unit(inputs_, input), -side * size * place, size * width));
  }
  return function;
}

Lanes Splines::evaluate(const float* parameters, const Block& x, Block& jacobian, bool) const {
  jacobian.leftCols(x.cols()) = x;
  Index p = x.cols();
  for (const auto& [input, place, width, side] : hinges_) {
    const Lanes along =
        (x.col(input) - static_cast<float>(place)) * static_cast<float>(side / width);
    jacobian.col(p++) = static_cast<float>(width) * softplus(along);
  }
  return combine(parameters, jacobian, size());
}

}  // namespace convexreg
