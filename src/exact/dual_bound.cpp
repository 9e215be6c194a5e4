#include "exact/dual_bound.hpp"

#include <algorithm>

#include "exact/tolerances.hpp"

namespace convexreg::exact {
namespace {

Interval boundsOf(const Problem& problem, Index row) {
  const Interval range = problem.bounds.range;
  if (range.low == range.high) return range;
  if (problem.between.lower.size() == 0) return {};
  return {problem.between.lower[row], problem.between.upper[row]};
}

/// The largest share of the dual weights under which each row's part is bounded below. Only a
/// quantile's loss grows too slowly to outweigh every price.
double admissibleShare(const Problem& problem, const Vector& prices) {
  double share = 1;
  for (Index i = 0; i < problem.rows() && problem.loss.kind == LossKind::Quantile; ++i) {
    const Interval bounds = boundsOf(problem, i);
    if (std::isfinite(prices[i] > 0 ? bounds.low : bounds.high)) continue;
    const double most = problem.weights[i] * problem.loss.tilt(prices[i]);
    if (share * std::abs(prices[i]) > most) share = most / std::abs(prices[i]);
  }
  return share;
}

/// The least of Σ weight·loss(y − f) + price·(f − centre), over the f that the rows' bounds allow.
EIGEN_DONT_INLINE double leastOfRows(const Problem& problem, const Vector& prices,
                                     const Vector& centres) {
  const Loss loss = problem.loss;
  double total = 0;
  for (Index i = 0; i < problem.rows(); ++i) {
    const double y = problem.y[i];
    const double weight = problem.weights[i];
    const double price = prices[i];
    const double steepness = weight * loss.tilt(price);
    const Interval bounds = boundsOf(problem, i);
    double f = y;
    if (loss.kind != LossKind::Quantile && weight > 0) {
      f -= price / (2 * steepness);
    } else if (std::abs(price) > steepness) {
      const double end = price > 0 ? bounds.low : bounds.high;
      if (std::isfinite(end)) f = end;
    }
    f = std::clamp(f, bounds.low, bounds.high);
    total += weight * loss(y - f) + price * (f - centres[i]);
  }
  return total;
}

/// What each price was summed from: multipliers and the slopes of the loss can cancel.
Vector sizesOf(const Problem& problem, const Vector& prices, const Vector& fitted) {
  Vector sizes = prices.cwiseAbs();
  if (problem.loss.kind == LossKind::Quantile) return sizes + problem.weights;
  if (problem.between.lower.size() > 0)
    sizes += problem.weights.cwiseProduct((problem.y - fitted).cwiseAbs());
  return sizes;
}

bool balancesCovariates(const RowMatrix& covariates, const Vector& prices, const Vector& sizes) {
  return std::ranges::all_of(covariates.colwise(), [&](const auto& column) {
    return std::abs(column.dot(prices)) <=
           tolerance::covariateBalance * column.norm() * sizes.norm();
  });
}

/// The least of gradient·s + ridge·s² on an interval.
double leastOn(double low, double high, double gradient, double ridge) {
  if (low > high) return infinity;
  const double free = gradient == 0 ? 0 : -gradient / (2 * ridge);
  const double s = std::clamp(free, low, high);
  return std::isfinite(s) ? s * (gradient + ridge * s) : -infinity;
}

/// The Lagrangian's part in the planes. It is linear in them, but for the ridge and the ceiling.
class PlaneTerms {
 public:
  PlaneTerms(const Program& program, const Planes& planes, const Vector& roundings, Duals& duals,
             double totalPrice)
      : program_(program),
        problem_(program.problem),
        resolution_(program.resolution),
        planes_(planes),
        roundings_(roundings),
        anchors_(program.cells()),
        sums_(RowMatrix::Zero(program.cells(), FirstMoment + problem_.inputs())),
        leastMass_(tolerance::sumRounding / tolerance::thinnestDirection * totalPrice) {
    for (int i = static_cast<int>(problem_.rows()) - 1; i >= 0; --i)
      anchors_[program.cellOf[i]] = i;
    for (int i = 0; i < problem_.rows(); ++i) weigh(program.cellOf[i], i, -duals.prices[i]);
    for (const auto& dual : duals.convexity) addConvexity(dual);
    addFloors(duals.floors);
    for (const auto [cell, weight] : duals.ceilings) sums_(cell, Ceiling) += std::max(weight, 0.0);
    if (!problem_.bounds.homogeneous) balanceHeights(duals.prices);
  }

  /// Under `share` times the dual weights.
  double least(double share) const {
    double total = share * slack_;
    for (int k = 0; k < program_.cells(); ++k) total += leastOfCell(k, share);
    return total;
  }

  /// Of the rounding in `least`.
  double variance = 0;

 private:
  /// The columns of `sums_`: of the weights on the plane's values, their sum, the sum of their
  /// sizes, and that times each position's size; the ceiling's weight; weights times offsets.
  enum Column { Net, Mass, Extent, Ceiling, FirstMoment };

  /// Offsets are from a cell's first row, or from the origin if its plane must pass through that.
  double anchor(int k, Index j) const {
    return problem_.bounds.homogeneous ? 0 : problem_.x(anchors_[k], j);
  }

  void weigh(int k, int row, double weight) {
    double* sums = sums_.row(k).data();
    sums[Net] += weight;
    sums[Mass] += std::abs(weight);
    if (row == anchors_[k] && !problem_.bounds.homogeneous) return;
    const double* position = problem_.x.row(row).data();
    sums[Extent] += std::abs(weight) * resolution_.sizeOf(position);
    for (Index j = 0; j < problem_.inputs(); ++j) {
      sums[FirstMoment + j] += weight * (position[j] - anchor(k, j));
    }
  }

  EIGEN_DONT_INLINE void addConvexity(const Duals::Convexity& dual) {
    const auto [k, row, weight] = dual;
    if (!(weight > 0)) return;
    const int other = program_.cellOf[row];
    weigh(k, row, weight);
    weigh(other, row, -weight);
    const double excess =
        valueOf(planes_, k, problem_.x, row) - valueOf(planes_, other, problem_.x, row);
    if (excess == 0) return;
    slack_ += weight * excess;
    variance += std::pow(weight * roundings_[k], 2);
  }

  /// The floor holds at each cell's centroid, so its weight is spread over the cell's rows.
  void addFloors(const std::vector<Duals::OnCell>& floors) {
    if (floors.empty()) return;
    Vector onCell = Vector::Zero(program_.cells());
    Vector cellWeights = onCell;
    for (const auto [cell, weight] : floors) onCell[cell] += std::max(weight, 0.0);
    const auto weightOf = [&](int i) {
      return problem_.weights[i] + std::numeric_limits<double>::min();
    };
    for (int i = 0; i < problem_.rows(); ++i) cellWeights[program_.cellOf[i]] += weightOf(i);
    for (int i = 0; i < problem_.rows(); ++i) {
      const int k = program_.cellOf[i];
      if (onCell[k] == 0) continue;
      const double weight = onCell[k] * (weightOf(i) / cellWeights[k]);
      weigh(k, i, -weight);
      slack_ += weight * (problem_.bounds.range.low - valueOf(planes_, k, problem_.x, i));
    }
  }

  /// A height is free, so the weights on it must cancel. The first row's price makes them.
  void balanceHeights(Vector& prices) const {
    for (int k = 0; k < program_.cells(); ++k) {
      const double imbalance = sums_(k, Net) + sums_(k, Ceiling);
      if (std::abs(imbalance) > tolerance::samePosition * sums_(k, Mass))
        prices[anchors_[k]] += imbalance;
    }
  }

  EIGEN_DONT_INLINE double leastOfCell(int k, double share) const {
    const Bounds& bounds = problem_.bounds;
    const double* sums = sums_.row(k).data();
    const double onCeiling = sums[Ceiling];
    const double weights = sums[Mass] + onCeiling + leastMass_;
    double total = 0;
    if (onCeiling > 0) {
      const double height = bounds.homogeneous ? 0 : valueOf(planes_, k, problem_.x, anchors_[k]);
      total = share * onCeiling * (height - bounds.range.high);
    }
    const double size = resolution_.sizeOf(problem_.x.row(anchors_[k]).data());
    const double blur = tolerance::thinnestDirection * sums[Extent] +
                        weights * resolution_.blur(size, tolerance::thinnestDirection);
    for (Index j = 0; j < problem_.inputs(); ++j) {
      // The ceiling adds one of these to the moment, as the slope is below 0 or above.
      const double falling = onCeiling * (bounds.domain.lower[j] - anchor(k, j));
      const double rising = onCeiling * (bounds.domain.upper[j] - anchor(k, j));
      // What rounding of the positions can explain is taken for balanced.
      const double given = sums[FirstMoment + j];
      const double room = blur * resolution_.typical()[j];
      const double ridge = program_.ridgeTerms[k] * problem_.ridge[j];
      const double onRidge = 2 * ridge * planes_.slopes(k, j);
      const double balanced = std::clamp(given + onRidge, -rising, -falling) - onRidge;
      const double moment = std::clamp(balanced, given - room, given + room);
      const double low = bounds.slope.lower[j];
      const double high = bounds.slope.upper[j];
      total += std::min(leastOn(low, std::min(high, 0.0), share * (moment + falling), ridge),
                        leastOn(std::max(low, 0.0), high, share * (moment + rising), ridge)) -
               share * moment * planes_.slopes(k, j);
    }
    return total;
  }

  const Program& program_;
  const Problem& problem_;
  const Resolution& resolution_;
  const Planes& planes_;
  const Vector& roundings_;
  Indices anchors_;
  RowMatrix sums_;
  double leastMass_;
  /// The dual weights times the excess of their constraints.
  double slack_ = 0;
};

}  // namespace

double dualBound(const Program& program, const Planes& planes, const Vector& coefficients,
                 Duals duals, double violation) {
  const Problem& problem = program.problem;
  const Vector& prices = duals.prices;
  Vector fitted(problem.rows());
  for (Index i = 0; i < problem.rows(); ++i)
    fitted[i] = valueOf(planes, program.cellOf[i], problem.x, i);
  fitted = withCovariates(std::move(fitted), problem.covariates, coefficients, {});
  const Vector sizes = sizesOf(problem, prices, fitted);
  const Vector roundings = program.resolution.roundingsOf(planes);
  const PlaneTerms terms(program, planes, roundings, duals, sizes.sum());
  if (!balancesCovariates(problem.covariates, prices, sizes)) return 0;
  const double share = admissibleShare(problem, prices);
  double bound = terms.least(share) + leastOfRows(problem, share * prices, fitted);
  double variance = terms.variance;
  for (Index i = 0; i < problem.rows(); ++i) {
    const double rounding =
        roundings[program.cellOf[i]] + tolerance::rounding * std::abs(problem.y[i]);
    variance += std::pow(prices[i] * rounding, 2);
  }
  bound -=
      std::sqrt(variance) + tolerance::samePosition * std::abs(bound) + violation * sizes.sum();
  // No loss is below 0, whatever the weights.
  return bound > 0 ? bound : 0;
}

}  // namespace convexreg::exact
