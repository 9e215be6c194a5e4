// The least-squares partition algorithm of Magnani and Boyd (2009).
#include <algorithm>

#include "base/error.hpp"
#include "baselines/baselines.hpp"
#include "baselines/cells.hpp"

namespace convexreg {
namespace {

constexpr int mostIterations = 10'000;
/// With many small cells the partitions wander without ever repeating.
constexpr int patience = 50;

/// Of rows × inputs × (planes + inputs), the cost of an iteration.
constexpr double mostWork = 1e10;

void checkSize(const Problem& problem, int planes) {
  const auto inputs = static_cast<double>(problem.inputs());
  if (problem.inputs() > mostCellInputs) {
    fail(ErrorCode::TooLarge,
         {"method 'lspa' takes at most ", mostCellInputs, " inputs, but x has ", inputs,
          ". Choose among them with fitAdditive first."});
  }
  if (static_cast<double>(problem.rows()) * inputs * (planes + inputs) > mostWork) {
    fail(ErrorCode::TooLarge,
         {"method 'lspa' needs rows × inputs × (planes + inputs) of at most ", mostWork,
          ", but has ", problem.rows(), " rows, ", inputs, " inputs and ", planes,
          " planes. Ask for fewer planes, or use method 'auto'."});
  }
}

/// Up to 10, and fewer on large data, where each start takes seconds.
int defaultRestarts(Index rows) {
  constexpr Index rowsOfAllStarts = 200'000;
  return static_cast<int>(std::clamp<Index>(rowsOfAllStarts / rows, 2, 10));
}

std::uint64_t fingerprint(const Partition& cells) {
  std::uint64_t hash = 0;
  for (const int cell : cells.groupOf())
    hash = (hash ^ (hash >> 29U)) * 0x9e3779b97f4a7c15ULL + cell;
  return hash;
}

/// Alternates planes and cells from one start. It may cycle, so the best fit is not the last.
CellFit alternate(CellFitter& fitter, Partition cells, const Progress& progress, int& steps) {
  std::vector<std::uint64_t> seen{fingerprint(cells)};
  std::optional<CellFit> best;
  int lastGain = 0;
  for (int iteration = 1; iteration <= std::min(mostIterations, lastGain + patience); ++iteration) {
    CellFit fit = fitter.fit(std::move(cells));
    reportFit(progress, {.phase = "iteration", .step = ++steps}, fit);
    cells = fit.induced();
    if (!best || fitter.improves(fit.error, best->error)) {
      best = std::move(fit);
      lastGain = iteration;
    }
    const std::uint64_t next = fingerprint(cells);
    if (std::ranges::find(seen, next) != seen.end() || progress.expired()) break;
    seen.push_back(next);
  }
  return *std::move(best);
}

}  // namespace

Estimate fitLspa(const Problem& problem, const Settings& settings, const Progress& progress) {
  // Cells too small to fix a slope get flat planes, of which the highest would take every row.
  const auto mostCells = static_cast<int>((problem.rows() - 1) / (problem.inputs() + 1) + 1);
  const int planes = std::min(
      settings.planes.value_or(balancedCellCount(problem.rows(), problem.inputs())), mostCells);
  checkSize(problem, planes);

  const int restarts = settings.restarts.value_or(defaultRestarts(problem.rows()));
  CellFitter fitter(problem, progress);
  Random random(settings.seed);
  std::optional<CellFit> best;
  int steps = 0;
  for (int start = 0; start < restarts; ++start) {
    CellFit fit = alternate(fitter, Partition::voronoi(problem.x, planes, random, &progress),
                            progress, steps);
    if (!best || fitter.improves(fit.error, best->error)) best = std::move(fit);
    if (planes == 1 || progress.expired()) break;
  }
  // On data that bends the other way, every iterate can be worse than a single plane.
  if (CellFit plane = fitter.fitOnePlane(); !fitter.improves(best->error, plane.error)) {
    if (fitter.improves(plane.error, best->error)) {
      reportFit(progress, {.phase = "iteration", .step = ++steps}, plane);
    }
    best = std::move(plane);
  }
  return fitter.estimate(*best, steps, progress.expired());
}

}  // namespace convexreg
