#include "lse/exact.hpp"

#include "core/error.hpp"
#include "lse/certificate.hpp"
#include "lse/line/line.hpp"
#include "lse/losses.hpp"

namespace convexreg {
namespace {

constexpr int mostCells = 50'000;
constexpr Index mostInputs = 1000;
/// Each cell holds up to inputs² numbers for its slope.
constexpr double mostCellNumbers = 1e8;

double toleranceOf(const Settings& settings) {
  return std::max(settings.tolerance.value_or(1e-10), 1e-12);
}

void checkSize(const Problem& problem, int cells) {
  if (problem.inputs() > mostInputs) {
    fail(ErrorCode::TooLarge,
         {"x has ", problem.inputs(), " inputs, and the exact methods take ", mostInputs,
          " at most. Use fitAdditive, which picks the inputs that matter."});
  }
  const auto inputs = static_cast<double>(problem.inputs());
  const double most = std::min<double>(
      mostCells, std::floor(mostCellNumbers / (inputs * std::min<double>(inputs, cells))));
  if (cells > most) {
    fail(ErrorCode::TooLarge,
         {"This fit needs ", cells, " planes, one per distinct row or cell, and with ", inputs,
          " input(s) the limit is ", most,
          ". Use method 'auto' or 'cap', or 'plse' with fewer cells."});
  }
}

/// `terms` counts each cell's terms in the ridge.
Estimate solve(const Problem& problem, const Partition& partition, const Vector& terms,
               const Settings& settings, const Progress& progress) {
  checkSize(problem, partition.size());
  lse::Program program{.problem = problem,
                       .partition = partition,
                       .ridge = terms.lazyProduct(problem.ridge.transpose()),
                       .cuts = settings.cuts,
                       .tolerance = toleranceOf(settings)};
  for (const bool careful : {false, true}) {
    program.careful = careful;
    Estimate estimate =
        lse::certify(problem, &partition, lse::minimiseLoss(program, progress), program.tolerance);
    if (estimate.report.status == Status::Optimal || progress.expired()) return estimate;
  }
  fail(ErrorCode::SolverFailed, {"Rounding keeps the fit from being shown optimal. Rows or inputs "
                                 "are nearly but not quite equal, or ",
                                 "weights are extremely uneven. Round x to fewer digits, set "
                                 "lipschitz, or raise tolerance."});
}

bool suitsLine(const Problem& problem, const Settings& settings) {
  if (problem.inputs() != 1 || settings.cuts != Cuts::Weighted) return false;
  // Cutting planes end on a quantile's exact vertex, which is worth their time on a few rows.
  if (problem.loss.kind == LossKind::Quantile && problem.rows() <= 64) return false;
  return problem.x.maxCoeff() - problem.x.minCoeff() > 1e-9;
}

}  // namespace

Estimate fitLse(const Problem& problem, const Settings& settings, const Progress& progress) {
  if (suitsLine(problem, settings)) {
    const double tolerance = toleranceOf(settings);
    Estimate estimate = lse::certify(problem, nullptr,
                                     lse::minimiseOnLine(problem, tolerance, progress), tolerance);
    if (estimate.report.status == Status::Optimal || progress.expired()) return estimate;
  }
  const Partition sites = Partition::byValue(problem.x);
  Vector rowCounts(sites.size());
  for (int k = 0; k < sites.size(); ++k) rowCounts[k] = static_cast<double>(sites[k].size());
  return solve(problem, sites, rowCounts, settings, progress);
}

Estimate fitPlse(const Problem& problem, const Settings& settings, const Progress& progress) {
  Random random(settings.seed);
  const int count = settings.cells.value_or(balancedCellCount(problem.rows(), problem.inputs()));
  if (problem.cellLabels.empty())
    checkSize(problem, static_cast<int>(std::min<Index>(count, problem.rows())));
  const Partition cells = problem.cellLabels.empty() ? Partition::voronoi(problem.x, count, random)
                                                     : Partition::byLabel(problem.cellLabels);
  return solve(problem, cells, Vector::Ones(cells.size()), settings, progress);
}

Estimate fitLinear(const Problem& problem, const Settings& settings, const Progress& progress) {
  return solve(problem, Partition::byLabel(Indices(problem.rows())), Vector::Ones(1), settings,
               progress);
}

}  // namespace convexreg
