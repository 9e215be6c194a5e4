#include "select/roster.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/partition.hpp"
#include "learn/linked.hpp"
#include "learn/quadratic.hpp"
#include "learn/splines.hpp"

namespace convexreg {
namespace {

/// The adjective for each Pooling.
constexpr std::array<const char*, 3> poolingNames{"", "selective ", "sparse "};

std::string nameOf(Pooling pooling, std::string_view noun) {
  return join({poolingNames[static_cast<int>(pooling)], noun});
}

const Entry* enterSplines(Contest& contest, Pooling pooling) {
  const Problem& problem = contest.problem();
  const Index room = contest.mostParameters() / problem.inputs() - 1;
  const auto useful = static_cast<Index>(2.2 * std::pow(problem.rows(), 0.2));
  const Index knots = std::min(std::max<Index>(room, 3), std::max<Index>(useful, 5));
  if (problem.inputs() > 150) return nullptr;
  const Splines start(problem, static_cast<int>(knots), pooling);
  return &contest.enter(nameOf(pooling, "additive splines"),
                        [&](int, const Batch&) { return start.clone(); });
}

const Entry* enterQuadratic(Contest& contest, Pooling pooling) {
  const Index width = contest.problem().inputs() + 1;
  if (width * (width + 1) / 2 > std::max<Index>(contest.mostParameters(), 250)) return nullptr;
  const Quadratic start(contest.problem(), pooling);
  return &contest.enter(nameOf(pooling, "quadratic"),
                        [&](int, const Batch&) { return start.clone(); });
}

void enterLink(Contest& contest, const Entry* inner) {
  if (inner == nullptr) return;
  contest.enter("link of " + inner->name, [&](int fold, const Batch& batch) {
    return std::make_unique<Linked>(*inner->learners[fold], batch);
  });
}

void enterNetworks(Contest& contest, const Entry& plane, const std::string& name, Growth growth,
                   const Progress& progress) {
  if (contest.problem().inputs() > 150) return;
  const Entry& best = contest.climb(plane, name, growth);
  for (const Pooling pooling : {Pooling::ByInput, Pooling::Sparse}) {
    if (progress.expired() || contest.problem().inputs() == 1) break;
    contest.enter(nameOf(pooling, best.name), [&](int fold, const Batch&) {
      auto network = std::make_unique<Network>(static_cast<const Network&>(*best.learners[fold]));
      network->pool(pooling);
      return network;
    });
  }
  for (const double power : {0.0, 2.0}) {
    if (progress.expired()) return;
    contest.enter((power > 0 ? "smooth " : "sharp ") + best.name, [&](int fold, const Batch&) {
      auto network = std::make_unique<Network>(static_cast<const Network&>(*best.learners[fold]));
      network->setSoftening(power);
      return network;
    });
  }
}

/// Where the noise is alike everywhere, a shifted mean finds a quantile with far less variance.
void enterShiftedMeans(Contest& contest, const Progress& progress) {
  const Problem& problem = contest.problem();
  if (problem.loss.kind == LossKind::Squared || problem.bounds.range.high < infinity) return;
  std::vector<const Entry*> ranked;
  for (const Entry& entry : contest.entries()) ranked.push_back(&entry);
  for (int rank = 0; rank < 4 && !ranked.empty() && !progress.expired(); ++rank) {
    const auto best = std::ranges::min_element(ranked, {}, &Entry::error);
    contest.enter("shifted mean by " + (*best)->name, [&](int fold, const Batch&) {
      std::unique_ptr<Learner> learner = (*best)->learners[fold]->clone();
      learner->aimAt(Loss{});
      return learner;
    });
    ranked.erase(best);
  }
}

/// The exact methods earn their cost where there is little noise, little data, or a bound that the
/// other learners keep only by shrinking.
void enterExactMethods(Contest& contest, std::uint64_t seed) {
  const Problem& problem = contest.problem();
  const Bounds& bounds = problem.bounds;
  const bool bounded = bounds.range.high < infinity || bounds.range.low > problem.y.minCoeff() ||
                       (bounds.slope.upper - bounds.slope.lower).minCoeff() < infinity;
  const bool quiet = contest.leader().error < 0.02;
  if (!bounded && !quiet && problem.rows() > 30) return;
  const Index affordable = problem.loss.kind == LossKind::Squared ? 1000 : 300;
  if (problem.rows() <= affordable * (problem.inputs() == 1 ? 100 : 1)) {
    contest.enterExact("lse", {.method = Method::Lse});
  } else if (bounds.range.high < infinity && problem.rows() <= 20 * affordable) {
    contest.enterExact("plse", {.method = Method::Plse, .cells = 16, .seed = seed});
  }
}

}  // namespace

const Entry& enterPlane(Contest& contest) {
  const Network start(contest.problem());
  return contest.enter("plane", [&](int, const Batch&) { return start.clone(); });
}

void enterQuickLearners(Contest& contest) {
  const Entry& plane = enterPlane(contest);
  if (enterQuadratic(contest, Pooling::Shared) == nullptr) enterSplines(contest, Pooling::ByInput);
  if (contest.leader().teacher || contest.problem().inputs() == 1) {
    contest.climb(plane, "soft maximum", Growth::Planes);
  }
}

void enterAllLearners(Contest& contest, std::uint64_t seed, const Progress& progress) {
  const Entry& plane = enterPlane(contest);
  const bool several = contest.problem().inputs() > 1;
  std::vector<const Entry*> inner{&plane};
  const std::function<void()> stages[] = {
      [&] { inner.push_back(enterQuadratic(contest, Pooling::Shared)); },
      [&] { inner.push_back(enterSplines(contest, Pooling::Shared)); },
      [&] {
        if (several) inner.push_back(enterQuadratic(contest, Pooling::Sparse));
        if (several) enterSplines(contest, Pooling::ByInput);
      },
      [&] {
        for (const Entry* entry : inner) {
          if (several && !progress.expired()) enterLink(contest, entry);
        }
      },
      [&] { enterNetworks(contest, plane, "soft maximum", Growth::Planes, progress); },
      [&] {
        if (1) enterNetworks(contest, plane, "soft hinges", Growth::Hinges, progress);
      },
      [&] {
        if (several && 1) enterNetworks(contest, plane, "soft maxima", Growth::Either, progress);
      },
      [&] { enterShiftedMeans(contest, progress); },
      [&] { enterExactMethods(contest, seed); }};
  int done = 0;
  for (const auto& stage : stages) {
    if (progress.expired()) return;
    stage();
    progress.report({.phase = "learner", .step = ++done, .total = std::size(stages)});
  }
}

}  // namespace convexreg
