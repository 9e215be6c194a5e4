#include "ensemble/ensemble.hpp"

#include <algorithm>

#include "ensemble/compact.hpp"
#include "ensemble/shift.hpp"
#include "ensemble/stack.hpp"
#include "exact/exact.hpp"
#include "smooth/distil.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

/// A rival's error exceeds the ensemble's by at most this share, over the root of the rows.
constexpr double rivalMargin = 2;
/// Learners that are not convex are worth the time that a copy takes if they have this share of the
/// weight and, among many rows or inputs, gain as much as a parameter less would.
constexpr double leastDistilledShare = 0.2;
constexpr Index mostRowsOfCheapCopy = 800;
constexpr Index mostInputsOfCheapCopy = 3;
/// A copy may take this share of the work that the candidates took.
constexpr double copyWorkShare = 1.5;
/// The rows have another shape if convexity costs this share of the error, and so many parameters.
constexpr double misshapenExcess = 0.02;
constexpr double misshapenParameters = 20;
/// A candidate with local minima is refitted from so many folds for each unit of its weight.
constexpr double refitsPerWeight = 30;
constexpr int refitSteps = 12;
constexpr int fewSteps = 4;
constexpr int lastSteps = 2;
/// An original is in doubt where it parts from the best convex learner by this share of the
/// latter's distance from the mean of y, and absurd where it parts by as much of y's spread
/// besides.
constexpr double doubtfulGap = 0.7;

/// Whether a candidate's excess loss over other predictions could well be chance.
bool isRival(const Batch& scored, const Candidate& candidate, const Vector& heldOut) {
  const Problem& rows = scored.problem;
  double sum = 0;
  double squares = 0;
  for (Index i = 0; i < rows.rows(); ++i) {
    const auto lossOf = [&](double fitted) {
      return rows.weights[i] * rows.loss((rows.y[i] - fitted) / scored.spreads[i]);
    };
    const double excess = lossOf(candidate.heldOut[i]) - lossOf(heldOut[i]);
    sum += excess;
    squares += excess * excess;
  }
  return sum < 2 * std::sqrt(squares);
}

class EnsembleBuilder {
 public:
  EnsembleBuilder(const Frame& frame, const Candidates& candidates, Pool pool, std::uint64_t seed,
                  const Progress& progress)
      : frame_(frame),
        candidates_(candidates),
        seed_(seed),
        progress_(progress),
        batch_(candidates.noise().batchOf(frame.rounded())) {
    for (const Candidate& candidate : candidates.all()) {
      const bool needsTime = candidate.needsDistilling || candidate.exact;
      if (pool == Pool::Convex && candidate.needsDistilling) continue;
      if (candidate.error < infinity && !(needsTime && progress.expired())) {
        pool_.push_back(&candidate);
      }
    }
    const Stack all = stack(candidates, pool_);
    weights_ = all.weights;
    risk_ = all.risk;
  }

  void distilNonconvex();
  Ensemble finish(const Problem& problem) const;

 private:
  std::vector<Member> refit(const Candidate& candidate, double weight) const;
  Estimate estimateOf(const Member& member) const;
  double varianceOf(const std::vector<Member>& members) const;
  Original guarded(const PointFunction& values) const;
  void dropNonconvex();
  double noiseVariance() const { return std::max(candidates_.bestConvex().error, 1e-12); }

  const Frame& frame_;
  const Candidates& candidates_;
  std::uint64_t seed_;
  const Progress& progress_;
  Batch batch_;
  std::vector<const Candidate*> pool_;
  Vector weights_;
  double risk_;
  /// The convex stand-in for the originals, whose weights here sum to 1.
  Candidate distilled_;
  ConvexFunction distilledFunction_;
  std::vector<Member> originals_;
  bool isMisshapen_ = false;
};

std::vector<Member> EnsembleBuilder::refit(const Candidate& candidate, double weight) const {
  if (candidate.exact) {
    return {{weight, nullptr, *candidate.exact, candidate.exactSlopes, candidate.offset}};
  }
  // Each fold's learner has found its own local minimum, and their mean varies less than any one.
  const Index wanted =
      candidate.learners[0]->hasLocalMinima() ? std::lround(refitsPerWeight * weight) : 1;
  const Index count = std::clamp<Index>(wanted, 1, std::ssize(candidate.learners));
  std::vector<Member> members;
  for (Index fold = 0; fold < count; ++fold) {
    std::unique_ptr<Learner> learner = candidate.learners[fold]->clone();
    // On large data a fold's learner is all but there, and each step is dear.
    const bool isLarge = batch_.problem.rows() > candidates_.problem().rows();
    const int steps = isLarge && !learner->hasLocalMinima() ? lastSteps
                      : isLarge || count > 1                ? fewSteps
                                                            : refitSteps;
    if (!progress_.expired()) learner->train(batch_, {.steps = steps}, progress_);
    members.push_back({.weight = weight / static_cast<double>(count),
                       .learner = std::move(learner),
                       .offset = candidate.offset});
  }
  return members;
}

Estimate EnsembleBuilder::estimateOf(const Member& member) const {
  if (member.learner) {
    Estimate part{*member.learner->function(), {}, member.learner->coefficients()};
    keepBounds(batch_.problem, part.function);
    return part;
  }
  // The rows as they are, of which an exact method can use every digit.
  Problem rows = frame_.scaled().subset(frame_.origins());
  rows.weights = batch_.problem.weights;
  rows.between = {};
  rows.bounds.through = {};
  Estimate part = fitExact(forExactMethod(std::move(rows), batch_.spreads, member.exactSlopes),
                           member.exact, progress_);
  part.function.terms[0].planes.addFloor(part.function.floor);
  return part;
}

/// Of the members' fitted values, in squared spreads at a typical row.
double EnsembleBuilder::varianceOf(const std::vector<Member>& members) const {
  double variance = 0;
  for (const Member& member : members) {
    if (member.learner) variance += member.weight * member.learner->variance();
  }
  return variance / batch_.problem.weights.sum();
}

/// Away from the rows, a learner that need not be convex may do anything. Where it parts from the
/// best convex one, a copy need not follow it closely.
Original EnsembleBuilder::guarded(const PointFunction& values) const {
  const auto doubts = [this, values](const Rows& x) {
    const Vector safe = candidates_.bestConvex().meanValues(x);
    Vector doubts = (values(x) - safe).cwiseAbs();
    for (Index i = 0; i < doubts.size(); ++i) {
      const double gap = doubts[i];
      const double size = std::abs(safe[i]);
      doubts[i] *= std::min(1.0, gap / (doubtfulGap * size + 1e-9)) / std::sqrt(noiseVariance());
      if (gap > doubtfulGap * (size + 1)) doubts[i] = infinity;
    }
    return doubts;
  };
  return {values, [this](const Rows& x) { return candidates_.noise().spreadsAt(x); }, doubts};
}

void EnsembleBuilder::distilNonconvex() {
  double share = 0;
  for (Index k = 0; k < weights_.size(); ++k) share += pool_[k]->needsDistilling ? weights_[k] : 0;
  if (share == 0) return;
  const std::vector<const Candidate*> pool = pool_;
  const Vector weights = weights_;
  const double risk = risk_;
  dropNonconvex();
  const bool isDear = batch_.problem.inputs() > mostInputsOfCheapCopy ||
                      batch_.problem.rows() > mostRowsOfCheapCopy;
  if (share < leastDistilledShare || (isDear && risk_ - risk < candidates_.errorPerParameter()))
    return;
  const Problem& scored = candidates_.scored().problem;
  distilled_.heldOut = Vector::Zero(scored.rows());
  double heaviest = 0;
  for (Index k = 0; k < weights.size(); ++k) {
    const Candidate& candidate = *pool[k];
    if (!candidate.needsDistilling || weights[k] == 0) continue;
    const double weight = weights[k] / share;
    distilled_.heldOut += weight * candidate.heldOut;
    distilled_.degreesOfFreedom += weight * candidate.degreesOfFreedom;
    distilled_.offset += weight * candidate.offset;
    distilled_.trainingError += weight * (candidate.trainingError - candidate.error);
    originals_.push_back(refit(candidate, weight)[0]);
    if (weight > heaviest) distilled_.name = candidate.name;
    heaviest = std::max(heaviest, weight);
  }
  const PointFunction original = [&](const Rows& x) {
    Vector sum = Vector::Zero(x.rows());
    for (const Member& member : originals_) sum += member.weight * member.learner->values(x);
    return sum;
  };
  distilledFunction_ = distil(guarded(original), frame_,
                              {.tolerance = copyTolerance * varianceOf(originals_) / share,
                               .formulaSize = formulaSizeFor(frame_),
                               .seed = seed_,
                               .mostWork = copyWorkShare * candidates_.work()},
                              progress_)
                           .function;

  // The copy is charged for all that it fails to copy, and then competes again.
  const auto whole = [&](Vector f) {
    return withCovariates(std::move(f), scored.covariates, originals_[0].learner->coefficients(),
                          scored.loss);
  };
  const double freeError = candidates_.errorOf(distilled_.heldOut);
  distilled_.heldOut +=
      whole(quickValues(distilledFunction_, scored.x)) - whole(original(scored.x));
  distilled_.error = candidates_.errorOf(distilled_.heldOut);
  distilled_.trainingError += distilled_.error;
  if (std::isfinite(distilled_.error)) pool_.push_back(&distilled_);
  dropNonconvex();
  const double excess = std::min(distilled_.error, candidates_.bestConvex().error) / freeError - 1;
  isMisshapen_ =
      excess > misshapenExcess + misshapenParameters / static_cast<double>(scored.rows());
}

void EnsembleBuilder::dropNonconvex() {
  std::erase_if(pool_, [](const Candidate* candidate) { return candidate->needsDistilling; });
  const Stack convex = stack(candidates_, pool_);
  weights_ = convex.weights;
  risk_ = convex.risk;
}

Ensemble EnsembleBuilder::finish(const Problem& problem) const {
  Ensemble ensemble{.noise = candidates_.noise()};
  ConvexFunction& function = ensemble.estimate.function;
  Report& report = ensemble.estimate.report;
  Vector& coefficients = ensemble.estimate.coefficients;
  const Batch& scored = candidates_.scored();
  function.terms = {{{RowMatrix::Zero(1, problem.inputs()), Vector::Zero(1)}}};
  coefficients = Vector::Zero(problem.covariates.cols());
  Vector heldOut = Vector::Zero(scored.problem.rows());
  for (Index k = 0; k < weights_.size(); ++k) {
    const Candidate& candidate = *pool_[k];
    const double weight = weights_[k];
    if (weight == 0) continue;
    heldOut += weight * (candidate.heldOut - candidate.offset * scored.spreads);
    const bool isShifted = scored.problem.loss.hasLevel() && !candidate.learners.empty() &&
                           !candidate.learners[0]->loss().hasLevel();
    addShare(report,
             {(isShifted ? "shifted mean by " : "") + candidate.name, weight,
              heldOutError(problem, atProblemRows(candidate.heldOut, frame_, candidates_))});
    if (&candidate == &distilled_) {
      addTo(function, distilledFunction_, weight);
      for (const Member& member : originals_) {
        ensemble.members.emplace_back(member).weight *= weight;
        coefficients += weight * member.weight * member.learner->coefficients();
      }
      continue;
    }
    for (const Member& member : refit(candidate, weight)) {
      Estimate part = estimateOf(member);
      addTo(function, std::move(part.function), member.weight);
      coefficients += member.weight * part.coefficients;
      ensemble.members.push_back(member);
    }
  }
  function = anchored(std::move(function));
  ensemble.meanShare = shiftToTarget(candidates_, function, heldOut);
  keepBounds(batch_.problem, function);
  ensemble.variance = varianceOf(ensemble.members);
  ensemble.isMisshapen = isMisshapen_;

  Vector variances = Vector::Zero(coefficients.size());
  double known = 0;
  for (const Member& member : ensemble.members) {
    if (!member.learner) continue;
    // Members that disagree add to the doubt.
    variances += member.weight * (member.learner->coefficientVariances() +
                                  (member.learner->coefficients() - coefficients).cwiseAbs2());
    known += member.weight;
  }
  if (variances.size() > 0 && known > 0) report.standardErrors = (variances / known).cwiseSqrt();
  // A few gross misses would pass that test too, so the error itself must also be close.
  const double mostError =
      candidates_.errorOf(heldOut) * (1 + rivalMargin / std::sqrt(heldOut.size()));
  for (const Candidate& candidate : candidates_.all()) {
    if (candidate.error > mostError || !isRival(scored, candidate, heldOut)) continue;
    for (const auto& learner : candidate.learners) {
      ensemble.rivals.push_back({.learner = learner, .offset = candidate.offset});
    }
  }
  ensemble.heldOut = atProblemRows(heldOut, frame_, candidates_);
  ensemble.planeHeldOut = atProblemRows(candidates_.all().front().heldOut, frame_, candidates_);
  report.heldOutError = heldOutError(problem, ensemble.heldOut);
  if (problem.loss.kind != LossKind::Log) report.noise = ensemble.noise.noise.describe(problem);
  return ensemble;
}

}  // namespace

Ensemble buildEnsemble(const Problem& problem, const Frame& frame, const Candidates& candidates,
                       Pool pool, std::uint64_t seed, const Progress& progress) {
  const Progress silent = progress.withListener();
  EnsembleBuilder builder(frame, candidates, pool, seed, silent);
  builder.distilNonconvex();
  return builder.finish(problem);
}

void addShare(Report& report, LearnerShare share) {
  const auto lighter = std::ranges::find_if(
      report.learners, [&](const LearnerShare& other) { return other.weight < share.weight; });
  report.learners.insert(lighter, std::move(share));
}

Vector atProblemRows(const Vector& heldOut, const Frame& frame, const Candidates& candidates) {
  const Problem& scaled = frame.scaled();
  const double floor = scaled.covariates.cols() > 0 ? -infinity : scaled.bounds.range.low;
  const Vector known = scorable(heldOut.cwiseMax(floor), scaled.y, scaled.loss);
  Vector values = Vector::Constant(scaled.rows(), std::numeric_limits<double>::quiet_NaN());
  for (Index i = 0; i < known.size(); ++i) {
    values[frame.origins()[candidates.scoredRows()[i]]] = frame.outputUnit() * known[i];
  }
  return values;
}

double heldOutError(const Problem& problem, const Vector& heldOut) {
  const auto isUnknown = heldOut.array().isNaN();
  const Vector weights = isUnknown.select(0, problem.weights);
  return problem.loss.total(problem.y, isUnknown.select(problem.y, heldOut), weights) /
         weights.sum();
}

}  // namespace convexreg
