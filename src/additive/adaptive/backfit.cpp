#include "additive/adaptive/backfit.hpp"

#include <algorithm>
#include <utility>

#include "additive/tolerances.hpp"

namespace convexreg::additive {
namespace {

constexpr int mostRounds = 12;
constexpr int mostFinalSweeps = 4;
/// A sweep is the last if it moves the fit by less than this share of the noise, for each term.
constexpr double settledMove = 0.25;
/// The noise must also have kept this share of its estimate.
constexpr double settledNoise = 0.9;
/// The joint solve ends within this share of the noise.
constexpr double solvedMove = 1e-3;
constexpr int mostGradientSteps = 200;

/// So many of the weakest terms are fitted without, unless their evidence is beyond doubt.
constexpr int mostPruned = 24;
constexpr double certainEvidence = 2000;
/// No row counts for more evidence than this.
constexpr double mostRowEvidence = 3;
/// What the plainest curve costs. A term is not dropped for having chosen a costlier one.
constexpr double plainestCost = 2.5;

double dot(const Matrix& a, const Matrix& b) { return a.cwiseProduct(b).sum(); }

}  // namespace

Backfit::Backfit(Data data, std::vector<SplineTerm> terms, double noiseVariance,
                 const Progress& progress)
    : data_(std::move(data)),
      clock_(progress),
      terms_(std::move(terms)),
      noise_(std::max(noiseVariance / data_.rows, tolerance::leastNoise)) {
  for (const SplineTerm& term : terms_) widest_ = std::max(widest_, term.size());
  const auto settles = [&](bool choosing) {
    const double before = noise_;
    const double moved = sweep(choosing);
    estimateNoise();
    progress.report({.phase = "round", .step = sweeps_, .objective = residual_.squaredNorm()});
    const auto count = static_cast<double>(std::ranges::count(terms_, true, &SplineTerm::included));
    return progress.expired() ||
           (moved <= settledMove * count * noise_ && noise_ > settledNoise * before);
  };
  // A sweep alone would creep where inputs are correlated.
  for (int round = 0; round < mostRounds; ++round) {
    solveJointly();
    if (settles(true)) break;
  }
  if (progress.expired() || !prune()) return;
  for (int round = 0; round < mostFinalSweeps; ++round) {
    solveJointly();
    if (settles(false)) break;
  }
}

Matrix Backfit::correlate(const Vector& rows) const {
  Matrix all = Matrix::Zero(widest_, std::ssize(terms_));
  for (Index j = 0; j < all.cols(); ++j) {
    if (terms_[j].included) all.col(j).head(terms_[j].size()) = terms_[j].correlate(rows);
  }
  return all;
}

Vector Backfit::values(const Matrix& slopes) const {
  Vector sum = Vector::Zero(data_.y.size());
  for (Index j = 0; j < slopes.cols(); ++j) {
    if (terms_[j].included) sum += terms_[j].map().values(slopes.col(j).head(terms_[j].size()));
  }
  return data_.linear.remainder(sum);
}

// Conjugate gradients on the backfitting equations, with the smoothers S as preconditioner. The
// diagonal blocks are S⁻¹, which need not exist, so each direction is kept as S·source.
Matrix Backfit::smoothJointly(Matrix correlations, const Clock& clock) const {
  const auto each = [&](const Matrix& columns, bool byGram) {
    Matrix products = Matrix::Zero(columns.rows(), columns.cols());
    for (Index j = 0; j < columns.cols(); ++j) {
      const SplineTerm& term = terms_[j];
      if (!term.included) continue;
      const Vector column = columns.col(j).head(term.size());
      products.col(j).head(term.size()) = Vector((byGram ? term.gram() : term.smoother) * column);
    }
    return products;
  };
  Matrix slopes = Matrix::Zero(correlations.rows(), correlations.cols());
  Matrix source = correlations;
  Matrix direction = each(source, false);
  double left = dot(direction, correlations);
  for (int step = 0; step < mostGradientSteps && left > solvedMove * noise_; ++step) {
    const Matrix image = source - each(direction, true) + correlate(values(direction));
    const double curvature = dot(direction, image);
    if (!(curvature > tolerance::variance * left)) break;
    slopes += left / curvature * direction;
    correlations -= left / curvature * image;
    const Matrix smoothed = each(correlations, false);
    const double before = std::exchange(left, dot(smoothed, correlations));
    source = correlations + left / before * source;
    direction = smoothed + left / before * direction;
    if (clock.expired()) break;
  }
  return slopes;
}

Vector Backfit::jointResidual() const {
  return data_.y - values(smoothJointly(correlate(data_.y), clock_));
}

void Backfit::solveJointly() {
  Matrix slopes = smoothJointly(correlate(data_.y), clock_);
  // The last sweep's slopes are better than those of a solve that time has cut short.
  const bool keepsLast = sweeps_ > 0 && clock_.expired();
  for (Index j = 0; j < slopes.cols(); ++j) {
    auto solved = slopes.col(j).head(terms_[j].size());
    if (keepsLast) solved = terms_[j].slopes;
    terms_[j].slopes = solved;
  }
  residual_ = data_.y - values(slopes);
}

// By Laplace's rule of succession, from the other inputs. Where most are idle, that alone would let
// in a false one every few fits.
double Backfit::logPriorOdds(const SplineTerm& term) const {
  constexpr double cautionIfSparse = 1.6;
  const auto counts = [&](const SplineTerm& other) {
    return other.included && !other.ofStrays && &other != &term;
  };
  const auto others = static_cast<double>(std::ranges::count_if(terms_, counts));
  const double odds = std::log((others + 1) / std::max(data_.inputs - others, 1.0));
  return odds < 0 ? cautionIfSparse * odds : odds;
}

double Backfit::sweep(bool choosing) {
  ++sweeps_;
  double moved = 0;
  for (SplineTerm& term : terms_) {
    // An included term is fitted even when time is up, as only that gives it its shape.
    if ((clock_.expired() || !choosing) && !term.included) continue;
    const Vector before = residual_;
    if (term.included) residual_ += term.values(term.slopes);
    term.refit(residual_, noise_);
    term.included = term.posterior.evidence + logPriorOdds(term) > 0;
    if (term.included) residual_ -= term.values(term.slopes);
    moved += (residual_ - before).squaredNorm();
  }
  return moved;
}

void Backfit::estimateNoise() {
  double degrees = data_.linear.leverages().sum();
  for (const SplineTerm& term : terms_) {
    if (term.included) degrees += dot(term.smoother + term.posterior.disagreement, term.gram());
  }
  const double left = std::max(data_.rows - degrees, 1.0);
  noise_ = std::max(residual_.squaredNorm() / left, tolerance::leastNoise);
}

// A term's evidence takes the others as fixed and the noise as even and normal. So it loses what
// the others can make up for, what one row gives it, and what uneven noise has lent it.
bool Backfit::isNeeded(SplineTerm& term, const Vector& best) {
  const Vector own = term.values(term.slopes);
  term.included = false;
  const Vector without = jointResidual();
  term.included = true;

  const Vector gains = (without.cwiseAbs2() - best.cwiseAbs2()) / (2 * noise_);
  const double claimed = ((residual_ + own).squaredNorm() - residual_.squaredNorm()) / (2 * noise_);
  const double evenSquare = residual_.squaredNorm() / static_cast<double>(own.size());
  const double unevenness = own.cwiseProduct(residual_).squaredNorm() /
                            (own.squaredNorm() * evenSquare + tolerance::underflow);
  const double granted = gains.sum() - std::max(0.0, gains.maxCoeff() - mostRowEvidence);
  const double cost = std::min(claimed - term.posterior.evidence, plainestCost);
  return logPriorOdds(term) + granted / std::max(unevenness, 1.0) > cost;
}

bool Backfit::prune() {
  std::vector<bool> tried(terms_.size());
  bool dropped = false;
  Vector best;
  for (int round = 0; round < mostPruned; ++round) {
    Index weakest = -1;
    double least = certainEvidence;
    for (Index j = 0; j < std::ssize(terms_); ++j) {
      const SplineTerm& term = terms_[j];
      // A stray is often one row, and would otherwise pull at all the other terms.
      if (tried[j] || !term.included || term.ofStrays || term.posterior.evidence >= least) continue;
      weakest = j;
      least = term.posterior.evidence;
    }
    if (weakest < 0) break;
    tried[weakest] = true;
    if (best.size() == 0) best = jointResidual();
    const bool needed = isNeeded(terms_[weakest], best);
    if (clock_.expired()) break;
    if (needed) continue;
    terms_[weakest].included = false;
    dropped = true;
    solveJointly();
    best = residual_;
  }
  return dropped;
}

// The derivative of a posterior mean by an observation is its posterior variance over the noise.
// The models' disagreement adds to it only nearby, so it does not compound as a leverage does.
Vector Backfit::leverages() const {
  constexpr double mostLeverage = 0.9;
  Vector within = data_.linear.leverages();
  Vector between = Vector::Zero(within.size());
  for (const SplineTerm& term : terms_) {
    if (!term.included) continue;
    within += term.variances(term.smoother, clock_);
    between += term.variances(term.posterior.disagreement, clock_);
  }
  const double copies = static_cast<double>(within.size()) / data_.rows;
  for (Index i = 0; i < within.size(); ++i) {
    const double heldOutRatio = 1 / (1 - std::min(copies * within[i], mostLeverage));
    within[i] = 1 - 1 / (heldOutRatio + std::min(copies * between[i], 1.0));
  }
  return within;
}

}  // namespace convexreg::additive
