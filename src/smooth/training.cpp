#include "smooth/training.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace convexreg {
namespace {

/// Relative to the Hessian's diagonal. Less would be lost in its single-precision rounding.
constexpr double leastDamping = 1e-6;
/// A weak prior, for a softness that the data say nothing about.
constexpr double logSoftnessMean = -2;
constexpr double logSoftnessVariance = 4;
/// So wide that it only settles a covariate which is constant on the rows.
constexpr double coefficientVariance = 1e4;
constexpr double firstDamping = 1e-3;
constexpr double leastNoise = 1e-13;
/// A step that fails is tried again with more damping, so many times at most.
constexpr int mostAttempts = 6;
constexpr double dampingRise = 8;
constexpr double dampingFall = 6;
/// How often parameters that cross a limit are held there, and the others solved for again.
constexpr int mostLimitRounds = 4;
constexpr Index mostKeptDerivatives = 2'000'000;
/// So many blocks go into the Gram matrix at once.
constexpr Index blocksPerGram = 8;

/// The Hessian only steers, so on large data every so many blocks serve. The gradient needs all.
Index hessianThinning(Index rows, Index parameters) {
  return std::max<Index>(1, rows / laneCount / std::max<Index>(100, parameters));
}

EIGEN_DONT_INLINE void addDescent(const Block& jacobian, const Lanes& descent, Vector& sums) {
  for (Index p = 0; p < sums.size(); ++p) sums[p] += (jacobian.col(p) * descent).sum();
}

EIGEN_DONT_INLINE void scaleRows(const Lanes& factors, const Block& jacobian, Block& scaled) {
  for (Index p = 0; p < jacobian.cols(); ++p) scaled.col(p) = factors * jacobian.col(p);
}

Vector joined(const Vector& head, const Vector& tail) {
  Vector whole(head.size() + tail.size());
  whole << head, tail;
  return whole;
}

std::vector<Block> blocksOf(Index count, Index columns) {
  std::vector<Block> blocks(count);
  for (Block& block : blocks) block.setZero(laneCount, columns);
  return blocks;
}

}  // namespace

Training::Training(Learner& learner, const Batch& batch)
    : learner_(learner),
      batch_(batch),
      point_(joined(learner.parameters_, learner.coefficients_)),
      isLinear_(learner.isLinear() &&
                (batch.covariates.empty() || learner.loss_.kind != LossKind::Log)),
      jacobians_(
          blocksOf(std::min(std::ssize(batch.x), mostKeptDerivatives / (laneCount * point_.size())),
                   point_.size())),
      pending_(blocksOf(std::min(std::ssize(batch.x), blocksPerGram),
                        (point_.size() + gramStep - 1) / gramStep * gramStep)),
      fitted_(evaluateAt(point_)),
      damping_(firstDamping),
      cholesky_(point_.size()) {}

double Training::workPerStep(Index rows, Index parameters) {
  const auto size = static_cast<double>(parameters);
  const auto thinning = static_cast<double>(hessianThinning(rows, parameters));
  return size * (static_cast<double>(rows) * (25 + size / thinning / 2) + 2 * size * size);
}

Lanes Training::evaluateBlock(const float* point, Index block, Block& jacobian, bool derive) const {
  const Lanes values = learner_.evaluate(point, batch_.x[block], jacobian, derive);
  const Index first = learner_.size();
  const Index count = point_.size() - first;
  if (count == 0) return values;
  const Block& covariates = batch_.covariates[block];
  const Lanes effect = combine(point + first, covariates, count);
  if (learner_.loss_.kind != LossKind::Log) {
    jacobian.middleCols(first, count) = covariates.leftCols(count);
    return values + effect;
  }
  const Lanes factors = exponential(effect.min(mostExponent));
  for (Index k = 0; k < count; ++k) jacobian.col(first + k) = values * covariates.col(k);
  if (derive) scaleRows(factors, jacobian, jacobian);
  return values * factors;
}

Block Training::evaluateAt(const Vector& point) {
  const Eigen::VectorXf single = point.cast<float>();
  const bool isDerived = isLinear_ && derivedAt_.size() > 0;
  Block fitted(laneCount, batch_.x.size());
  for (Index b = 0; b < fitted.cols(); ++b) {
    if (b >= std::ssize(jacobians_)) {
      fitted.col(b) = evaluateBlock(single.data(), b, pending_[0], false);
    } else if (isDerived) {
      fitted.col(b) = combine(single.data(), jacobians_[b], single.size());
    } else {
      fitted.col(b) = evaluateBlock(single.data(), b, jacobians_[b], true);
    }
  }
  derivedAt_ = point;
  return fitted;
}

void Training::linearise(const SmoothLoss::Derivatives& derivatives) {
  const Index size = point_.size();
  const Index thinning = hessianThinning(batch_.problem.rows(), size);
  const Eigen::VectorXf single = point_.cast<float>();
  if (!isLinear_ && derivedAt_ != point_) evaluateAt(point_);
  const bool hasGram =
      isLinear_ && curvature_.size() > 0 && (curvature_ == derivatives.curvature).all();
  if (!hasGram) curvature_ = derivatives.curvature;

  Matrix gram = Matrix::Zero(pending_[0].cols(), pending_[0].cols());
  std::size_t filled = 0;
  descent_.setZero(size);
  for (Index b = 0; b < std::ssize(batch_.x); ++b) {
    const bool isKept = b < std::ssize(jacobians_);
    Block& jacobian = isKept ? jacobians_[b] : pending_[filled];
    if (!isKept) evaluateBlock(single.data(), b, jacobian, true);
    addDescent(jacobian, derivatives.descent.col(b), descent_);
    if (hasGram || b % thinning != 0) continue;
    scaleRows((static_cast<float>(thinning) * curvature_.col(b)).sqrt(), jacobian,
              pending_[filled]);
    if (++filled < pending_.size()) continue;
    addGram(pending_, gram);
    filled = 0;
  }
  if (filled > 0) addGram(std::span(pending_).first(filled), gram);
  if (!hasGram) gram_ = gram.topLeftCorner(size, size).selfadjointView<Eigen::Lower>();
}

void Training::estimateNoise(const SmoothLoss::Derivatives& derivatives) {
  // The sandwich form is right for every loss. Each row has one say in it, whatever its precision.
  double squares = 0;
  double curvature = 0;
  double weights = 0;
  for (Index i = 0; i < batch_.problem.rows(); ++i) {
    squares += std::pow(derivatives.descent(i), 2) / batch_.precisions[i];
    curvature += derivatives.curvature(i) / batch_.precisions[i];
    weights += batch_.problem.weights[i];
  }
  if (const auto& [kind, level] = learner_.loss_; kind == LossKind::Quantile) {
    // More than this only shows that the fit has not yet reached its level.
    squares = std::min(squares, weights * level * (1 - level));
  }
  const auto rows = static_cast<double>(batch_.problem.rows());
  const double spare = std::max(rows - learner_.degreesOfFreedom_, 0.5);
  learner_.noise_ = std::max(squares / curvature * rows / spare, leastNoise);
  learner_.meanCurvature_ = curvature / rows;
}

void Training::setPenalty() {
  const double noise = learner_.noise_;
  precision_.setZero(point_.size(), point_.size());
  precision_.diagonal().tail(learner_.coefficients_.size()).fill(noise / coefficientVariance);
  learner_.prior_.addPrecision(noise, precision_);
  drift_ = learner_.softening_ / 2 * noise * learner_.prior_.scaledEnergy(point_);
  for (const Index p : learner_.logSoftnesses_) {
    precision_(p, p) += noise / logSoftnessVariance;
    drift_[p] += noise * logSoftnessMean / logSoftnessVariance;
  }
}

double Training::penaltyAt(const Vector& parameters) const {
  double penalty = 0;
  for (Index p = 0; p < parameters.size(); ++p) {
    penalty += parameters[p] * (precision_.col(p).dot(parameters) / 2 - drift_[p]);
  }
  return penalty;
}

void Training::setHessian(double damping) {
  // Halfway between Levenberg's scaling and Marquardt's.
  const double typical = gram_.diagonal().mean();
  hessian_ = gram_ + precision_;
  for (Index p = 0; p < hessian_.rows(); ++p) {
    const double own = gram_(p, p);
    hessian_(p, p) += leastDamping * own + damping * std::sqrt((own + 1e-6 * typical) * typical);
  }
}

double Training::retunePrior() {
  setHessian(leastDamping);
  Indices all(point_.size());
  std::iota(all.begin(), all.end(), 0);
  if (!cholesky_.factor(hessian_, all)) return 0;
  Matrix covariance = cholesky_.inverse();
  learner_.degreesOfFreedom_ = covariance.cwiseProduct(gram_).sum();
  covariance *= learner_.noise_;
  learner_.coefficientVariances_ = covariance.diagonal().tail(learner_.coefficients_.size());
  const double gain = learner_.prior_.retune(point_, covariance);
  setPenalty();
  return gain;
}

std::optional<Vector> Training::proposal() {
  const Vector& start = point_;
  Box limits{Vector::Constant(start.size(), -infinity), Vector::Constant(start.size(), infinity)};
  limits.lower.head(learner_.size()) = learner_.limits_.lower;
  limits.upper.head(learner_.size()) = learner_.limits_.upper;
  for (const Index p : learner_.logSoftnesses_) {
    limits.lower[p] = std::max(limits.lower[p], start[p] - 1);
    limits.upper[p] = std::min(limits.upper[p], start[p] + 1);
  }
  setHessian(damping_);
  // Minus the gradient, for the free parameters only.
  Vector descent(start.size());
  Indices free;
  free.reserve(start.size());
  for (int p = 0; p < start.size(); ++p) {
    const double own = descent_[p] + drift_[p] - precision_.col(p).dot(start);
    if (own < 0 ? start[p] <= limits.lower[p] : start[p] >= limits.upper[p]) continue;
    descent[std::ssize(free)] = own;
    free.push_back(p);
  }
  Vector point = start;
  for (int round = 0; round < mostLimitRounds && !free.empty(); ++round) {
    if (!cholesky_.factor(hessian_, free)) return std::nullopt;
    cholesky_.solve(descent);
    // The others have no descent left, but for what the limits cut off.
    std::vector<std::pair<int, double>> cutOff;
    for (Index k = 0; k < std::ssize(free); ++k) {
      const int p = free[k];
      const double wanted = point[p] + descent[k];
      point[p] = std::clamp(wanted, limits.lower[p], limits.upper[p]);
      if (point[p] != wanted) cutOff.emplace_back(std::exchange(free[k], -1), wanted - point[p]);
    }
    if (cutOff.empty()) break;
    std::erase(free, -1);
    descent.setZero();
    for (const auto& [held, excess] : cutOff) {
      for (Index k = 0; k < std::ssize(free); ++k) descent[k] += hessian_(free[k], held) * excess;
    }
  }
  return point;
}

double Training::step(bool retune) {
  const SmoothLoss loss(learner_.loss_, batch_, fitted_);
  const SmoothLoss::Derivatives derivatives = loss.derivatives(fitted_);
  linearise(derivatives);
  // The residuals of an untrained addition say nothing about the noise.
  if (retune || learner_.noise_ == infinity) estimateNoise(derivatives);
  setPenalty();
  const double priorGain = retune ? retunePrior() : 0;

  const double before = loss.total(fitted_) + penaltyAt(point_);
  for (int attempt = 0; attempt < mostAttempts; ++attempt) {
    if (const std::optional<Vector> point = proposal()) {
      Block fitted = evaluateAt(*point);
      const double gain = before - loss.total(fitted) - penaltyAt(*point);
      if (gain > 0) {
        point_ = *point;
        learner_.parameters_ = point_.head(learner_.size());
        learner_.coefficients_ = point_.tail(learner_.coefficients_.size());
        fitted_ = std::move(fitted);
        if (attempt == 0) damping_ = std::max(damping_ / dampingFall, 1e-3 * leastDamping);
        return priorGain + gain / learner_.noise_;
      }
      // At the minimum, rounding decides the sign.
      if (gain > -1e-3 * learner_.noise_) break;
    }
    damping_ = std::max(dampingRise * damping_, leastDamping);
  }
  return priorGain;
}

}  // namespace convexreg
