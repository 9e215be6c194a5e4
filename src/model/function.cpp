#include "convexreg/function.hpp"

#include "model/envelope.hpp"
#include "model/predictions.hpp"
#include "model/soft_maximum.hpp"
#include "model/tile.hpp"

namespace convexreg {
namespace {

using Points = Tile<double>;
using Lanes = Points::Lanes;

// These are not inlined: V8 optimises a function only between its calls.

EIGEN_DONT_INLINE void addMaximum(const Points& tile, const Planes& planes, Lanes& sums) {
  sums += tile.maximum(planes.slopes.data(), planes.intercepts.data(), 0, planes.size());
}

EIGEN_DONT_INLINE void addSoftMaximum(const Points& tile, const Term& term, Lanes& sums) {
  const Planes& planes = term.planes;
  sums += tile.reduce(planes.slopes.data(), planes.intercepts.data(), planes.size(),
                      SoftMaximum(term.softness));
}

}  // namespace

Vector ConvexFunction::values(const Rows& points) const { return valuesOf(*this, points, nullptr); }

Vector valuesOf(const ConvexFunction& function, const Rows& points, const Clock* clock) {
  const auto& [terms, floor] = function;
  // The values of the terms for which bisection is quicker.
  std::vector<Vector> known(terms.size());
  for (std::size_t t = 0; t < terms.size(); ++t) {
    if (terms[t].softness > 0 || !Envelope::pays(terms[t].planes, points)) continue;
    known[t] = Envelope(terms[t].planes).highest(points).value;
  }
  Vector result(points.rows());
  Points tile(points.cols());
  for (Index first = 0; first < points.rows(); first += Points::width) {
    if (clock) clock->beatAt(first / Points::width);
    const int count = tile.load(points, first);
    Lanes sums = Lanes::Zero();
    for (std::size_t t = 0; t < terms.size(); ++t) {
      if (known[t].size() > 0) {
        for (int lane = 0; lane < count; ++lane) sums[lane] += known[t][first + lane];
      } else if (terms[t].softness > 0) {
        addSoftMaximum(tile, terms[t], sums);
      } else {
        addMaximum(tile, terms[t].planes, sums);
      }
    }
    for (int lane = 0; lane < count; ++lane) result[first + lane] = std::max(sums[lane], floor);
  }
  return result;
}

}  // namespace convexreg
