#include "additive/adaptive/adaptive.hpp"

#include <algorithm>

#include "additive/tolerances.hpp"
#include "smooth/noise.hpp"

namespace convexreg::additive {
namespace {

/// Up to this many inputs, all are tried. A path knows nothing of shapes, and can miss a weak one.
constexpr int mostUnscreened = 16;
constexpr int mostFits = 4;
/// Screening makes no model, so this share of a time limit is added if it has left less.
constexpr double overtimeShare = 0.4;
/// Weights whose logarithms move by less than twice this would change the fit by too little.
constexpr double leastSpreadChange = 0.15;

const Candidate& bestOf(const std::vector<Stop>& path) {
  const auto error = [](const Stop& stop) { return stop.penalised.errors.sum(); };
  return std::ranges::min_element(path, {}, error)->penalised;
}

/// The blocks to try, in the order in which they joined the path, so that the strong come first.
Indices screened(const std::vector<Stop>& path, int blocks) {
  Indices chosen;
  std::vector<bool> seen(blocks);
  const auto add = [&](int block) {
    if (!seen[block]) chosen.push_back(block);
    seen[block] = true;
  };
  for (const Stop& stop : path) std::ranges::for_each(stop.penalised.solution.blocks, add);
  for (int block = 0; blocks <= mostUnscreened && block < blocks; ++block) add(block);
  return chosen;
}

}  // namespace

AdaptiveFit::AdaptiveFit(const Sample& sample, const std::vector<Stop>& path,
                         const Progress& progress)
    : sample_(sample),
      reweighting_{Vector::Ones(sample.rows()), sample.y()},
      linear_(sample.linearPart()) {
  const Progress overtime = overtimeOf(progress, overtimeShare);
  std::vector<SplineTerm> terms = firstTerms(path, overtime);
  const Vector& errors = bestOf(path).errors;
  double variance = errors.size() > 0 ? errors.sum() : linear_.remainder(sample.y()).squaredNorm();
  for (int fits = 1;; ++fits) {
    backfit_.emplace(Backfit::Data{linear_, linear_.remainder(reweighting_.targets),
                                   sample.independentRows(), static_cast<double>(sample.blocks())},
                     std::move(terms), variance, overtime);
    leverages_ = backfit_->leverages();
    const Vector fitted = reweighting_.targets - misses();
    if (fits == mostFits || progress.expired() || !followNoise(fitted)) break;
    variance = linear_.remainder(reweighting_.targets - fitted).squaredNorm();
    // No input may be lost now. They take as long as the first time, which was within the limit.
    terms = nextTerms(overtimeOf(progress, infinity));
  }
}

std::vector<SplineTerm> AdaptiveFit::firstTerms(const std::vector<Stop>& path, const Clock& clock) {
  std::vector<SplineTerm> terms;
  for (const int block : screened(path, sample_.blocks())) {
    const bool promising = std::ranges::binary_search(bestOf(path).solution.blocks, block);
    const std::size_t before = terms.size();
    const bool added = finishes([&] {
      stopIfExpired(&clock);
      InputTerms input(sample_, sample_.inputOf(block));
      input.addTo(terms, linear_, promising, clock);
      inputs_.push_back(input);
    });
    if (added) continue;
    while (terms.size() > before) terms.pop_back();
    break;
  }
  return terms;
}

std::vector<SplineTerm> AdaptiveFit::nextTerms(const Clock& clock) {
  std::vector<SplineTerm> terms;
  for (InputTerms& input : inputs_)
    input.addTo(terms, linear_, backfit_->terms()[input.place()].included, clock);
  return terms;
}

bool AdaptiveFit::followNoise(const Vector& fitted) {
  // An exact fit leaves only rounding, and the spline's own error.
  if (backfit_->noise() <= tolerance::leastNoise) return false;
  RowMatrix x(sample_.rows(), inputs_.size());
  for (Index k = 0; k < x.cols(); ++k) x.col(k) = inputs_[k].scaled();
  const Vector residuals = sample_.y() - reweighting_.targets +
                           misses().cwiseQuotient((1 - leverages_.array()).sqrt().matrix());
  const Vector weights = sample_.weights() * static_cast<double>(sample_.rows());
  Reweighting next = reweigh(x, sample_.y(), fitted, residuals, weights);
  const double moved =
      (next.targets - reweighting_.targets).cwiseProduct(linear_.one()).squaredNorm();
  // A move of one row's noise is of no account.
  if (spreadChange(reweighting_.spreads, next.spreads) < leastSpreadChange &&
      moved < backfit_->noise())
    return false;
  reweighting_ = std::move(next);
  const Vector precisions = weights.cwiseQuotient(reweighting_.spreads.cwiseAbs2());
  linear_ = sample_.linearPart(precisions / precisions.sum());
  return true;
}

Model AdaptiveFit::model() const {
  Vector left = reweighting_.targets;
  for (const SplineTerm& term : backfit_->terms()) {
    if (term.included) left -= term.map().values(term.slopes);
  }
  std::vector<Component> parts;
  for (const InputTerms& input : inputs_) {
    Component part = input.component(*backfit_);
    if (!std::get<Spline>(part.form).slopes.isZero(0)) parts.push_back(std::move(part));
  }
  Model model = sample_.assemble(std::move(parts), left, linear_);
  for (Index k = 0; k < std::ssize(model.covariates); ++k) {
    const double error = standardError(k);
    if (error > 0) model.covariates[k].standardError = error * sample_.covariateUnit(k);
  }
  return model;
}

// The coefficient reads y less the components, and their errors are uncorrelated with its reading.
// Its own part is White's sandwich, as a level may be noisier than the rest. A level of few rows
// shows too little of that, so the even noise is a floor.
double AdaptiveFit::standardError(Index covariate) const {
  const Vector estimator = linear_.estimator(covariate + 1);
  double fromComponents = 0;
  for (const SplineTerm& term : backfit_->terms()) {
    if (!term.included) continue;
    const Vector overlaps = term.correlate(estimator);
    fromComponents += overlaps.dot(Vector(term.smoother * overlaps));
  }
  const double sandwich =
      (estimator.cwiseProduct(backfit_->residual()).array().square() / (1 - leverages_.array()))
          .sum();
  return std::sqrt(std::max(sandwich, backfit_->noise() * estimator.squaredNorm()) +
                   backfit_->noise() * fromComponents);
}

double AdaptiveFit::heldOutError() const {
  const Vector heldOut = misses().array() / (1 - leverages_.array());
  return (sample_.y() - reweighting_.targets + heldOut).cwiseAbs2().dot(sample_.weights());
}

}  // namespace convexreg::additive
