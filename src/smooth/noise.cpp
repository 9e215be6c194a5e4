#include "smooth/noise.hpp"

#include <algorithm>
#include <array>

#include "base/algebra.hpp"
#include "base/error.hpp"
#include "smooth/batch.hpp"

namespace convexreg {
namespace {

constexpr Index mostTrends = 2;
constexpr Index leastRowsPerTrend = 12;
/// Rows beyond these would change the weights by too little to matter.
constexpr Index enoughRows = 2000;
/// Trends are sought with these tails, at which neither a blunder nor normal noise misleads.
constexpr double usualSearchTail = 5;
/// The share of the outputs that makes a mass point, and the share of the mean square that each row
/// is then taken to have at least.
constexpr double leastMass = 0.2;
constexpr double lopsidedFloor = 0.1;
constexpr std::array tails{8.0, 4.0, 2.5};
/// A trend's warp is the one that evens its source, with the skew times one of these. So the
/// spread can be any power of the distance from a point near the source's end.
constexpr std::array skewFactors{1.0, 0.6, 1.4};
constexpr std::array skewsOfEvenSource{0.0, 2.5, -2.5};
/// The logarithm of the spread varies by less than this where weights would gain nothing.
constexpr double leastVariation = 0.15;

/// A regression of the logarithm of the scale on some features, by maximum likelihood.
struct ScaleFit {
  /// A column of ones, and then centred features.
  Matrix features;
  Vector coefficients;
  /// Minus twice the log likelihood.
  double deviance = infinity;
  /// Each row's log likelihood by its log scale.
  Vector scores{};

  void maximise(const Vector& squares, double tail);
  ScaleFit with(const Vector& feature) const;
};

void ScaleFit::maximise(const Vector& squares, double tail) {
  constexpr int mostSteps = 12;
  constexpr double enoughGain = 0.1;
  const Index rows = squares.size();
  const bool normal = tail == infinity;
  const Matrix information =
      (normal ? 2 : 2 * tail / (tail + 3)) * features.transpose().lazyProduct(features);
  const Block lanes = toLanes(squares);
  Block standard = lanes;
  for (int step = 0;; ++step) {
    const Block logScales = toLanes(features * coefficients);
    for (Index b = 0; b < lanes.cols(); ++b) {
      standard.col(b) = lanes.col(b) * exponential(-2 * logScales.col(b));
    }
    scores = fromLanes(standard, rows);
    for (double& score : scores) score = score * studentWeight(score, tail) - 1;
    const Vector gradient = features.transpose() * scores;
    const std::optional<Vector> move = solvePositiveDefinite(information, gradient);
    if (!move || step == mostSteps || move->dot(gradient) < enoughGain) break;
    // Under normal tails the score is unbounded, and a full step may overshoot.
    coefficients += *move / std::max(1.0, std::abs((*move)[0]));
  }
  const double constant =
      normal ? std::log(2.0)
             : std::log(tail) + 2 * (std::lgamma(tail / 2) - std::lgamma((tail + 1) / 2));
  deviance = static_cast<double>(rows) * (2 * coefficients[0] + constant);
  const auto freedom = static_cast<float>(tail);
  for (Index b = 0; b < lanes.cols(); ++b) {
    deviance += normal ? standard.col(b).sum()
                       : (tail + 1) * logarithm(1 + standard.col(b) / freedom).sum();
  }
}

ScaleFit ScaleFit::with(const Vector& feature) const {
  ScaleFit wider{Matrix(feature.size(), features.cols() + 1), Vector::Zero(features.cols() + 1)};
  wider.features << features, feature;
  wider.coefficients.head(features.cols()) = coefficients;
  return wider;
}

/// A trend that might be added, and its feature at the rows.
struct Proposal {
  Noise::Trend trend;
  Vector feature{};

  Proposal(Index source, const Warp& warp, const Vector& values)
      : trend{source, warp}, feature(warp(values)) {
    trend.centre = feature.mean();
    feature.array() -= trend.centre;
  }

  /// The score test's statistic, up to a factor.
  double promise(const ScaleFit& fit) const {
    Vector novel = feature;
    for (Index k = 1; k < fit.features.cols(); ++k) {
      novel -=
          fit.features.col(k).dot(novel) / fit.features.col(k).squaredNorm() * fit.features.col(k);
    }
    return std::pow(novel.dot(fit.scores), 2) / (novel.squaredNorm() + 1e-6);
  }
};

/// The best fit with one more trend, of those tried so far.
struct Extension {
  ScaleFit fit;
  /// The deviance to beat.
  double score;
  std::optional<Noise::Trend> trend{};

  void tryWarps(const ScaleFit& from, const Noise::Trend& even, const Vector& values,
                const Vector& squares, double tail, double charge, double caution) {
    const double evenSkew = even.warp.skew();
    for (std::size_t k = 0; k < skewFactors.size(); ++k) {
      const double skew = std::abs(evenSkew) > 2 ? evenSkew * skewFactors[k] : skewsOfEvenSource[k];
      const Proposal tried(even.source, {even.warp.extent(), skew}, values);
      ScaleFit wider = from.with(tried.feature);
      wider.maximise(squares, tail);
      const double variation = std::abs(wider.coefficients.tail(1)[0]) * tried.feature.norm() /
                               std::sqrt(static_cast<double>(values.size()));
      if (variation < leastVariation / 2) return;
      if (variation < caution * leastVariation || !(wider.deviance + charge < score)) continue;
      score = wider.deviance + charge;
      fit = std::move(wider);
      trend = tried.trend;
    }
  }
};

/// Whether the mean lies beyond the bulk of some residuals, and not by chance.
bool hasFarMean(Vector residuals) {
  constexpr double farDeviations = 2.5;
  constexpr double significance = 3;
  residuals.array() -= quantileOf(residuals, 0.5);
  const double deviation = quantileOf(residuals.cwiseAbs(), 0.5);
  residuals = withoutBlunders(residuals, 0);
  return std::abs(residuals.mean()) > farDeviations * deviation &&
         std::abs(residuals.sum()) > significance * residuals.norm();
}

/// The rows that the noise is judged by: evenly spaced ones, but for those of a wall. That is a run
/// of rows far above the fit, from one end of an input. A convex function can rise to them at no
/// cost to the rest, so they are no sign of heavy tails.
Indices tellingRows(const Rows& x, const Vector& weighted) {
  constexpr double wallDeviations = 4;
  // Among fewer, a blunder would too often lie at an end.
  constexpr Index leastRowsPerInput = 20;
  const Index count = std::min(x.rows(), enoughRows);
  Indices spaced(count);
  for (Index i = 0; i < count; ++i)
    spaced[i] = static_cast<int>(std::int64_t{i} * x.rows() / count);
  if (count < leastRowsPerInput * x.cols()) return spaced;

  const double high = wallDeviations * quantileOf(weighted(spaced).cwiseAbs(), 0.5);
  Box others{Vector::Constant(x.cols(), infinity), Vector::Constant(x.cols(), -infinity)};
  for (const int row : spaced) {
    for (Index j = 0; j < x.cols() && weighted[row] <= high; ++j) {
      others.lower[j] = std::min(others.lower[j], x(row, j));
      others.upper[j] = std::max(others.upper[j], x(row, j));
    }
  }
  std::erase_if(spaced, [&](int row) {
    const auto point = x.row(row).transpose().array();
    return (point < others.lower.array() || point > others.upper.array()).any();
  });
  return spaced;
}

}  // namespace

Noise::Noise(const Rows& x, const Vector& fitted, const Vector& residuals, const Vector& weights,
             double caution, bool isLopsided) {
  const Indices chosen = tellingRows(x, residuals.cwiseProduct(weights.cwiseSqrt()));
  const RowMatrix points = x(chosen, Eigen::placeholders::all);
  const Vector values = fitted(chosen);
  const Vector misses = residuals(chosen);
  const Vector weighted = misses.cwiseProduct(weights(chosen).cwiseSqrt());
  isLopsided_ = isLopsided || hasMassPoint(values + misses);
  estimate(points, values, weighted.cwiseAbs2(), caution);
  if (tail_ == infinity || !hasFarMean(weighted.cwiseQuotient(spreads(points, values)))) return;
  *this = {};
  isLopsided_ = true;
  estimate(points, values, weighted.cwiseAbs2(), caution);
}

void Noise::estimate(const Rows& x, const Vector& fitted, Vector squares, double caution) {
  const Index rows = x.rows();
  // Rows that are fitted exactly must not claim all the weight.
  if (isLopsided_) squares.array() += lopsidedFloor * squares.mean();
  const double unit = (isLopsided_ ? squares.mean() : quantileOf(squares, 0.75)) + 1e-14;
  squares = (squares / unit).cwiseMin(1e12).array() + 1e-8;
  const double searchTail = isLopsided_ ? infinity : usualSearchTail;

  ScaleFit fit{Matrix::Ones(rows, 1), Vector::Constant(1, isLopsided_ ? 0 : -0.3)};
  fit.maximise(squares, searchTail);
  const auto valuesOf = [&](Index source) -> Vector {
    return source < 0 ? fitted : Vector(x.col(source));
  };
  std::vector<Proposal> proposals;
  for (Index source = -1; source < x.cols(); ++source) {
    const Vector values = valuesOf(source);
    proposals.emplace_back(source, Warp(values), values);
  }
  const double byChance = std::log(static_cast<double>(rows));
  while (std::ssize(trends_) < std::min(mostTrends, rows / leastRowsPerTrend)) {
    const auto likeliest = std::ranges::max_element(
        proposals, {}, [&](const Proposal& proposal) { return proposal.promise(fit); });
    // Lopsided squares scatter far more than normal ones, whose scores have variance 2.
    const double dispersion = isLopsided_ ? std::max(1.0, fit.scores.cwiseAbs2().mean() / 2) : 1;
    Extension best{.fit = fit, .score = fit.deviance - dispersion * caution * byChance};
    const auto tryWarps = [&](const Trend& trend, double charge) {
      best.tryWarps(fit, trend, valuesOf(trend.source), squares, searchTail, charge, caution);
    };
    tryWarps(proposals[0].trend, 0);
    // An input is one of many that might have looked as good.
    if (likeliest != proposals.begin()) {
      tryWarps(likeliest->trend, dispersion * (2 + 2 * std::log(static_cast<double>(x.cols()))));
    }
    if (!best.trend) break;
    trends_.push_back(*best.trend);
    fit = std::move(best.fit);
  }
  for (Index k = 0; k < std::ssize(trends_); ++k) trends_[k].slope = fit.coefficients[k + 1];

  const Vector even = squares.cwiseQuotient(spreads(x, fitted).cwiseAbs2());
  ScaleFit level{Matrix::Ones(rows, 1), Vector::Constant(1, std::log(even.mean()) / 2)};
  level.maximise(even, infinity);
  double least = level.deviance - caution * byChance;
  scale_ = std::sqrt(unit * even.mean());
  level.coefficients[0] = fit.coefficients[0];
  for (const double tail : tails) {
    level.maximise(even, tail);
    if (level.deviance >= least || isLopsided_) continue;
    least = level.deviance;
    tail_ = tail;
    scale_ = std::sqrt(unit) * std::exp(level.coefficients[0]);
  }
}

Vector Noise::spreads(const Rows& points, const Vector& fitted) const {
  constexpr double mostLogSpread = 14;
  Vector sizes = Vector::Zero(points.rows());
  for (const auto& [source, warp, centre, slope] : trends_) {
    for (Index i = 0; i < sizes.size(); ++i) {
      sizes[i] += slope * (warp(source < 0 ? fitted[i] : points(i, source)) - centre);
    }
  }
  for (double& size : sizes) size = std::exp(std::clamp(size, -mostLogSpread, mostLogSpread));
  return sizes;
}

Noise Noise::tempered(double power) const {
  Noise noise;
  noise.trends_ = trends_;
  for (Trend& trend : noise.trends_) trend.slope *= power;
  return noise;
}

Vector withoutBlunders(const Vector& values, double least) {
  const double few = std::max(0.02, 3 / static_cast<double>(values.size()));
  const double most = std::max(least, 4 * quantileOf(values.cwiseAbs(), std::max(1 - few, 0.5)));
  return values.cwiseMin(most).cwiseMax(-most);
}

bool hasMassPoint(Vector outputs) {
  std::sort(outputs.data(), outputs.data() + outputs.size());
  const auto span =
      std::max<Index>(static_cast<Index>(leastMass * static_cast<double>(outputs.size())), 3);
  for (Index i = span; i < outputs.size(); ++i) {
    if (outputs[i] - outputs[i - span] <= 1e-12 * (1 + std::abs(outputs[i]))) return true;
  }
  return false;
}

double spreadChange(const Vector& before, const Vector& after) {
  Vector logs = after.cwiseQuotient(before);
  for (double& value : logs) value = std::log(value);
  return std::sqrt((logs.array() - logs.mean()).square().mean());
}

bool Noise::followsFit() const {
  return std::ranges::any_of(trends_, [](const Trend& trend) { return trend.source < 0; });
}

std::string Noise::describe(const Problem& problem) const {
  std::string words;
  for (const Trend& trend : trends_) {
    const bool isFit = trend.source < 0;
    // Two trends in one source make one curve, whose direction is that of their sum.
    if (&trend != trends_.data() && trend.source == trends_[0].source) break;
    double slope = 0;
    for (const Trend& other : trends_) slope += other.source == trend.source ? other.slope : 0;
    const bool grows = (slope > 0) != (isFit && problem.mirrored);
    const Indices& numbers = problem.inputNumbers;
    const Index input = isFit || numbers.empty() ? trend.source : numbers[trend.source];
    words += join({words.empty() ? "" : " and ", grows ? "grows" : "shrinks", " with ",
                   isFit       ? "the fit"
                   : input < 0 ? "the weaker inputs"
                               : join({"input ", input})});
  }
  return join({words.empty() ? "even" : words, tail_ < infinity ? "; heavy tails"
                                               : isLopsided_    ? "; far from normal"
                                                                : ""});
}

}  // namespace convexreg
