#include "ensemble/families.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "convexreg/gradient.hpp"
#include "smooth/limits.hpp"
#include "smooth/quadratic.hpp"
#include "smooth/single_index.hpp"
#include "smooth/splines.hpp"

namespace convexreg {
namespace {

/// So many of the best are trained again when the noise changes.
constexpr Index retrainedCount = 6;
/// An error below this share of the signal leaves little noise.
constexpr double quietShare = 0.001;
/// A candidate comes close if it trails by no more than so many parameters cost.
constexpr double closeParameters = 3;
/// A sparse prior can at most take away this share of the error that comes from fitting noise.
constexpr double attainableShare = 0.8;
/// An exact method's slopes may exceed the best learner's by this share of their range, and a bit.
constexpr double slopeMarginShare = 0.25;
constexpr double leastSlopeMargin = 0.1;
/// Splines have about this many knots times the fifth root of the rows, and some to spare for a
/// skewed input. Inputs that share a curve can afford a few more.
constexpr double knotsPerRoot = 2.2;
constexpr Index usualLeastKnots = 5;
constexpr Index leastKnots = 3;
constexpr Index mostSpareKnots = 5;
constexpr Index pooledExtraKnots = 3;

/// The adjective for each Pooling.
constexpr std::array<const char*, 4> poolingNames{"", "selective ", "sparse ", "pooled "};

std::string nameOf(Pooling pooling, std::string_view noun) {
  return join({poolingNames[static_cast<int>(pooling)], noun});
}

const Candidate* evaluateSplines(Candidates& candidates, Pooling pooling) {
  const Problem& problem = candidates.problem();
  const Index room = candidates.mostParameters() / problem.inputs() - 1;
  const bool isPooled = pooling == Pooling::Alike;
  if (isPooled && room < usualLeastKnots) return nullptr;
  const auto useful = static_cast<Index>(knotsPerRoot * std::pow(problem.rows(), 0.2));
  const Index knots = std::min(std::max(room, leastKnots), std::max(useful, usualLeastKnots) + (isPooled ? pooledExtraKnots : 0));
  const Splines start(problem, static_cast<int>(knots), pooling,
                      static_cast<int>(std::clamp<Index>(room - knots, 0, mostSpareKnots)));
  return &candidates.evaluate(nameOf(pooling, "additive splines"),
                              [&](int, const Batch&) { return start.clone(); });
}

const Candidate* evaluateQuadratic(Candidates& candidates, Pooling pooling) {
  const Index width = candidates.problem().inputs() + 1;
  if (width * (width + 1) / 2 > std::max<Index>(candidates.mostParameters(), 250)) return nullptr;
  const Quadratic start(candidates.problem(), pooling);
  return &candidates.evaluate(nameOf(pooling, "quadratic"),
                              [&](int, const Batch&) { return start.clone(); });
}

void evaluateLink(Candidates& candidates, const Candidate& inner) {
  candidates.evaluate("link of " + inner.name, [&](int fold, const Batch& batch) {
    return std::make_unique<SingleIndex>(*inner.learners[fold], batch);
  });
}

/// Returns the least error of the family.
double evaluateSoftMaxima(Candidates& candidates, const Candidate& plane, const std::string& name,
                          GrowthRule growth, const Progress& progress) {
  const Candidate& best =
      candidates.growByValidation(plane, name, growth, growth == GrowthRule::Hinges ? 0.6 : growth == GrowthRule::Facets ? 0.3 : 1);
  const double attainableGain = attainableShare * best.degreesOfFreedom * candidates.errorPerParameter();
  const bool mayLead = best.error - candidates.best().error <= attainableGain;
  if (candidates.problem().inputs() == 1 || !mayLead || progress.expired()) return best.error;
  const Candidate& sparse = candidates.evaluate("sparse " + best.name, [&](int fold, const Batch&) {
    auto maxima = std::make_unique<SoftMaxima>(softMaximaOf(best, fold));
    maxima->pool(Pooling::Sparse);
    return maxima;
  });
  return std::min(best.error, sparse.error);
}

void evaluateStarts(Candidates& candidates, const Pilot& pilot) {
  for (const NamedLearner& start : pilot.starts) {
    candidates.evaluate(start.name, [&](int, const Batch&) { return start.learner->clone(); });
  }
}

/// A row that sways the fit is missed by too much when it is held out, and by too little when it is
/// not. The geometric mean of the two misses has the size of the noise.
Vector studentised(const Candidate& candidate, const Batch& scored) {
  const Vector& y = scored.problem.y;
  Vector unseen = y - candidate.heldOut;
  const auto others = static_cast<double>(candidate.learners.size() - 1);
  if (others == 0) return unseen;
  Vector seen = -unseen;
  for (const auto& learner : candidate.learners) seen += y - fromLanes(learner->fitted(scored), y.size());
  return (unseen.cwiseProduct(seen) / others).cwiseAbs().cwiseSqrt().cwiseProduct(unseen.cwiseSign());
}

/// The best candidate's held-out residuals show the noise better than the pilot's did.
void reviseNoise(Candidates& candidates, const Progress& progress) {
  const Batch& scored = candidates.scored();
  const Problem& rows = scored.problem;
  if (rows.loss.kind == LossKind::Log) return;
  const Candidate& best = candidates.best();
  FittedNoise revised{.guide = best.learners[0]};
  const Vector& fitted = best.heldOut;
  // Misses that are far larger when held out are the learner's own, and may pass for uneven noise.
  const double caution = std::pow(std::max(1.0, best.error / (best.trainingError + 1e-30)), 3);
  revised.noise = Noise(rows.x, fitted, studentised(best, scored), rows.weights, caution,
                        candidates.noise().noise.isLopsided());
  const double change = spreadChange(scored.spreads, revised.noise.spreads(rows.x, fitted));
  const bool matters =
      change > leastSpreadChange || (revised.noise.tail() == infinity) != (scored.tail == infinity);
  candidates.setNoise(std::move(revised));
  if (!matters) return;
  for (const Candidate* candidate : candidates.leading(retrainedCount)) {
    if (!progress.expired()) candidates.retrain(*candidate);
  }
}

/// So far all have learnt the mean, which shows their structure best. Shifted by the spread of the
/// noise, they are candidates for a level too. Others now learn it directly.
void evaluateAtLevel(Candidates& candidates, const Candidate& plane, const Loss& loss,
                     const Progress& progress) {
  if (!loss.hasLevel()) return;
  const std::vector<const Candidate*> leading = candidates.leading(4);
  candidates.setLoss(loss);
  // It takes a few rows beyond a level to learn its shape. The shift does the rest.
  const double least = std::min(4 / static_cast<double>(candidates.problem().rows()), 0.5);
  const Loss aim{loss.kind, std::clamp(loss.level, least, 1 - least)};
  const auto reaim = [&](const Candidate& mean) -> const Candidate& {
    return candidates.evaluate(mean.name, [&](int fold, const Batch&) {
      std::unique_ptr<Learner> learner = mean.learners[fold]->clone();
      learner->aimAt(aim);
      return learner;
    });
  };
  for (const Candidate* mean : leading) {
    if (mean != &plane && !progress.expired()) reaim(*mean);
  }
  if (progress.expired()) return;
  const Candidate& direct = reaim(plane);
  if (progress.expired()) return;
  candidates.growByValidation(direct, "soft maximum", GrowthRule::Planes, 0.5);
}

/// The slopes that the best convex learner has, and a margin. Without limits, an exact fit
/// can be steep without end at the edge of the data.
Box tameSlopes(const Candidates& candidates) {
  const Box reach = slopeReach(*candidates.bestConvex().learners[0]->function());
  const Vector margin = (reach.upper - reach.lower).array() * slopeMarginShare + leastSlopeMargin;
  const Box& limits = candidates.problem().bounds.slope;
  const auto within = [&](const Vector& slopes) -> Vector {
    return slopes.cwiseMax(limits.lower).cwiseMin(limits.upper);
  };
  return {within(reach.lower - margin), within(reach.upper + margin)};
}

/// The exact methods earn their cost where there is little noise, little data, or a bound that the
/// other learners keep only by shrinking.
void evaluateExactMethods(Candidates& candidates, std::uint64_t seed) {
  const Problem& problem = candidates.problem();
  const Bounds& bounds = problem.bounds;
  const bool bounded = bounds.range.high < infinity || bounds.range.low > problem.y.minCoeff() ||
                       (bounds.slope.upper - bounds.slope.lower).minCoeff() < infinity;
  const Loss& loss = problem.loss;
  const double unit = loss.hasLevel() ? std::min(loss.level, 1 - loss.level) : 1;
  const Batch& scored = candidates.scored();
  // Where the noise is uneven, it is little only if it is little beside the nearer rows' spread.
  const double signal =
      std::min(1.0, quantileOf(scored.problem.y.cwiseQuotient(scored.spreads).cwiseAbs2(), 0.7));
  const bool quiet = candidates.best().error < quietShare * unit * signal;
  if (!bounded && !quiet && problem.rows() > 30) return;

  const Index affordable = loss.kind == LossKind::Squared ? 2000 : 200;
  if (problem.rows() <= affordable * (problem.inputs() == 1 ? 100 : 1)) {
    candidates.evaluateExact("lse", {.method = Method::Lse}, tameSlopes(candidates));
  } else if (bounds.range.high < infinity && problem.rows() <= 10 * affordable) {
    candidates.evaluateExact("plse", {.method = Method::Plse, .cells = 16, .seed = seed},
                             tameSlopes(candidates));
  }
}

}  // namespace

const Candidate& evaluatePlane(Candidates& candidates) {
  const SoftMaxima start(candidates.problem());
  return candidates.evaluate("plane", [&](int, const Batch&) { return start.clone(); });
}

void retrainConvex(Candidates& candidates, FittedNoise noise, std::uint64_t seed, const Progress& progress) {
  candidates.setNoise(std::move(noise));
  Index retrained = 0;
  for (const Candidate* candidate : candidates.leading(std::ssize(candidates.all()))) {
    if (candidate->needsDistilling || candidate->exact || progress.expired()) continue;
    if (retrained++ < retrainedCount) candidates.retrain(*candidate);
  }
  const auto isExact = [](const Candidate& candidate) { return candidate.exact.has_value(); };
  if (std::ranges::none_of(candidates.all(), isExact)) evaluateExactMethods(candidates, seed);
}

void evaluateQuickLearners(Candidates& candidates) {
  const Candidate& plane = evaluatePlane(candidates);
  if (!candidates.problem().bounds.limitsSlopes()) evaluateQuadratic(candidates, Pooling::Shared);
  evaluateSplines(candidates, Pooling::Shared);
  candidates.growByValidation(plane, "soft maximum", GrowthRule::Planes, 0.2);
}

void evaluateAllLearners(Candidates& candidates, const Candidate& plane, const Pilot& pilot,
                         const Loss& loss, std::uint64_t seed, const Progress& progress) {
  const bool several = candidates.problem().inputs() > 1;
  // A family's shared prior and others, and then a link on the best of them.
  const auto evaluateFamily = [&](const Candidate* (*evaluate)(Candidates&, Pooling),
                                  std::initializer_list<Pooling> others) {
    const Candidate* best = evaluate(candidates, Pooling::Shared);
    if (best == nullptr || !several) return;
    for (const Pooling pooling : others) {
      const Candidate* other = progress.expired() ? nullptr : evaluate(candidates, pooling);
      if (other != nullptr && other->error < best->error) best = other;
    }
    if (!progress.expired()) evaluateLink(candidates, *best);
  };
  double grownError = infinity;
  const auto grow = [&](const std::string& name, GrowthRule growth) {
    grownError =
        std::min(grownError, evaluateSoftMaxima(candidates, plane, name, growth, progress));
  };
  const std::function<void()> stages[] = {
      [&] { evaluateStarts(candidates, pilot); },
      [&] { evaluateFamily(evaluateQuadratic, {Pooling::Sparse}); },
      [&] { evaluateFamily(evaluateSplines, {Pooling::ByInput, Pooling::Alike}); },
      [&] {
        if (several) evaluateLink(candidates, plane);
      },
      [&] { grow("maximum", GrowthRule::Facets); },
      [&] { grow("soft maximum", GrowthRule::Planes); },
      [&] { if (several) grow("soft hinges", GrowthRule::Hinges); },
      [&] {
        // A mixture of the two kinds seldom leads unless one of them comes close.
        const Candidate& best = candidates.best();
        if (!several || grownError > best.error + closeParameters * candidates.errorPerParameter())
          return;
        grow("soft maxima", GrowthRule::Either);
      },
      [&] { reviseNoise(candidates, progress); },
      [&] { evaluateAtLevel(candidates, plane, loss, progress); },
      [&] { evaluateExactMethods(candidates, seed); }};
  int done = 0;
  for (const auto& stage : stages) {
    if (progress.expired()) break;
    stage();
    progress.report({.phase = "learner", .step = ++done, .total = std::size(stages)});
  }
  if (candidates.problem().loss.kind != loss.kind) candidates.setLoss(loss);
}

}  // namespace convexreg
