#include "exact/program.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/order.hpp"
#include "exact/tolerances.hpp"
#include "problem/partition.hpp"

namespace convexreg::exact {
namespace {

constexpr int mostCells = 100'000;
constexpr Index mostInputs = 1000;
/// Each cell holds up to inputs² numbers for its slope.
constexpr double mostCellNumbers = 1e8;

void checkCells(const Problem& problem, Index cells) {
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

template <class Numbers>
void append(Numbers& numbers, const Numbers& more) {
  numbers.conservativeResize(numbers.rows() + more.rows(), more.cols());
  numbers.bottomRows(more.rows()) = more;
}

Problem withPointsAsRows(const Problem& given) {
  Problem problem = given;
  problem.rowNumbers = problem.cellLabels = {};
  if (problem.origin.size() == 0) problem.origin.setZero(problem.inputs());
  const FixedPoints points = std::exchange(problem.bounds.through, {});
  if (points.size() == 0) return problem;
  if (problem.between.lower.size() == 0) {
    problem.between = {Vector::Constant(given.rows(), -infinity),
                       Vector::Constant(given.rows(), infinity)};
  }
  append(problem.x, points.x);
  if (given.covariates.cols() > 0) append(problem.covariates, points.covariates);
  append<Vector>(problem.weights, Vector::Zero(points.size()));
  for (Vector* values : {&problem.y, &problem.between.lower, &problem.between.upper}) {
    append(*values, points.y);
  }
  return problem;
}

/// Sorts the rows, and gives one cell to those that only rounding tells apart.
void placeOnLine(Program& program) {
  Problem& problem = program.problem;
  program.sourceOf = ascendingOrder({problem.x.data(), program.sourceOf.size()});
  problem = problem.subset(program.sourceOf);

  const Resolution& resolution = program.resolution;
  program.cellOf.resize(problem.rows());
  double siteEnd = -infinity;
  for (int i = 0, site = -1; i < problem.rows(); ++i) {
    const double& position = problem.x(i, 0);
    if (position > siteEnd) {
      const double blur = resolution.blur(resolution.sizeOf(&position), program.samePosition);
      siteEnd = position + blur * resolution.typical()[0];
      ++site;
    }
    program.cellOf[i] = site;
  }
  program.onLine = program.cellOf.back() > 0;
}

bool suitsLine(const Problem& problem, const Settings& settings) {
  return settings.method == Method::Lse && settings.cuts == Cuts::Weighted &&
         problem.inputs() == 1 && !problem.bounds.homogeneous;
}

/// A homogeneous function is linear along each ray, so the rows on one can share a plane.
Partition sitesOf(const Problem& problem) {
  if (!problem.bounds.homogeneous || problem.inputs() == 0) return Partition::byValue(problem.x);
  RowMatrix rays = problem.x;
  for (auto ray : rays.rowwise()) {
    if (!ray.isZero(0)) ray /= ray.cwiseAbs().maxCoeff();
  }
  return Partition::byValue(rays);
}

}  // namespace

double Program::ridgeCost(const RowMatrix& slopes) const {
  double cost = 0;
  for (Index j = 0; j < problem.inputs(); ++j) {
    if (problem.ridge[j] > 0) cost += problem.ridge[j] * slopes.col(j).cwiseAbs2().dot(ridgeTerms);
  }
  return cost;
}

Program stateProgram(const Problem& problem, const Settings& settings, const Clock& clock,
                     double samePosition) {
  Program program{.problem = withPointsAsRows(problem), .samePosition = samePosition};
  const Index rows = program.problem.rows();
  program.sourceOf.resize(rows);
  std::iota(program.sourceOf.begin(), program.sourceOf.end(), 0);
  if (suitsLine(problem, settings)) {
    placeOnLine(program);
  } else if (settings.method == Method::Lse) {
    program.cellOf = sitesOf(program.problem).groupOf();
  } else if (settings.method == Method::Plse) {
    const int count = settings.cells.value_or(balancedCellCount(problem.rows(), problem.inputs()));
    if (problem.cellLabels.empty()) checkCells(problem, std::min<Index>(count, problem.rows()));
    Random random(settings.seed);
    const Partition cells = problem.cellLabels.empty()
                                ? Partition::voronoi(problem.x, count, random, &clock)
                                : Partition::byLabel(problem.cellLabels);
    program.cellOf = cells.groupOf();
    for (int cell = cells.size(); std::ssize(program.cellOf) < rows; ++cell) {
      program.cellOf.push_back(cell);
    }
  } else {
    program.cellOf.resize(rows);
  }

  program.ridgeTerms = Vector::Zero(std::ranges::max(program.cellOf) + 1);
  if (!program.onLine) checkCells(problem, program.cells());
  for (Index i = 0; i < rows; ++i) {
    if (program.problem.weights[i] == 0) continue;
    double& terms = program.ridgeTerms[program.cellOf[i]];
    terms = settings.method == Method::Lse ? terms + 1 : 1;
  }
  return program;
}

}  // namespace convexreg::exact
