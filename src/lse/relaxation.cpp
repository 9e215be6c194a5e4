#include "lse/relaxation.hpp"

#include "lse/pruning.hpp"

namespace convexreg::lse {

namespace {

/// Many rows in two inputs need hundreds of cuts in a chain, and the deepest ones are long and make
/// the factor dense. So the first rounds examine the fit plus bend·‖x‖², which only cuts among near
/// neighbours can reach, and the bend fades away.
double firstBend(const Cells& cells) {
  const bool chained =
      cells.inputs() == 2 && cells.size() > 800 && cells.dimension() == cells.size();
  return chained ? 0.02 * cells.size() : 0;
}

}  // namespace

Relaxation::Relaxation(const Program& program, const RowMatrix& ridge, Index extraCoordinates,
                       int& rounds)
    : cells(program.problem, program.partition, ridge),
      pool(Vector::Zero(cells.dimension() + extraCoordinates)),
      program_(program),
      separator_(cells, program.problem.bounds, program.tolerance),
      projector_(pool, program.careful),
      rounds_(rounds) {
  if (program.cuts != Cuts::Weighted) {
    workingSets_.emplace(cells, program.problem.bounds, separator_, program.cuts == Cuts::Agcp);
  }
}

void Relaxation::cutUntilFeasible(const Progress& progress, bool reporting) {
  const double tolerance = program_.tolerance;
  // How well the pool's own cuts hold. Early cuts are soon replaced, so solving them exactly is
  // wasted work.
  const double finest = 0.1 * tolerance;
  double accuracy = finest;
  double best = infinity;
  double bend = workingSets_ || rounds_ > 0 ? 0 : firstBend(cells);
  for (int patience = 100; patience > 0; --patience) {
    separator_.examine(pool.point, bend, progress);
    std::vector<TracedConstraint> added;
    const double violation = separator_.addCuts(pool, std::max(tolerance, accuracy),
                                                progress.tracing() ? &added : nullptr);
    if (reporting) report(progress, violation, pool.size(), std::move(added));
    const bool feasible = violation <= tolerance && accuracy == finest && bend == 0;
    bend = bend < 0.01 ? 0 : bend * 0.5;
    if ((feasible && separator_.thorough()) || progress.expired()) return;
    if (feasible) continue;

    if (violation < 0.9 * best) {
      best = std::max(violation, accuracy);
      patience = 100;
    }
    accuracy = std::max(finest, violation > tolerance ? 0.05 * violation : 0.01 * accuracy);
    if (projector_.project(accuracy, progress) != qp::Outcome::Solved) break;
    projector_.dropIdleCuts(2);
  }
  separator_.examine(pool.point, 0, progress);
}

void Relaxation::solve(const Progress& progress) {
  projector_.project(0.1 * program_.tolerance, progress);
  if (!workingSets_) return cutUntilFeasible(progress, true);
  double violation = infinity;
  while (violation > 0 && !progress.expired()) {
    cutUntilFeasible(progress, false);
    const int constraints = workingSets_->constraintCount();
    std::vector<TracedConstraint> added;
    violation = workingSets_->grow(added);
    report(progress, violation, constraints, std::move(added));
  }
}

double Relaxation::ridgeCost() const {
  const RowMatrix& slopes = separator_.search().planes().slopes;
  return slopes.leftCols(cells.inputs()).cwiseAbs2().cwiseProduct(program_.ridge).sum();
}

void Relaxation::report(const Progress& progress, double violation, int constraints,
                        std::vector<TracedConstraint> added) {
  ++rounds_;
  if (!progress.listening()) return;
  const Problem& problem = program_.problem;
  Step step{
      .phase = "round",
      .step = rounds_,
      .objective =
          problem.loss.total(problem.y, cells.valuesOf(pool.point), problem.weights) + ridgeCost(),
      .violation = violation,
      .constraints = constraints,
      .planeCount = cells.size()};
  if (progress.tracing()) {
    step.trace = {.planes = separator_.search().unbentPlanes(),
                  .cellOf = program_.partition.groupOf(),
                  .added = std::move(added)};
    const std::vector<Violation> violations = separator_.mostViolatedPoints();
    for (int k = 0; k < cells.size(); ++k) {
      if (violations[k].amount <= 10 * program_.tolerance) continue;
      step.trace->violated.push_back({k, {cells.rowOfPoint()[violations[k].id]}});
    }
  }
  progress.report(std::move(step));
}

Solution Relaxation::solution(double lowerBound, const Progress& progress) {
  const Planes& planes = separator_.search().planes();
  const Vector& values = separator_.pointValues();
  return {
      .planes = progress.expired()
                    ? lowerOntoFit(cells, planes, values)
                    : essentialPlanes(cells, planes, values, 20 * program_.tolerance),
      .fitted = cells.valuesOf(pool.point),
      .ridgeCost = ridgeCost(),
      .certificate = {.lowerBound = lowerBound,
                      .rounds = rounds_,
                      .constraints = workingSets_ ? workingSets_->constraintCount() : pool.size()}};
}

}  // namespace convexreg::lse
