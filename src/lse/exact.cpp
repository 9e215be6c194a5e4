#include "lse/exact.hpp"

#include "core/error.hpp"
#include "lse/certificate.hpp"
#include "lse/losses.hpp"

namespace convexreg {
namespace {

constexpr double defaultTolerance = 1e-10;

/// `terms` counts each cell's terms in the ridge.
Estimate solve(const Problem& problem, const Partition& partition, const Vector& terms,
               const Settings& settings, const Progress& progress) {
  lse::Program program{.problem = problem,
                       .partition = partition,
                       .ridge = terms.lazyProduct(problem.ridge.transpose()),
                       .cuts = settings.cuts,
                       .tolerance = std::max(settings.tolerance.value_or(defaultTolerance), 1e-12)};
  Report last;
  for (const bool careful : {false, true}) {
    program.careful = careful;
    Estimate estimate = lse::certify(program, lse::minimiseLoss(program, progress));
    if (estimate.report.status == Status::Optimal || progress.expired()) return estimate;
    last = estimate.report;
  }
  fail(ErrorCode::SolverFailed, {"The fit could not be shown to be optimal."});
}

}  // namespace

Estimate fitLse(const Problem& problem, const Settings& settings, const Progress& progress) {
  const Partition sites = Partition::byValue(problem.x);
  Vector rowCounts(sites.size());
  for (int k = 0; k < sites.size(); ++k) rowCounts[k] = static_cast<double>(sites[k].size());
  return solve(problem, sites, rowCounts, settings, progress);
}

Estimate fitPlse(const Problem& problem, const Settings& settings, const Progress& progress) {
  Random random(settings.seed);
  const int count = settings.cells.value_or(balancedCellCount(problem.rows(), problem.inputs()));
  const Partition cells = problem.cellLabels.empty() ? Partition::voronoi(problem.x, count, random)
                                                     : Partition::byLabel(problem.cellLabels);
  return solve(problem, cells, Vector::Ones(cells.size()), settings, progress);
}

Estimate fitLinear(const Problem& problem, const Settings& settings, const Progress& progress) {
  return solve(problem, Partition::byLabel(Indices(problem.rows())), Vector::Ones(1), settings,
               progress);
}

}  // namespace convexreg
