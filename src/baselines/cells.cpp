#include "baselines/cells.hpp"

#include "model/kernel.hpp"

namespace convexreg {
namespace {

/// Some tens of milliseconds.
constexpr Index productsPerClockReading = 50'000'000;
constexpr Index leastRowsPerSlope = 4;

/// A smaller change of an error is rounding: as a share of it, and for each unit of weight.
constexpr double relativeRounding = 1e-7;
constexpr double absoluteRounding = 1e-16;

/// Each plane is lowered by this much more than the last when rows choose among them. The first of
/// equal planes then wins, whichever way the units make them round. In a rank-deficient cell, the
/// tiny ridge magnifies that rounding far beyond the last digit.
double tieBreakAmong(int planes) { return 1e-5 / std::max(planes, 10); }

}  // namespace

CellFitter::CellFitter(const Problem& problem, const Clock& clock)
    : problem_(problem),
      clock_(clock),
      moments_(problem),
      totalWeight_(problem.weights.sum()),
      limitsSlopes_(problem.bounds.limitsSlopes()) {}

int CellFitter::sum(std::span<const int> rows, Vector& sums) {
  const int origin = moments_.originOf(rows);
  sums.setZero();
  // Each pass takes rows from all over the cell, and enough of them to fix a plane.
  const Index passRows =
      std::max(productsPerClockReading / sums.size(), leastRowsPerSlope * problem_.inputs());
  const Index passes = std::max<Index>(std::ssize(rows) / passRows, 1);
  for (Index pass = 0; pass < passes && (pass == 0 || !clock_.expired()); ++pass) {
    for (Index first = pass * Moments::run; first < std::ssize(rows);
         first += passes * Moments::run) {
      moments_.add(rows.subspan(first, std::min(Moments::run, std::ssize(rows) - first)), origin,
                   sums.data());
    }
  }
  return origin;
}

CellFit CellFitter::fit(Partition cells) {
  Planes planes{.slopes = RowMatrix::Zero(cells.size(), problem_.inputs()),
                .intercepts = Vector::Zero(cells.size())};
  Vector sums(moments_.size());
  // A cell in a few inputs takes less time than a look at the clock.
  constexpr Index mostQuickSums = 1000;
  const auto isLate = [&] { return cells.size() > 1 && clock_.expired(); };
  const auto goesOn = [&](int k) {
    return k < cells.size() && (sums.size() <= mostQuickSums || !isLate());
  };
  for (int k = 0; goesOn(k); ++k) moments_.request(sums.data(), sum(cells[k], sums), planes, k);
  moments_.solve();
  const Box& limits = problem_.bounds.slope;
  for (int k = 0; limitsSlopes_ && goesOn(k); ++k) {
    const auto slopes = planes.slopes.row(k).transpose().array();
    if ((slopes >= limits.lower.array() && slopes <= limits.upper.array()).all()) continue;
    moments_.solveWithin(limits, sums.data(), sum(cells[k], sums), planes, k);
  }

  const double tieBreak = tieBreakAmong(cells.size());
  Planes lowered = planes;
  for (int k = 0; k < cells.size(); ++k) lowered.intercepts[k] -= tieBreak * k;
  Highest top = highest(lowered, problem_.x, &clock_);
  for (Index i = 0; i < problem_.rows(); ++i) top.value[i] += tieBreak * top.plane[i];
  const double error =
      isLate() ? infinity : (problem_.y - top.value).cwiseAbs2().dot(problem_.weights);
  return {std::move(cells), std::move(planes), std::move(top.plane), error};
}

CellFit CellFitter::fitOnePlane() { return fit(Partition::byLabel(Indices(problem_.rows()))); }

bool CellFitter::improves(double error, double before) const {
  return error < (1 - relativeRounding) * before - absoluteRounding * totalWeight_;
}

Estimate CellFitter::estimate(const CellFit& fit, int steps, bool outOfTime) const {
  Indices used;
  std::vector<bool> seen(fit.planes.size());
  for (const int k : fit.highest) {
    if (!seen[k]) used.push_back(k);
    seen[k] = true;
  }
  Estimate result{.function = {.terms = {{fit.planes.subset(used)}}}};
  result.report.status = outOfTime ? Status::TimeLimit : Status::Converged;
  result.report.objective =
      Loss{}.total(problem_.y, result.function.values(problem_.x), problem_.weights);
  result.report.steps = steps;
  return result;
}

int smallestCell(const Partition& cells) {
  std::size_t smallest = cells[0].size();
  for (int k = 1; k < cells.size(); ++k) smallest = std::min(smallest, cells[k].size());
  return static_cast<int>(smallest);
}

void reportFit(const Progress& progress, Step step, const CellFit& fit) {
  if (fit.error == infinity) return;
  step.objective = fit.error;
  step.planeCount = fit.cells.size();
  if (progress.tracing()) step.trace = {.planes = fit.planes, .cellOf = fit.cells.groupOf()};
  progress.report(std::move(step));
}

}  // namespace convexreg
