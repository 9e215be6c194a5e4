#include "ensemble/families.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ensemble/exact_methods.hpp"
#include "ensemble/revision.hpp"
#include "smooth/quadratic.hpp"
#include "smooth/single_index.hpp"
#include "smooth/splines.hpp"

namespace convexreg {
namespace {

/// A candidate comes close if it trails by no more than so many parameters cost.
constexpr double closeParameters = 3;
/// A sparse prior can at most take away this share of the error that comes from fitting noise.
constexpr double attainableShare = 0.8;
/// Splines have about this many knots times the fifth root of the rows, and some to spare for a
/// skewed input. Inputs that share a curve can afford a few more.
constexpr double knotsPerRoot = 2.2;
constexpr Index usualLeastKnots = 5;
constexpr Index leastKnots = 3;
constexpr Index mostSpareKnots = 5;
constexpr Index pooledExtraKnots = 3;
/// A quadratic of so many parameters is tried however few the rows are.
constexpr Index cheapQuadraticSize = 250;
/// So many of the best are trained again for a level.
constexpr Index reaimedCount = 4;
/// It takes a few rows beyond a level to learn its shape. The shift does the rest.
constexpr double leastRowsBeyond = 4;
/// Of the usual work of growing a soft maximum.
constexpr double levelWorkShare = 0.5;
constexpr double quickWorkShare = 0.2;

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
  const Index knots = std::min(std::max(room, leastKnots), std::max(useful, usualLeastKnots) +
                                                               (isPooled ? pooledExtraKnots : 0));
  const Splines start(problem, static_cast<int>(knots), pooling,
                      static_cast<int>(std::clamp<Index>(room - knots, 0, mostSpareKnots)));
  return &candidates.evaluate(nameOf(pooling, "additive splines"),
                              [&](int, const Batch&) { return start.clone(); });
}

const Candidate* evaluateQuadratic(Candidates& candidates, Pooling pooling) {
  const Index width = candidates.problem().inputs() + 1;
  if (width * (width + 1) / 2 > std::max<Index>(candidates.mostParameters(), cheapQuadraticSize))
    return nullptr;
  const Quadratic start(candidates.problem(), pooling);
  return &candidates.evaluate(nameOf(pooling, "quadratic"),
                              [&](int, const Batch&) { return start.clone(); });
}

void evaluateLink(Candidates& candidates, const Candidate& inner) {
  candidates.evaluate("link of " + inner.name, [&](int fold, const Batch& batch) {
    return std::make_unique<SingleIndex>(*inner.learners[fold], batch);
  });
}

double workShareOf(GrowthRule growth) {
  constexpr double forHinges = 0.6;
  constexpr double forFacets = 0.3;
  return growth == GrowthRule::Hinges ? forHinges : growth == GrowthRule::Facets ? forFacets : 1;
}

/// Returns the least error of the family.
double evaluateSoftMaxima(Candidates& candidates, const Candidate& plane, const std::string& name,
                          GrowthRule growth, const Progress& progress) {
  const Candidate& best = candidates.growByValidation(plane, name, growth, workShareOf(growth));
  const double attainableGain =
      attainableShare * best.degreesOfFreedom * candidates.errorPerParameter();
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

/// So far all have learnt the mean, which shows their structure best. Shifted by the spread of the
/// noise, they are candidates for a level too. Others now learn it directly.
void evaluateAtLevel(Candidates& candidates, const Candidate& plane, const Loss& loss,
                     const Progress& progress) {
  if (!loss.hasLevel()) return;
  const std::vector<const Candidate*> leading = candidates.leading(reaimedCount);
  candidates.setLoss(loss);
  const double least =
      std::min(leastRowsBeyond / static_cast<double>(candidates.problem().rows()), 0.5);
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
  candidates.growByValidation(direct, "soft maximum", GrowthRule::Planes, levelWorkShare);
}

}  // namespace

const Candidate& evaluatePlane(Candidates& candidates) {
  const SoftMaxima start(candidates.problem());
  return candidates.evaluate("plane", [&](int, const Batch&) { return start.clone(); });
}

void evaluateQuickLearners(Candidates& candidates) {
  const Candidate& plane = evaluatePlane(candidates);
  if (!candidates.problem().bounds.limitsSlopes()) evaluateQuadratic(candidates, Pooling::Shared);
  evaluateSplines(candidates, Pooling::Shared);
  candidates.growByValidation(plane, "soft maximum", GrowthRule::Planes, quickWorkShare);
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
      // In one input, they add nothing to a soft maximum and the splines.
      [&] {
        if (several) grow("soft hinges", GrowthRule::Hinges);
      },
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
