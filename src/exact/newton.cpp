#include "exact/newton.hpp"

#include <algorithm>

#include "exact/tolerances.hpp"

namespace convexreg::exact {
namespace {

constexpr int mostSteps = 200;
/// A step is idle unless it lowers the least error so far to this share.
constexpr double worthwhileRatio = 0.8;
constexpr int mostIdleSteps = 25;
constexpr double fastestRefinement = 1e-3;
/// A row without curvature of its own is held to its last value by this much, per unit of weight.
constexpr double proximalWeight = 1e-6;
/// The same for a coefficient, in light rows: enough for a projection, and soon settled.
constexpr double anchorShare = 0.01;
constexpr double gapPerAccuracy = 10;
constexpr double leastSpread = 1e-6;
/// Reweighting can cycle. After this many steps, they shorten whenever the error grows.
constexpr int undampedSteps = 12;
constexpr double heaviestDamping = 0.05;
/// Bounds that stay violated for some exact steps start again, firmer. Past a limit, they conflict.
constexpr int mostStrainedSteps = 3;
constexpr double firmingFactor = 1e3;
constexpr double mostFirmness = 1e6;

}  // namespace

bool Patience::lasts(double error) {
  const bool worthwhile = error < worthwhileRatio * least_ || error == infinity;
  if (worthwhile) least_ = error;
  idleSteps_ = worthwhile ? 0 : idleSteps_ + 1;
  return --stepsLeft_ > 0 && idleSteps_ < mostIdleSteps;
}

double lightWeightOf(const Problem& problem) {
  const auto weights = problem.weights.array();
  return 1 / (weights > 0).select(weights.inverse(), 1).mean();
}

Newton::Newton(const Problem& problem, Solver& solver, const Clock& clock)
    : problem_(problem),
      solver_(solver),
      clock_(clock),
      hasCorners_(problem.loss.kind == LossKind::Quantile || problem.between.lower.size() > 0),
      fitted_(problem.y),
      error_(hasCorners_ || problem.loss.hasLevel() ? 1 : 0) {
  if (problem.covariates.cols() == 0) return;
  squares_.anchor = solver.coefficients();
  squares_.anchorWeight = anchorShare * lightWeightOf(problem);
}

void Newton::holdCoefficients(Vector anchor, double weight) {
  squares_.anchor = std::move(anchor);
  squares_.anchorWeight = weight;
  anchorFollows_ = false;
}

void Newton::restartHinges() {
  hinges_.reset();
  conflict_.clear();
  firmness_ = error_ = 1;
}

void Newton::approximate() {
  const Loss& loss = problem_.loss;
  // The model is curvature·(m − fitted)² − 2·force·m.
  Vector& curvature = squares_.weights;
  Vector& force = squares_.targets;
  curvature.resize(problem_.rows());
  force.resize(problem_.rows());
  const bool inHinges = loss.kind == LossKind::Quantile && hinges_;
  const double proximal = proximalWeight / std::max(spread_, 1.0);
  for (Index i = 0; i < problem_.rows(); ++i) {
    const double residual = problem_.y[i] - fitted_[i];
    const double tilt = steps_ == 0 && loss.hasLevel() ? 0.5 : loss.tilt(residual);
    curvature[i] = problem_.weights[i] * (inHinges ? proximal : tilt);
    force[i] = inHinges ? 0 : curvature[i] * residual;
    // In the first fit, a point to pass through is an ordinary row.
    if (curvature[i] == 0 && !hinges_) curvature[i] = 1;
  }
  if (hinges_) {
    // A few heavy rows that are fitted closely must not stiffen until their rounding drowns the
    // rest.
    const double spread = std::max(spread_, (problem_.y - fitted_).cwiseAbs().mean());
    hinges_->addModel(fitted_, std::min(spread, 1.0), curvature, force);
  }
  squares_.targets = fitted_ + force.cwiseQuotient(curvature);
}

double Newton::expectileError(const Vector& fitted) const {
  double error = 0;
  for (Index i = 0; i < problem_.rows(); ++i) {
    const double y = problem_.y[i];
    if (steps_ == 0 || (y > fitted[i]) != (y > fitted_[i]))
      error = std::max(error, std::abs(y - fitted[i]));
  }
  return error;
}

double Newton::gapPerError() const {
  const double spread = std::min(spread_, 1.0);
  const Loss& loss = problem_.loss;
  return gapPerAccuracy * problem_.weights.sum() * std::min(loss(spread), loss(-spread)) / spread;
}

double Newton::advanceHinges(const Vector& fitted, double accuracy) {
  spread_ = (problem_.y - fitted).cwiseAbs().dot(problem_.weights) / problem_.weights.sum();
  // Residuals below the looseness of the solve may be yet to show.
  spread_ = std::max({spread_, looseness_, leastSpread});
  if (hinges_) {
    const double length = hinges_->advance(fitted, accuracy * gapPerError() / 2);
    strainedSteps_ = hinges_->strained() ? strainedSteps_ + 1 : 0;
    if (strainedSteps_ <= mostStrainedSteps) return length;
    if (firmness_ >= mostFirmness) conflict_ = hinges_->strainedRows();
    firmness_ *= firmingFactor;
    strainedSteps_ = 0;
  }
  hinges_.emplace(problem_, fitted, spread_, firmness_);
  return 1;
}

double Newton::advance(double accuracy) {
  const Vector coefficients = solver_.coefficients();
  const Vector fitted = withCovariates(solver_.values(), problem_.covariates, coefficients, {});
  double error = problem_.loss.kind == LossKind::Expectile ? expectileError(fitted) : 0;
  if (anchorFollows_) {
    error = std::max(error, (coefficients - squares_.anchor).lpNorm<Eigen::Infinity>());
    squares_.anchor = coefficients;
  }
  if (steps_ > undampedSteps) {
    damping_ = std::clamp(damping_ * (error > error_ ? 0.5 : 1.25), heaviestDamping, 1.0);
  }
  double length = damping_;
  if (hasCorners_) {
    const double allowed = advanceHinges(fitted, accuracy);
    if (hinges_->gap() > 0) length = allowed;
    error = std::max({error, hinges_->violation(), hinges_->gap() / gapPerError()});
  }
  fitted_ += length * (fitted - fitted_);
  ++steps_;
  return error;
}

void Newton::minimise(double accuracy) {
  const bool oneStep = problem_.loss.kind == LossKind::Squared && !hasCorners_ &&
                       (!anchorFollows_ || squares_.anchor.size() == 0);
  squares_.covariates = problem_.covariates;
  if (hinges_) hinges_->followBounds();
  Patience patience(mostSteps);
  looseness_ = tolerance::accuracyPerError * std::min(error_, 1.0);
  do {
    // A loose solve could leave a violation that an exact one would not.
    looseness_ = std::max(accuracy, strainedSteps_ > 1 ? 0 : looseness_);
    approximate();
    solver_.solve(squares_, looseness_, looseness_ > accuracy ? Hold::OnAverage : Hold::Everywhere);
    if (oneStep || clock_.expired()) return;
    error_ = advance(accuracy);
    if (error_ <= accuracy && looseness_ == accuracy && (!hinges_ || hinges_->settled())) return;
    const double loosest = error_ == infinity ? tolerance::accuracyPerError : looseness_;
    looseness_ = std::min(
        std::max(tolerance::accuracyPerError * error_, fastestRefinement * looseness_), loosest);
  } while (conflict_.empty() && patience.lasts(error_));
}

}  // namespace convexreg::exact
