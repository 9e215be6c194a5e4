// Convex adaptive partitioning, after Hannah and Dunson (2013).
#include "baselines/baselines.hpp"
#include "baselines/splitter.hpp"

namespace convexreg {
namespace {

constexpr int knots = 10;
constexpr double mostWork = 4e8;

int leastCellRows(const Problem& problem) {
  const auto rows = static_cast<double>(problem.rows());
  const double share = std::ceil(rows / (3 * std::log(std::max(rows, 2.0))));
  return std::max(2 * static_cast<int>(problem.inputs() + 1), static_cast<int>(share));
}

/// Generalised cross-validation: a row that helped to fit its highest plane has its residual
/// enlarged, by the mean leverage in that plane's cell.
double generalisedError(const Problem& problem, const CellFit& fit) {
  double total = 0;
  for (Index i = 0; i < problem.rows(); ++i) {
    const int k = fit.highest[i];
    double residual =
        problem.y[i] - fit.planes.intercepts[k] - fit.planes.slopes.row(k).dot(problem.x.row(i));
    if (fit.cells.groupOf()[i] == k) {
      residual /=
          1 - static_cast<double>(problem.inputs() + 1) / static_cast<double>(fit.cells[k].size());
    }
    total += problem.weights[i] * residual * residual;
  }
  return total;
}

}  // namespace

Estimate fitCap(const Problem& problem, const Settings& /*settings*/, const Progress& progress) {
  checkSplitWork(problem, "cap", mostWork);
  const int leastRows = leastCellRows(problem);
  CellFitter fitter(problem, progress);
  Splitter splitter(fitter, {.knots = knots, .leastRows = leastRows});

  CellFit fit = fitter.fitOnePlane();
  reportFit(progress, {.phase = "start", .step = 1}, fit);
  if (progress.expired()) return fitter.estimate(fit, 0, true);
  CellFit best = fit;
  double bestScore = generalisedError(problem, fit);
  int splits = 0;
  while (fitter.improves(0, fit.error)) {
    std::optional<Partition> cells = splitter.split(fit, progress);
    if (!cells) break;
    fit = fitter.fit(*std::move(cells));
    if (Partition induced = fit.induced();
        induced.size() == fit.cells.size() && smallestCell(induced) >= leastRows) {
      fit = fitter.fit(std::move(induced));
    }
    reportFit(progress, {.phase = "split", .step = ++splits}, fit);
    // A plane that rises over other cells' rows escapes the leverage, so check the error too.
    const double score = generalisedError(problem, fit);
    if (fitter.improves(score, bestScore) && fit.error < best.error) {
      best = fit;
      bestScore = score;
    }
  }
  return fitter.estimate(best, splits, progress.expired());
}

}  // namespace convexreg
