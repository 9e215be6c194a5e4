#include "additive/solve.hpp"

#include "additive/screen.hpp"

namespace convexreg::additive {
namespace {

/// Gaps, as shares of the objective: the one aimed at, and the one that still counts as optimal.
constexpr double gapGoal = 1e-9;
constexpr double gapLimit = 1e-6;
/// An objective below this share of the variance of y is an exact fit, as far as gaps go.
constexpr double leastObjective = 1e-4;
constexpr int sweepsPerRound = 400;
constexpr int mostRounds = 25;

/// Calls `descend` with ever smaller tolerances until the gap is closed.
Optimum closeGap(Descent& descent, const Indices& blocks, const Penalties& penalties,
                 const std::function<void(Effort)>& descend, const Progress& progress) {
  Optimum found;
  double tolerance = 1e-16;
  for (int round = 1; round <= mostRounds; ++round, tolerance *= 1e-3) {
    // A problem that outlasts a round has many slow directions, which need a longer memory.
    const int memory = std::min(8 * round, 48);
    descend({.tolerance = tolerance, .sweeps = sweepsPerRound, .memory = memory});
    // The certificate must not rest on a residual that has gathered rounding.
    descent.restart(descent.solution());
    found = {descent.solution(), descent.objective(penalties), descent.gap(blocks, penalties),
             descent.sweeps()};
    progress.report({.phase = "round", .step = round, .objective = found.objective});
    if (found.gap <= gapGoal * std::max(found.objective, leastObjective) || progress.expired() ||
        (found.isCertified() && found.sweeps >= sweepsPerRound)) {
      break;
    }
  }
  return found;
}

}  // namespace

bool Optimum::isCertified() const { return gap <= gapLimit * std::max(objective, leastObjective); }

Optimum solve(const Design& design, const Penalties& penalties, Solution start,
              const Progress& progress) {
  ScreenedDescent screened(design, design.folds());
  if (start.size() > 0) {
    screened.descent().restart(std::move(start));
  } else if (penalties.sparsity + penalties.smoothness > 0) {
    // From afar, weak penalties would let in many inputs that are slow to leave.
    constexpr double stride = 3;
    const double empty = std::min(screened.emptyFrom({}, penalties), 1e8);
    for (int k = static_cast<int>(std::log(std::max(empty, 1.0)) / std::log(stride)); k > 0; --k) {
      screened.minimise(Penalties{}.plus(std::pow(stride, k), penalties), {1e-5, 100}, progress);
    }
  }
  Indices blocks;
  for (int block = 0; block < design.blocks(); ++block) {
    if (design[block].frames.back().size() > 0) blocks.push_back(block);
  }
  const auto descend = [&](Effort effort) { screened.minimise(penalties, effort, progress); };
  return closeGap(screened.descent(), blocks, penalties, descend, progress);
}

Optimum solveOn(const Indices& blocks, const Design& design, const Penalties& penalties,
                Solution start, const Progress& progress) {
  Descent descent(design, design.folds());
  descent.restart(std::move(start));
  const auto descend = [&](Effort effort) {
    descent.minimise(blocks, penalties, effort, progress);
  };
  return closeGap(descent, blocks, penalties, descend, progress);
}

}  // namespace convexreg::additive
