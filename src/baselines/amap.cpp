// Adaptive max-affine partitioning, after Balázs (2016).
#include <list>

#include "baselines/baselines.hpp"
#include "baselines/splitter.hpp"
#include "model/kernel.hpp"
#include "problem/folds.hpp"

namespace convexreg {
namespace {

constexpr int foldCount = 10;
/// Sizes without a gain in held-out error, after which the search ends.
constexpr int patience = 5;
/// Without noise every size gains, and the time grows with the square of the size.
constexpr int mostPlanes = 128;
/// How many cells are tried for each split. The folds only choose the size, so they need fewer.
constexpr int shortlist = 16;
constexpr int foldShortlist = 2;
/// Further folds would not change the choice of size.
constexpr Index enoughHeldOut = 5000;
/// An LSPA step that lowers the error by a smaller share is the last of its size.
constexpr double leastGain = 0.01;
constexpr double mostWork = 4e7;

int leastCellRows(const Problem& problem) {
  return static_cast<int>(std::max(static_cast<double>(problem.inputs() + 1),
                                   std::ceil(std::log2(static_cast<double>(problem.rows())))));
}

/// A max-affine fit that gains one plane at a time. The problem must outlive it.
class GrowingFit {
 public:
  GrowingFit(const Problem& problem, int cellsToTry, const Clock& clock)
      : leastRows_(leastCellRows(problem)),
        fitter_(problem, clock),
        splitter_(fitter_, {.leastRows = leastRows_, .shortlist = cellsToTry}),
        fit_(fitter_.fitOnePlane()) {}

  const CellFitter& fitter() const { return fitter_; }
  const CellFit& fit() const { return fit_; }

  /// Takes the best median split, then LSPA steps. False once nothing is left to split.
  bool grow(const Progress& progress) {
    std::optional<Partition> cells;
    if (!finished_ && fitter_.improves(0, fit_.error)) cells = splitter_.split(fit_, progress);
    finished_ = !cells;
    if (finished_) return false;
    fit_ = fitter_.fit(*std::move(cells));
    for (bool gaining = true; gaining && !progress.expired();) {
      Partition induced = fit_.induced();
      if (induced.size() < fit_.cells.size() || smallestCell(induced) < leastRows_) break;
      CellFit next = fitter_.fit(std::move(induced));
      if (!fitter_.improves(next.error, fit_.error)) break;
      gaining = next.error < (1 - leastGain) * fit_.error;
      fit_ = std::move(next);
    }
    return true;
  }

 private:
  int leastRows_;
  CellFitter fitter_;
  Splitter splitter_;
  CellFit fit_;
  bool finished_ = false;
};

/// A growing fit to one fold's training rows.
struct FoldFit {
  FoldFit(const Problem& problem, const Fold& fold, const Clock& clock)
      : training(problem.subset(fold.training)),
        heldOut(problem.subset(fold.heldOut)),
        growing(training, foldShortlist, clock) {}

  double heldOutError() const {
    return Loss{}.total(heldOut.y, highest(growing.fit().planes, heldOut.x).value, heldOut.weights);
  }

  Problem training;
  Problem heldOut;
  GrowingFit growing;
};

}  // namespace

Estimate fitAmap(const Problem& problem, const Settings& settings, const Progress& progress) {
  checkSplitWork(problem, "amap", mostWork);
  // The fit to all rows grows beside the folds', so that a time limit leaves the best size so far.
  GrowingFit whole(problem, shortlist, progress);
  std::list<FoldFit> folds;
  Index heldOutRows = 0;
  double heldOutWeight = 0;
  for (const Fold& fold :
       progress.expired() ? std::vector<Fold>() : makeFolds(problem, foldCount, settings.seed)) {
    if (progress.expired()) break;
    heldOutWeight += folds.emplace_back(problem, fold, progress).heldOut.weights.sum();
    heldOutRows += std::ssize(fold.heldOut);
    if (heldOutRows >= enoughHeldOut) break;
  }
  const auto heldOutError = [&] {
    double total = 0;
    for (const FoldFit& part : folds) total += part.heldOutError();
    return total;
  };

  reportFit(progress, {.phase = "start", .step = 1}, whole.fit());
  CellFit best = whole.fit();
  double bestError = heldOutError();
  // A size counts as a gain only if it earns what Akaike's criterion charges for its planes.
  const double charge =
      2 * static_cast<double>(problem.inputs() + 1) / static_cast<double>(problem.rows());
  double errorAtGain = bestError;
  int lastGain = 0;
  int splits = 0;
  while (splits < std::min(mostPlanes - 1, lastGain + patience) && whole.grow(progress)) {
    reportFit(progress, {.phase = "split", .step = ++splits}, whole.fit());
    for (FoldFit& part : folds) part.growing.grow(progress);
    if (progress.expired()) break;
    // A size can suit the folds and yet go wrong on all rows.
    const double error = heldOutError();
    if (whole.fitter().improves(error, bestError) && whole.fit().error < best.error) {
      best = whole.fit();
      bestError = error;
    }
    if (bestError < errorAtGain * std::exp(-charge * (splits - lastGain))) {
      errorAtGain = bestError;
      lastGain = splits;
    }
  }
  Estimate result = whole.fitter().estimate(best, splits, progress.expired());
  if (!folds.empty()) result.report.heldOutError = bestError / heldOutWeight;
  return result;
}

}  // namespace convexreg
