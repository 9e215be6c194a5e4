#include "exact/cutting/cutting_planes.hpp"

#include "base/error.hpp"
#include "exact/cutting/pruning.hpp"
#include "exact/cutting/schedule.hpp"
#include "exact/cutting/working_sets.hpp"
#include "exact/tolerances.hpp"
#include "problem/conflict.hpp"
#include "qp/projector.hpp"

namespace convexreg::exact {
namespace {

/// A fit that is violated by more than this has planes that may rise far above it.
constexpr double unfinished = 1e-4;

class CuttingPlanes final : public Solver {
 public:
  CuttingPlanes(const Program& program, Cuts policy, const Progress& progress)
      : program_(program),
        progress_(progress),
        cells_(program, progress),
        whitening_(program, cells_),
        pool_(Vector::Zero(whitening_.dimension())),
        separator_(cells_, program),
        book_(cells_, whitening_, separator_.constraints(), pool_),
        projector_(pool_) {
    if (policy == Cuts::Weighted) {
      separator_.findNeighbours(progress);
    } else {
      workingSets_.emplace(cells_, program.problem.bounds, separator_, policy == Cuts::Agcp);
    }
  }

  void solve(const Squares& squares, double accuracy, Hold hold) override {
    accuracy_ = accuracy;
    if (whitening_.weigh(squares, pool_, progress_)) {
      book_.refill();
      projector_.forgetFactors();
    }
    if (!workingSets_) return cutUntilFeasible(hold);
    while (true) {
      cutUntilFeasible(Hold::Everywhere);
      if (progress_.expired()) return;
      const int constraints = workingSets_->constraintCount();
      std::vector<TracedConstraint> added;
      const double violation = workingSets_->grow(added);
      report(violation, constraints, std::move(added));
      if (violation == 0) return;
    }
  }

  Vector values() const override { return cells_.valuesOf(whitening_.planesOf(pool_.point)); }
  Vector coefficients() const override { return whitening_.coefficientsOf(pool_.point); }
  Planes cellPlanes() const override { return separator_.search().unpaddedPlanes(); }

  Solution solution(const Squares& squares) const override {
    const Planes& planes = separator_.search().planes();
    const Vector& fit = separator_.pointValues();
    const double touching = tolerance::touching * std::max(accuracy_, violation_);
    return {.planes = progress_.expired() || violation_ > std::max(accuracy_, unfinished)
                          ? lowerOntoFit(cells_, planes, fit)
                          : essentialPlanes(cells_, planes, fit, touching, progress_),
            .cellPlanes = cellPlanes(),
            .coefficients = coefficients(),
            .duals = book_.duals(program_, squares),
            .run = {.rounds = rounds_,
                    .constraints = workingSets_ ? workingSets_->constraintCount() : pool_.size(),
                    .solver = name()}};
  }

 private:
  bool project(double accuracy) {
    const qp::Outcome outcome = projector_.project(accuracy, progress_);
    if (outcome != qp::Outcome::Infeasible) return outcome == qp::Outcome::Solved;
    // With an intercept, some plane keeps all bounds. Every cut is valid, so it meets them too.
    if (program_.problem.bounds.homogeneous) failConflict(program_.problem, {}, {});
    fail(ErrorCode::SolverFailed,
         {"The solver's cuts contradict each other, which they never should. ",
          "Try another method, and report this fault."});
  }

  void examine(double least) {
    separator_.examine(whitening_.planesOf(pool_.point), least, progress_);
  }

  void cutUntilFeasible(Hold hold) {
    schedule_.aimAt(accuracy_, hold);
    separator_.setTolerance(schedule_.allowance());
    while (!progress_.expired()) {
      if (!project(schedule_.accuracy())) schedule_.setBack();
      if (schedule_.exhausted() && projector_.escalate()) schedule_.aimAt(accuracy_, hold);
      if (schedule_.exhausted()) break;

      examine(schedule_.leastLocalDepth());
      if (progress_.expired()) return;
      std::vector<TracedConstraint> added;
      const CutDepths found =
          separator_.addCuts(book_, schedule_.leastDepth(), progress_.tracing() ? &added : nullptr);
      violation_ = found.worst;
      if (!workingSets_) report(violation_, pool_.size(), std::move(added));
      if (schedule_.isMetBy(found) && separator_.thorough()) return;

      const bool enough = schedule_.isMetOnAverageBy(found);
      schedule_.advance(violation_);
      projector_.dropIdleCuts(schedule_.idleRounds());
      book_.forgetDroppedCuts();
      if (enough) return;
    }
    examine(accuracy_);
  }

  void report(double violation, int constraints, std::vector<TracedConstraint> added) {
    ++rounds_;
    if (!progress_.listening()) return;
    Step step{.phase = "round",
              .step = rounds_,
              .violation = violation,
              .constraints = constraints,
              .planeCount = cells_.size()};
    if (progress_.tracing()) {
      step.trace = {.planes = cellPlanes(), .cellOf = program_.cellOf, .added = std::move(added)};
      const std::vector<Violation> violations = separator_.mostViolatedPoints();
      for (int k = 0; k < cells_.size(); ++k) {
        if (violations[k].amount <= tolerance::touching * accuracy_) continue;
        step.trace->violated.push_back({k, {cells_.rowOfPoint()[violations[k].id]}});
      }
    }
    progress_.report(std::move(step));
  }

  std::string name() const {
    std::string methods;
    for (const std::string_view method : projector_.methodsUsed()) {
      methods += join({methods.empty() ? ": " : ", ", method});
    }
    return "cutting planes" + methods;
  }

  const Program& program_;
  const Progress& progress_;
  Cells cells_;
  Whitening whitening_;
  qp::CutPool pool_;
  Separator separator_;
  CutBook book_;
  qp::Projector projector_;
  std::optional<WorkingSets> workingSets_;
  Schedule schedule_;
  double accuracy_ = 0;
  double violation_ = 0;
  int rounds_ = 0;
};

}  // namespace

std::unique_ptr<Solver> makeCuttingPlanes(const Program& program, Cuts policy,
                                          const Progress& progress) {
  return std::make_unique<CuttingPlanes>(program, policy, progress);
}

}  // namespace convexreg::exact
