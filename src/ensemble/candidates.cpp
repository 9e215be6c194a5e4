#include "ensemble/candidates.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "exact/exact.hpp"
#include "problem/location.hpp"
#include "smooth/dictionary.hpp"
#include "smooth/limits.hpp"
#include "smooth/training.hpp"

namespace convexreg {
namespace {

constexpr int foldCount = 5;

/// Enough to rank learners by, at a fraction of the cost on large data.
constexpr Index enoughRows = 36'000;
constexpr std::size_t enoughScoredRows = 4000;
/// The worst row counts as the second worst, plus at most this many typical rows.
constexpr double worstRowAllowance = 4;
constexpr StoppingRule inFolds{.steps = 10, .gain = 0.5, .largeGain = 3};
/// An exact fit does not count its degrees of freedom, and this is about what one has in noise.
constexpr double exactFreedomPerRow = 0.25;
/// Growth may take this much work for each number of the data, which are counted within limits.
constexpr double workPerNumber = 1e5;
constexpr Index leastCountedRows = 300;
constexpr Index mostCountedNumbers = 400'000;
/// A hard maximum has no softness to make up for a plane too few, or to hide one too many. So up to
/// this size it tries every one.
constexpr int mostStepwiseFacets = 6;

}  // namespace

Vector Candidate::meanValues(const Rows& points) const {
  const std::vector<Block> blocks = toBlocks(points);
  Block sum = Block::Zero(laneCount, std::ssize(blocks));
  for (const auto& learner : learners) sum += learner->values(blocks);
  return fromLanes(sum, points.rows()) / static_cast<double>(learners.size());
}

Problem forExactMethod(Problem rows, const Vector& spreads, const Box& slopes) {
  if (rows.loss.kind != LossKind::Log) rows.weights.array() /= spreads.array();
  if (rows.loss.kind == LossKind::Squared || rows.loss.kind == LossKind::Expectile) {
    rows.weights.array() /= spreads.array();
  }
  rows.weights /= rows.weights.mean();
  rows.bounds.slope = slopes;
  return rows;
}

Candidates::Candidates(Problem problem, FittedNoise noise, std::uint64_t seed,
                       const Progress& progress)
    : problem_(std::move(problem)),
      noise_(std::move(noise)),
      progress_(progress.withListener()),
      random_(seed) {
  if (problem_.rows() > enoughRows) problem_ = firstRows(problem_, enoughRows);
  const std::vector<Fold> folds = makeFolds(problem_, foldCount, seed);
  if (folds.size() < foldCount) return;
  for (const Fold& fold : folds) {
    if (scoredRows_.size() >= enoughScoredRows) break;
    folds_.push_back(fold);
    heldOut_.push_back(problem_.subset(fold.heldOut));
    scoredRows_.insert(scoredRows_.end(), fold.heldOut.begin(), fold.heldOut.end());
  }
  makeBatches();
}

void Candidates::makeBatches() {
  training_.clear();
  for (const Fold& fold : folds_)
    training_.push_back(noise_.batchOf(problem_.subset(fold.training)));
  for (Candidate& candidate : all_) candidate.heldOut -= candidate.offset * scored_->spreads;
  scored_ = noise_.batchOf(problem_.subset(scoredRows_));
  for (Candidate& candidate : all_) score(candidate);
}

void Candidates::setNoise(FittedNoise noise) {
  const bool isSame = noise.noise.isPlain() && noise_.noise.isPlain();
  noise_ = std::move(noise);
  if (!isSame) makeBatches();
}

void Candidates::setLoss(const Loss& loss) {
  problem_.loss = loss;
  makeBatches();
}

double Candidates::errorOn(const Batch& batch, const Vector& fitted) const {
  const Problem& rows = batch.problem;
  const Loss& loss = problem_.loss;
  // With covariates the floor is not on the whole fit.
  const double floor = batch.covariates.empty() ? problem_.bounds.range.low : -infinity;
  Vector losses = scorable(fitted.cwiseMax(floor), problem_.y, loss);
  for (Index i = 0; i < losses.size(); ++i) {
    const double residual = loss.residual(rows.y[i], losses[i]);
    const double unit = loss.kind == LossKind::Log ? 1 : batch.spreads[i];
    losses[i] = rows.weights[i] * loss(residual / unit);
  }
  if (loss.kind == LossKind::Squared && batch.tail < infinity) {
    const auto turn = static_cast<float>(batch.tail * std::pow(noise_.noise.scale(), 2));
    Block lanes = toLanes(losses);
    for (auto column : lanes.colwise()) column = turn * logarithm(1 + column / turn);
    // This loss already bounds the say of the worst row.
    return fromLanes(lanes, losses.size()).mean();
  }
  Index worst = 0;
  const double most = losses.maxCoeff(&worst);
  losses[worst] = 0;
  // Beyond a quantile, a few rows are meant to bear most of the loss.
  const double rare = loss.hasLevel() ? 2 * std::min(loss.level, 1 - loss.level) : 1;
  losses[worst] = std::min(most, losses.maxCoeff() + worstRowAllowance / rare * losses.mean());
  return losses.mean();
}

double Candidates::offsetOf(const Vector& heldOut, const Vector& direction) const {
  if (!problem_.loss.hasLevel()) return 0;
  const Problem& rows = scored_->problem;
  const double offset =
      locationOf((rows.y - heldOut).cwiseQuotient(direction), rows.weights, problem_.loss);
  return problem_.bounds.range.high < infinity ? std::min(offset, 0.0) : offset;
}

void Candidates::score(Candidate& candidate) const {
  candidate.offset = 0;
  candidate.error = infinity;
  if (!candidate.heldOut.allFinite()) return;
  candidate.offset = offsetOf(candidate.heldOut, scored_->spreads);
  candidate.heldOut += candidate.offset * scored_->spreads;
  candidate.error = errorOf(candidate.heldOut);
  candidate.trainingError = 0;
  for (std::size_t fold = 0; fold < candidate.learners.size(); ++fold) {
    const Batch& batch = training_[fold];
    const Vector fitted = fromLanes(candidate.fitted[fold], batch.problem.rows());
    candidate.trainingError += errorOn(batch, fitted + candidate.offset * batch.spreads) /
                               static_cast<double>(folds_.size());
  }
}

void Candidates::setHeldOut(Candidate& candidate, int fold, Vector f,
                            const Vector& coefficients) const {
  Index start = 0;
  for (int before = 0; before < fold; ++before) start += heldOut_[before].rows();
  candidate.heldOut.segment(start, heldOut_[fold].rows()) =
      withCovariates(std::move(f), heldOut_[fold].covariates, coefficients, problem_.loss);
}

Candidate Candidates::trained(std::string name, const Start& start) {
  Candidate candidate{.name = std::move(name), .heldOut = Vector(scoredRows_.size())};
  for (int fold = 0; fold < std::ssize(folds_); ++fold) {
    const Batch& batch = training_[fold];
    std::unique_ptr<Learner> learner = start(fold, batch);
    auto [steps, fitted] = learner->train(batch, inFolds, progress_);
    candidate.fitted.push_back(std::move(fitted));
    work_ += steps * Training::workPerStep(batch.problem.rows(), learner->size());
    candidate.degreesOfFreedom += learner->degreesOfFreedom() / static_cast<double>(folds_.size());
    const RowMatrix& points = heldOut_[fold].x;
    std::optional<ConvexFunction> function = learner->function();
    candidate.needsDistilling = !function;
    if (function) keepBounds(batch.problem, *function);
    setHeldOut(candidate, fold, function ? quickValues(*function, points) : learner->values(points),
               learner->coefficients());
    candidate.learners.push_back(std::move(learner));
  }
  score(candidate);
  return candidate;
}

const Candidate& Candidates::evaluate(std::string name, const Start& start) {
  return all_.emplace_back(trained(std::move(name), start));
}

void Candidates::retrain(const Candidate& candidate) {
  Candidate& own = *std::ranges::find(all_, &candidate, [](Candidate& one) { return &one; });
  own = trained(own.name, [&](int fold, const Batch&) { return own.learners[fold]->clone(); });
}

void Candidates::evaluateExact(std::string name, const Settings& settings, const Box& slopes) {
  constexpr double hopelessRatio = 5;
  constexpr Index mostCheapRows = 100;
  Candidate candidate{
      .name = std::move(name), .exact = settings, .exactSlopes = slopes, .heldOut = best().heldOut};
  for (int fold = 0; fold < std::ssize(folds_); ++fold) {
    const Batch& batch = training_[fold];
    const Estimate found =
        fitExact(forExactMethod(batch.problem, batch.spreads, slopes), settings, progress_);
    setHeldOut(candidate, fold, found.function.values(heldOut_[fold].x), found.coefficients);
    const bool hopeless = problem_.rows() > mostCheapRows &&
                          errorOf(candidate.heldOut) > hopelessRatio * best().error;
    if (hopeless || progress_.expired()) return;
  }
  candidate.degreesOfFreedom = exactFreedomPerRow * static_cast<double>(problem_.rows());
  score(all_.emplace_back(std::move(candidate)));
}

const Candidate& Candidates::growByValidation(const Candidate& plane, const std::string& name,
                                              GrowthRule growth, double share) {
  const Index width = problem_.inputs() + 1;
  const Index numbers =
      std::min(std::max(problem_.rows(), leastCountedRows) * width, mostCountedNumbers);
  const double budget = work_ + share * workPerNumber * static_cast<double>(numbers);
  const double rival = best().error;
  const auto nextCount = [&](int planes) {
    return growth == GrowthRule::Facets && planes < mostStepwiseFacets ? planes + 1
                                                                       : nextPlaneCount(planes);
  };
  const Candidate* last = &plane;
  const Candidate* bestSize = nullptr;
  double lastWork = 0;
  for (int planes = 2, misses = 0; misses < 2; planes = nextCount(planes)) {
    const bool affordable = planes * width <= mostParameters() && work_ + 2 * lastWork < budget;
    if (bestSize != nullptr && (!affordable || progress_.expired())) break;
    const double workBefore = work_;
    const double errorBefore = (bestSize != nullptr ? *bestSize : plane).error;
    last = &evaluate(join({name, " of ", planes, " planes"}), [&](int fold, const Batch& batch) {
      auto maxima = std::make_unique<SoftMaxima>(softMaximaOf(*last, fold));
      maxima->grow(batch, planes, growth, random_);
      return maxima;
    });
    lastWork = work_ - workBefore;
    if (bestSize == nullptr || last->error < bestSize->error) bestSize = last;

    // A gain must be worth a parameter. Once every input can bend, a few more like it must also
    // be enough to take the lead.
    const double unit = errorPerParameter();
    const double behind = last->error - rival;
    if (errorBefore - last->error > std::max(unit, planes > width ? behind / 4 : 0)) {
      misses = 0;
    } else {
      misses += planes > 3 && behind > last->degreesOfFreedom * unit / 2 ? 2 : 1;
    }
  }
  return *bestSize;
}

const Candidate& Candidates::best() const {
  return *std::ranges::min_element(all_, {}, &Candidate::error);
}

const Candidate& Candidates::bestConvex() const {
  return *std::ranges::min_element(all_, {}, [](const Candidate& candidate) {
    return candidate.needsDistilling || candidate.exact ? infinity : candidate.error;
  });
}

std::vector<const Candidate*> Candidates::leading(Index count) const {
  std::vector<const Candidate*> ranked;
  for (const Candidate& candidate : all_) {
    ranked.insert(std::ranges::upper_bound(ranked, candidate.error, {}, &Candidate::error),
                  &candidate);
  }
  ranked.resize(std::min(count, std::ssize(ranked)));
  return ranked;
}

double Candidates::errorPerParameter() const {
  return best().error / static_cast<double>(problem_.rows());
}

Index Candidates::mostParameters() const {
  const Index width = problem_.inputs() + 1;
  constexpr Index manyRows = 10'000;
  constexpr Index forManyRows = 520;
  // Otherwise enough for some planes, within limits.
  constexpr Index usualPlanes = 8;
  constexpr Index leastUsual = 200;
  constexpr Index mostUsual = 420;
  // Few rows can make use of no more than one each, or these.
  constexpr Index leastPlanes = 3;
  constexpr Index leastUseful = 30;
  const Index affordable = problem_.rows() > manyRows
                               ? forManyRows
                               : std::clamp(usualPlanes * width, leastUsual, mostUsual);
  return std::min(affordable, std::max({problem_.rows(), leastPlanes * width, leastUseful}));
}

}  // namespace convexreg
