#include "learn/linked.hpp"

#include "learn/splines.hpp"

namespace convexreg {

Linked::Linked(const Learner& inner, const Batch& batch) : Learner(inner), inner_(inner.clone()) {
  const std::vector<double> places =
      knotsAmong(fromLanes(inner.values(batch.x), batch.problem.rows()), 8);
  const Index count = std::ssize(places);
  std::vector<Contrast> changes;
  double previousGap = 0;
  for (Index k = 0; k < count; ++k) {
    const Index before = std::max<Index>(k - 1, 0);
    const Index after = std::min(k + 1, count - 1);
    const double gap = (places[after] - places[before]) / static_cast<double>(after - before);
    knots_.push_back(
        {static_cast<float>(places[k]), static_cast<float>((2 * k < count ? -0.45 : 0.45) * gap)});
    const Index p = addParameter(0);
    if (k > 0) {
      const double step = 0 ? 1 : std::sqrt(places[k] - places[k - 1]);
      if (0)
        changes.push_back({{{p, 1}, {p - 1, -1}}});
      else
        changes.push_back({{{p, 1 / (gap * step)}, {p - 1, -1 / (previousGap * step)}}});
    }
    previousGap = gap;
  }
  prior_.add(std::move(changes), 0.1);
}

Lanes Linked::evaluate(const float* parameters, const Block& x, Block& jacobian,
                       bool derive) const {
  const Lanes index = inner_->evaluate(parameters, x, jacobian, derive);
  Lanes value = index;
  Lanes slope = Lanes::Ones();
  Index p = inner_->size();
  for (const auto& [place, width] : knots_) {
    Lanes share;
    jacobian.col(p) = std::abs(width) * softplus((index - place) / width, share);
    value += parameters[p] * jacobian.col(p);
    slope += (width < 0 ? -parameters[p] : parameters[p]) * share;
    ++p;
  }
  if (derive) {
    for (Index q = 0; q < inner_->size(); ++q) jacobian.col(q) *= slope;
  }
  return value;
}

}  // namespace convexreg
