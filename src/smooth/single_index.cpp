#include "smooth/single_index.hpp"

#include "smooth/knots.hpp"

namespace convexreg {

SingleIndex::SingleIndex(const Learner& inner, const Batch& batch)
    : Learner(inner), inner_(inner.clone()) {
  constexpr int knotCount = 8;
  constexpr double firstVariance = 0.1;
  const Vector indices = fromLanes(inner.values(batch.x), batch.problem.rows());
  const std::vector<Knot> knots = knotsAmong(indices, knotCount);
  prior_.add(curvatureChanges(knots, size()), firstVariance);
  for (const Knot& knot : knots) {
    // The hinges open outward, so that the link keeps slope 1 in the middle.
    const double side = knot.isLow ? -1 : 1;
    hinges_.push_back({static_cast<float>(knot.place), static_cast<float>(side * knot.softness())});
    addParameter(0);
  }
}

Lanes SingleIndex::evaluate(const float* parameters, const Block& x, Block& jacobian,
                            bool derive) const {
  const Lanes index = inner_->evaluate(parameters, x, jacobian, derive);
  Lanes value = index;
  Lanes slope = Lanes::Ones();
  Index p = inner_->size();
  for (const auto& [place, width] : hinges_) {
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
