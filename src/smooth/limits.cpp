#include "smooth/limits.hpp"

#include <algorithm>

namespace convexreg {
namespace {

constexpr Index mostCorneredInputs = 10;

double softMaximum(const Vector& values, double softness) {
  const double top = values.maxCoeff();
  if (softness == 0) return top;
  double sum = 0;
  for (const double value : values) sum += std::exp((value - top) / softness);
  return top + softness * std::log(sum);
}

/// A plane that is nowhere below a term on the box.
Planes planeAbove(const Term& term, const Box& box) {
  const Planes& planes = term.planes;
  const Vector first = planes.slopes.row(0);
  const Vector across = planes.slopes.row(planes.size() - 1).transpose() - first;
  const RowMatrix relative = planes.slopes.rowwise() - first.transpose();
  const Vector steps = relative * across / std::max(across.squaredNorm(), 1e-300);
  const Planes rest{relative - steps * across.transpose(), planes.intercepts};
  // But for `rest`, the term is a convex function of across·x, which lies below its chord.
  const Vector heights = rest.peaks(box);
  const double middle = across.dot(box.upper + box.lower) / 2;
  const double reach = across.cwiseAbs().dot(box.upper - box.lower) / 2;
  const double left = softMaximum(heights + (middle - reach) * steps, term.softness);
  const double right = softMaximum(heights + (middle + reach) * steps, term.softness);
  const double slope = reach > 0 ? (right - left) / (2 * reach) : 0;
  return {(first + slope * across).transpose(),
          Vector::Constant(1, (left + right) / 2 - slope * middle)};
}

}  // namespace

ConvexFunction scaled(ConvexFunction function, double factor) {
  for (auto& [planes, softness] : function.terms) {
    planes.slopes *= factor;
    planes.intercepts *= factor;
    softness *= factor;
  }
  return function;
}

void addTo(ConvexFunction& sum, ConvexFunction part, double weight) {
  for (Term& term : scaled(std::move(part), weight).terms) sum.terms.push_back(std::move(term));
}

ConvexFunction anchored(ConvexFunction function, const std::optional<Box>& limits) {
  Planes& first = function.terms[0].planes;
  for (Term& term : std::span(function.terms).subspan(1)) {
    Planes& planes = term.planes;
    for (Index j = 0; j < planes.slopes.cols(); ++j) {
      auto slopes = planes.slopes.col(j);
      double given = slopes[0];
      if (limits && limits->lower[j] == 0) given = slopes.minCoeff();
      if (limits && limits->upper[j] == 0) given = slopes.maxCoeff();
      slopes.array() -= given;
      first.slopes.col(j).array() += given;
    }
    const double height = planes.intercepts[0];
    planes.intercepts.array() -= height;
    first.intercepts.array() += height;
  }
  const auto isSpent = [](const Term& term) { return term.planes.size() == 1; };
  function.terms.erase(std::remove_if(function.terms.begin() + 1, function.terms.end(), isSpent),
                       function.terms.end());
  if (!limits && function.terms.size() == 2 && function.terms[0].planes.size() == 1) {
    // A plane and one maximum are one maximum.
    Planes& planes = function.terms[1].planes;
    planes.slopes.rowwise() += function.terms[0].planes.slopes.row(0);
    planes.intercepts.array() += function.terms[0].planes.intercepts[0];
    function.terms.erase(function.terms.begin());
  }
  return function;
}

Box changesWithin(const Box& slopeLimits) {
  const Vector nearest = slopeLimits.lower.cwiseMax(0).cwiseMin(slopeLimits.upper);
  return {slopeLimits.lower - nearest, slopeLimits.upper - nearest};
}

Box slopeReach(const ConvexFunction& function) {
  const Index inputs = function.terms[0].planes.slopes.cols();
  Box reach{Vector::Zero(inputs), Vector::Zero(inputs)};
  // A soft maximum's gradient is a mean of its slopes.
  for (const Term& term : function.terms) {
    for (Index j = 0; j < inputs; ++j) {
      reach.lower[j] += term.planes.slopes.col(j).minCoeff();
      reach.upper[j] += term.planes.slopes.col(j).maxCoeff();
    }
  }
  return reach;
}

RowMatrix cornersOf(const Box& box) {
  const Index inputs = box.lower.size();
  RowMatrix corners(inputs <= mostCorneredInputs ? Index{1} << inputs : 0, inputs);
  for (Index corner = 0; corner < corners.rows(); ++corner) {
    for (Index j = 0; j < inputs; ++j) {
      corners(corner, j) = (corner >> j & 1) != 0 ? box.upper[j] : box.lower[j];
    }
  }
  return corners;
}

double peakOf(const ConvexFunction& function, const Box& box) {
  const Index inputs = box.lower.size();
  if (function.terms.size() == 1 && (inputs > mostCorneredInputs || function.isMaxAffine())) {
    return softMaximum(function.terms[0].planes.peaks(box), function.terms[0].softness);
  }
  if (inputs <= mostCorneredInputs) {
    return ConvexFunction{function.terms}.values(cornersOf(box)).maxCoeff();
  }
  Planes sum{RowMatrix::Zero(1, inputs), Vector::Zero(1)};
  for (const Term& term : function.terms) {
    const Planes above = planeAbove(term, box);
    sum.slopes += above.slopes;
    sum.intercepts += above.intercepts;
  }
  return sum.peaks(box)[0];
}

void keepSlopes(const Box& limits, ConvexFunction& function) {
  const Box reaches = slopeReach(function);
  for (Index j = 0; j < limits.lower.size(); ++j) {
    const Interval reach{reaches.lower[j], reaches.upper[j]};
    const double room = limits.upper[j] - limits.lower[j];
    const double factor = reach.high - reach.low > room ? room / (reach.high - reach.low) : 1;
    for (Term& term : function.terms) term.planes.slopes.col(j) *= factor;
    function.terms[0].planes.slopes.col(j).array() +=
        std::max(0.0, limits.lower[j] - factor * reach.low) +
        std::min(0.0, limits.upper[j] - factor * reach.high);
  }
}

void keepSigns(const Box& limits, ConvexFunction& function) {
  if (limits.lower.all() && limits.upper.all()) return;
  function = anchored(std::move(function), limits);
  RowMatrix& slopes = function.terms[0].planes.slopes;
  for (Index j = 0; j < slopes.cols(); ++j) {
    if (limits.lower[j] == 0) slopes.col(j) = slopes.col(j).cwiseMax(0);
    if (limits.upper[j] == 0) slopes.col(j) = slopes.col(j).cwiseMin(0);
  }
}

void keepBounds(const Problem& problem, ConvexFunction& function) {
  keepSlopes(problem.bounds.slope, function);
  const double high = problem.bounds.range.high;
  if (high == infinity) return;
  const double peak = peakOf(function, problem.bounds.domain);
  if (peak <= high) return;
  // high − factor·(peak − f) keeps the range. Take the factor of least squares.
  const Vector depths = peak - function.values(problem.x).array();
  const Vector weighted = depths.cwiseProduct(problem.weights);
  const double match = weighted.dot((high - problem.y.array()).matrix());
  const double factor = std::clamp(match / (weighted.dot(depths) + 1e-300), 0.0, 1.0);
  function = scaled(std::move(function), factor);
  function.terms[0].planes.intercepts.array() += high - factor * peak;
}

}  // namespace convexreg
