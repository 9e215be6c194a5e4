#include "smooth/frame.hpp"

#include <algorithm>
#include <bit>

#include "base/order.hpp"
#include "base/random.hpp"

namespace convexreg {
namespace {

constexpr int keptBits = 20;
/// Single precision holds the squares of numbers up to this, with room to spare.
constexpr double largestNumber = 1e8;
constexpr double negligibleWeight = 1e-12;
/// In training, no row weighs more than this many times the lightest of the few heaviest.
constexpr double mostWeightRatio = 30;

/// Keeps `keptBits` bits of the value, or of `unit` if that is larger.
double roundedTo(double value, double unit) {
  if (!std::isfinite(value)) return value;
  int exponent = 0;
  std::frexp(std::max(std::abs(value), unit), &exponent);
  // Adding 0 turns −0 into 0.
  return std::ldexp(std::round(std::ldexp(value, keptBits - exponent)), exponent - keptBits) + 0.0;
}

/// Rounds a centred column on the scale of its values near the centre.
Vector roundedColumn(Vector values) {
  Vector sizes = values.cwiseAbs();
  for (double& size : sizes) size = size < 1e-9 ? 1 : size;
  const double unit = std::min(quantileOf(sizes, 0.25), 0.9);
  for (double& value : values) {
    value = roundedTo(std::clamp(value, -largestNumber, largestNumber), unit);
  }
  return values;
}

/// The root mean square of the bulk of a centred column.
double unitOf(const Vector& values, const Vector& weights) {
  const auto [low, high] = bulkOf(values);
  const Vector counted = (values.array() >= low && values.array() <= high).select(weights, 0);
  const double unit = std::sqrt(values.cwiseAbs2().dot(counted) / counted.sum());
  return unit > 1e-100 ? unit : 1;
}

Vector cappedWeights(const Problem& problem) {
  const Index rows = problem.rows();
  const Index few = std::min(rows / 4, 5 * (problem.inputs() + 1));
  const double share = static_cast<double>(few) / static_cast<double>(rows);
  return problem.weights.cwiseMin(-mostWeightRatio * quantileOf(-problem.weights, share));
}

/// Where less than one row is due beyond a quantile, the rows say only that it lies beyond them
/// all. It becomes the last quantile that they can show, and where nothing forbids, their envelope.
void limitLevel(Problem& problem) {
  Loss& loss = problem.loss;
  const double least = std::min(problem.weights.minCoeff() / problem.weights.sum(), 0.5);
  if (loss.kind != LossKind::Quantile || std::min(loss.level, 1 - loss.level) >= least) return;
  const bool isUpper = loss.level > 0.5;
  loss.level = isUpper ? 1 - least : least;
  const Bounds& bounds = problem.bounds;
  const bool ranged = bounds.range.low > -infinity || bounds.range.high < infinity;
  if (ranged || bounds.homogeneous || bounds.through.size() + problem.between.lower.size() > 0) {
    return;
  }
  const Vector open = Vector::Constant(problem.rows(), infinity);
  problem.between = isUpper ? Box{problem.y, open} : Box{-open, problem.y};
}

}  // namespace

Frame::Frame(const Problem& problem, std::uint64_t seed) : scaled_(problem) {
  Vector weights = cappedWeights(problem);
  scaled_.weights /= weights.mean();
  weights /= weights.mean();
  scale(weights);
  limitLevel(scaled_);
  round(weights, seed);
}

void Frame::scale(const Vector& weights) {
  Problem& problem = scaled_;
  inputUnits_.resize(problem.inputs());
  for (Index j = 0; j < problem.inputs(); ++j) inputUnits_[j] = unitOf(problem.x.col(j), weights);
  outputUnit_ = unitOf(problem.y, weights);

  auto& [slope, range, domain, through, homogeneous] = problem.bounds;
  problem.x = scalePoints(problem.x);
  if (through.size() > 0) through.x = scalePoints(through.x);
  for (Vector* point : {&domain.lower, &domain.upper, &problem.origin}) {
    if (point->size() > 0) point->array() /= inputUnits_.array();
  }
  for (Vector* end : {&slope.lower, &slope.upper}) {
    *end = end->cwiseProduct(inputUnits_) / outputUnit_;
  }
  for (Vector* values : {&problem.y, &through.y, &problem.between.lower, &problem.between.upper}) {
    *values /= outputUnit_;
  }
  for (double* value : {&range.low, &range.high, &problem.outputOrigin}) *value /= outputUnit_;
}

void Frame::round(const Vector& weights, std::uint64_t seed) {
  Problem plain = scaled_;
  plain.between = {};
  plain.bounds.through = {};
  for (RowMatrix* table : {&plain.x, &plain.covariates}) {
    for (Index j = 0; j < table->cols(); ++j) table->col(j) = roundedColumn(table->col(j));
  }
  if (plain.loss.kind == LossKind::Log) {
    for (double& value : plain.y) value = roundedTo(value, 0);
  } else {
    plain.y = roundedColumn(plain.y);
  }
  Bounds& bounds = plain.bounds;
  for (Vector* ends : {&bounds.domain.lower, &bounds.domain.upper, &bounds.slope.lower,
                       &bounds.slope.upper, &plain.origin}) {
    for (double& end : *ends) end = roundedTo(end, 1e-3);
  }
  bounds.range = {roundedTo(bounds.range.low, 1), roundedTo(bounds.range.high, 1)};

  plain.outputOrigin = roundedTo(plain.outputOrigin, 1e-3);

  warps_ = warpsOf(plain.x);
  withheld_ = scaled_.weights - weights;
  std::vector<double> keys;
  Indices kept;
  for (int row = 0; row < plain.rows(); ++row) {
    // A far row then has as much say in the slopes as one at the edge of the bulk.
    const double leverage = std::pow(std::max(distanceBeyond(warps_, plain.x.row(row)), 1.0), 2);
    if (leverage > 1) withheld_[row] += weights[row] * (1 - 1 / leverage);
    plain.weights[row] = roundedTo(weights[row] / leverage, 0);
    if (plain.weights[row] < negligibleWeight) continue;
    std::uint64_t key = Random::mix(seed);
    const auto stir = [&](double value) {
      key = Random::mix(key + std::bit_cast<std::uint64_t>(value));
    };
    for (const double value : plain.x.row(row)) stir(value);
    for (Index j = 0; j < plain.covariates.cols(); ++j) stir(plain.covariates(row, j));
    stir(plain.y[row]);
    stir(plain.weights[row]);
    keys.push_back(static_cast<double>(key));
    kept.push_back(row);
  }
  for (const int place : ascendingOrder(keys)) origins_.push_back(kept[place]);
  rounded_ = plain.subset(origins_);
}

Problem firstRows(const Problem& problem, Index count) {
  Indices first(std::min(problem.rows(), count));
  std::iota(first.begin(), first.end(), 0);
  return problem.subset(first);
}

RowMatrix Frame::scalePoints(const Rows& points) const {
  RowMatrix result = points;
  for (Index j = 0; j < result.cols(); ++j) result.col(j) /= inputUnits_[j];
  return result;
}

void Frame::restore(Estimate& estimate) const {
  for (auto& [planes, softness] : estimate.function.terms) {
    planes.slopes = scalePoints(outputUnit_ * planes.slopes);
    planes.intercepts *= outputUnit_;
    softness *= outputUnit_;
  }
  estimate.function.floor *= outputUnit_;
  if (scaled_.loss.kind == LossKind::Log) return;
  estimate.coefficients *= outputUnit_;
  if (estimate.report.standardErrors) *estimate.report.standardErrors *= outputUnit_;
}

}  // namespace convexreg
