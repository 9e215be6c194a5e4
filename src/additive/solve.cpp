#include "additive/solve.hpp"

#include "additive/screen.hpp"

namespace convexreg::additive {
namespace {

constexpr int sweepsPerRound = 400;
constexpr int mostRounds = 25;
constexpr int memoryPerRound = 8;
constexpr int longestMemory = 48;
constexpr double firstRoundMove = 1e-16;
constexpr double tightening = 1e-3;

/// Calls `descend` with ever smaller tolerances until the gap is closed.
Minimiser closeGap(Descent& descent, const Indices& blocks, const Penalties& penalties,
                   const std::function<void(StoppingRule)>& descend, const Progress& progress) {
  Minimiser found;
  double lastMove = firstRoundMove;
  for (int round = 1; round <= mostRounds; ++round, lastMove *= tightening) {
    // A problem that outlasts a round has many slow directions, which need a longer memory.
    const int memory = std::min(memoryPerRound * round, longestMemory);
    descend({.tolerance = lastMove, .sweeps = sweepsPerRound, .memory = memory});
    // The certificate must not rest on a residual that has gathered rounding.
    descent.restart(descent.solution());
    found = {descent.solution(), descent.objective(penalties), descent.gap(blocks, penalties),
             descent.sweeps()};
    progress.report({.phase = "round", .step = round, .objective = found.objective});
    if (found.isWithin(tolerance::gapGoal) || progress.expired() ||
        (found.isCertified() && found.sweeps >= sweepsPerRound)) {
      break;
    }
  }
  return found;
}

}  // namespace

Minimiser solve(const Design& design, const Penalties& penalties, BlockVector start,
                const Progress& progress) {
  ScreenedDescent screened(design, design.folds());
  if (start.size() > 0) {
    screened.descent().restart(std::move(start));
  } else if (penalties.sparsity + penalties.smoothness > 0) {
    // From afar, weak penalties would let in many inputs that are slow to leave.
    constexpr double ratio = 3;
    constexpr double longestReach = 1e8;
    const double empty = std::min(screened.emptyFrom({}, penalties), longestReach);
    for (int k = static_cast<int>(std::log(std::max(empty, 1.0)) / std::log(ratio));
         k > 0 && !progress.expired(); --k) {
      screened.minimise(Penalties{}.plus(std::pow(ratio, k), penalties), foldRule, progress);
    }
  }
  Indices blocks;
  for (int block = 0; block < design.blocks(); ++block) {
    if (design[block].frames.back().size() > 0) blocks.push_back(block);
  }
  const auto descend = [&](StoppingRule rule) { screened.minimise(penalties, rule, progress); };
  return closeGap(screened.descent(), blocks, penalties, descend, progress);
}

Minimiser solveOn(const Indices& blocks, const Design& design, const Penalties& penalties,
                  BlockVector start, const Progress& progress) {
  Descent descent(design, design.folds());
  descent.restart(std::move(start));
  const auto descend = [&](StoppingRule rule) {
    descent.minimise(blocks, penalties, rule, progress);
  };
  return closeGap(descent, blocks, penalties, descend, progress);
}

}  // namespace convexreg::additive
