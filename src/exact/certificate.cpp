#include "exact/certificate.hpp"

#include "exact/dual_bound.hpp"
#include "exact/tolerances.hpp"
#include "model/kernel.hpp"
#include "model/predictions.hpp"

namespace convexreg::exact {
namespace {

constexpr double roundingsPerPlane = tolerance::planeRounding / tolerance::rounding;

void enforceBounds(const Bounds& bounds, Planes& planes) {
  for (auto slope : planes.slopes.rowwise()) {
    slope = slope.cwiseMax(bounds.slope.lower.transpose()).cwiseMin(bounds.slope.upper.transpose());
  }
  if (bounds.homogeneous) {
    planes.intercepts.setZero();
  } else if (bounds.range.high < infinity) {
    planes.intercepts.array() -= (planes.peaks(bounds.domain).array() - bounds.range.high).max(0);
  }
}

/// A cliff between near twins can be so steep that its rounding alone would lift the fit there.
void lowerCliffs(const Resolution& resolution, double unit, Planes& planes) {
  Vector roundings = roundingsPerPlane * resolution.roundingsOf(planes);
  // Lowering all planes alike would gain nothing.
  roundings.array() -= roundings.minCoeff();
  planes.intercepts -= (roundings.array() > tolerance::harmfulRounding * unit).select(roundings, 0);
}

/// The log loss needs y's sign at every row, which a fit that was cut short may lack.
void restoreSigns(const Problem& problem, Planes& planes) {
  // A point to pass through has no loss, and may have either sign.
  const auto counts = problem.weights.array() > 0;
  const double sign = problem.y.dot(problem.weights) > 0 ? 1 : -1;
  const double least = counts.select(sign * highest(planes, problem.x).value, infinity).minCoeff();
  if (least > 0) return;
  if (problem.bounds.homogeneous) {
    planes = {problem.y.transpose().lazyProduct(problem.x) / problem.x.squaredNorm(),
              Vector::Zero(1)};
  } else {
    planes.intercepts.array() +=
        sign * (counts.select(sign * problem.y, infinity).minCoeff() - least);
  }
}

/// How far the model is from meeting each constraint, and whether that is more than is allowed.
class Violations {
 public:
  Violations(const Program& program, const Solution& solution, const Vector& f,
             const Vector& fitted, double allowed)
      : allowed_(allowed) {
    const Problem& problem = program.problem;
    const Planes& own = solution.cellPlanes;
    const Vector roundings = program.resolution.roundingsOf(own);
    for (Index i = 0; i < problem.rows(); ++i) {
      const int k = program.cellOf[i];
      // Above the row's own plane, the model breaks convexity; below it, that plane is missing.
      const double miss = std::abs(f[i] - valueOf(own, k, problem.x, i));
      if (miss > worst) {
        const double rounding = roundings[k] + tolerance::rounding * std::abs(f[i]);
        note(miss, 4 * roundingsPerPlane * rounding);
      }
      if (problem.between.lower.size() > 0) {
        note(std::max(problem.between.lower[i] - fitted[i], fitted[i] - problem.between.upper[i]));
      }
    }
    if (problem.bounds.range.low > -infinity) noteFloor(program, f);
    note(solution.planes.peaks(problem.bounds.domain).maxCoeff() - problem.bounds.range.high);
  }

  double worst = 0;
  bool acceptable = true;

 private:
  /// The floor holds at each cell's centroid.
  void noteFloor(const Program& program, const Vector& f) {
    const Problem& problem = program.problem;
    Vector below = Vector::Zero(program.cells());
    Vector weights = below;
    for (Index i = 0; i < problem.rows(); ++i) {
      below[program.cellOf[i]] += problem.weights[i] * (problem.bounds.range.low - f[i]);
      weights[program.cellOf[i]] += problem.weights[i];
    }
    for (int k = 0; k < program.cells(); ++k) {
      if (below[k] > 0) note(below[k] / weights[k]);
    }
  }

  void note(double violation, double rounding = 0) {
    worst = std::max(worst, violation);
    acceptable = acceptable && violation <= allowed_ + rounding;
  }

  double allowed_;
};

/// The loss of a fit that is perfect, but for the last digits of y.
double perfectLoss(const Problem& problem, double unit) {
  const auto sizes = problem.y.array().abs() + std::abs(problem.outputOrigin);
  const auto misses = tolerance::perfectFit * unit + tolerance::planeRounding * sizes;
  const auto weights = problem.weights.array();
  return problem.loss.kind == LossKind::Quantile ? (weights * misses).sum()
                                                 : (weights * misses.square()).sum();
}

}  // namespace

Estimate certify(const Program& program, Solution solution, const Acceptance& acceptance,
                 const Clock& clock) {
  const Problem& problem = program.problem;
  const Resolution& resolution = program.resolution;
  if (!problem.bounds.homogeneous) lowerCliffs(resolution, acceptance.unit, solution.planes);
  if (problem.loss.kind == LossKind::Log) restoreSigns(problem, solution.planes);
  enforceBounds(problem.bounds, solution.planes);
  Estimate estimate{.function = {.terms = {{solution.planes}}},
                    .coefficients = solution.coefficients};
  const auto whole = [&](const Vector& f) {
    return withCovariates(f, problem.covariates, solution.coefficients, problem.loss);
  };
  const Vector f = valuesOf(estimate.function, problem.x, &clock);
  const Vector fitted = whole(f);
  estimate.function.floor = problem.bounds.range.low;
  estimate.fitted = whole(f.cwiseMax(problem.bounds.range.low));

  Report& report = estimate.report;
  report.objective = problem.loss.total(problem.y, fitted, problem.weights) +
                     program.ridgeCost(solution.cellPlanes.slopes);
  const Violations violations(program, solution, f, fitted, acceptance.gap * acceptance.unit);
  if (problem.loss.kind == LossKind::Log) {
    report.status = violations.acceptable ? Status::Converged : Status::Inaccurate;
    return estimate;
  }

  Certificate& certificate = report.certificate.emplace(std::move(solution.run));
  certificate.maxViolation = violations.worst;
  // What a larger violation gains must show, as an objective below the bound.
  const double excused = std::min(violations.worst, tolerance::excusedViolation * acceptance.unit);
  certificate.lowerBound = dualBound(program, solution.cellPlanes, solution.coefficients,
                                     std::move(solution.duals), excused);
  certificate.allowedGap =
      acceptance.gap * report.objective + perfectLoss(problem, acceptance.unit);
  const bool agree = std::abs(report.objective - certificate.lowerBound) <= certificate.allowedGap;
  report.status = violations.acceptable && agree ? Status::Optimal : Status::Inaccurate;
  return estimate;
}

}  // namespace convexreg::exact
