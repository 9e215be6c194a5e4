#include "exact/exact.hpp"

#include "base/error.hpp"
#include "exact/certificate.hpp"
#include "exact/cutting/cutting_planes.hpp"
#include "exact/log_loss.hpp"
#include "exact/pose.hpp"
#include "exact/tolerances.hpp"
#include "exact/univariate/line_solver.hpp"
#include "problem/conflict.hpp"

namespace convexreg {
namespace exact {
namespace {

/// One way of posing a program, and the solver that works on it.
class Attempt {
 public:
  Attempt(const Problem& given, const Program& program, const Settings& settings, double leastRidge,
          const Progress& progress)
      : given_(given),
        program_(program),
        pose_(program, leastRidge, progress),
        progress_(progress) {
    if (progress.listening()) {
      progress_ = progress.withListener([&](const Step& step) { progress.report(restore(step)); },
                                        progress.tracing());
    }
    const Program& posed = pose_.program();
    solver_ = posed.onLine ? univariate::makeSolver(posed, progress_)
                           : makeCuttingPlanes(posed, settings.cuts, progress_);
  }

  /// Solves ever more finely, until the certificate is content. Gives nothing if the bounds on
  /// the rows conflict.
  std::optional<Estimate> refine(double aimedGap) {
    const Acceptance acceptance{std::max(aimedGap, tolerance::acceptedGap), pose_.unit()};
    const Problem& posed = pose_.program().problem;
    std::optional<LogLoss> logLoss;
    if (posed.loss.kind == LossKind::Log) logLoss.emplace(posed, *solver_, progress_);
    Newton newton(logLoss ? logLoss->squares() : posed, *solver_, progress_);
    std::optional<Estimate> best;
    double accuracy = std::max(tolerance::violationPerGap * aimedGap, tolerance::finestViolation);
    const auto judge = [&] {
      return certify(program_, pose_.restore(newton.solution()), acceptance, progress_);
    };
    do {
      const bool settled = logLoss ? logLoss->minimise(accuracy, newton) : true;
      if (!logLoss) newton.minimise(accuracy);
      if (!newton.rowsInConflict().empty()) {
        conflict_ = newton.rowsInConflict();
        return std::nullopt;
      }
      Estimate found = judge();
      if (found.report.status != Status::Inaccurate && settled && !pose_.leftOutDirection()) {
        if (!newton.releaseWeakBounds()) return found;
        newton.minimise(accuracy);
        Estimate sharper = judge();
        return sharper.report.status == found.report.status ? sharper : found;
      }
      best = best ? better(*std::move(best), std::move(found)) : std::move(found);
      accuracy *= tolerance::violationPerGap;
      // More accuracy cannot make up for what the pose left out.
    } while (accuracy >= tolerance::finestViolation / 2 && !progress_.expired() &&
             !pose_.leftOutRidge() && !pose_.leftOutDirection());
    return explained(*std::move(best));
  }

  [[noreturn]] void failAtConflict() const {
    Indices rows;
    Indices points;
    for (const int row : conflict_) {
      const int source = program_.sourceOf[row];
      const int point = source - static_cast<int>(given_.rows());
      point < 0 ? rows.push_back(source) : points.push_back(point);
    }
    failConflict(given_, rows, points);
  }

  bool leftOutRidge() const { return pose_.leftOutRidge(); }

  /// Of two fits without a certificate, the one that is nearer to having one, with both bounds.
  static Estimate better(Estimate first, Estimate second) {
    std::optional<Certificate>& one = first.report.certificate;
    std::optional<Certificate>& other = second.report.certificate;
    if (!one || second.report.status == Status::Optimal) return second;
    one->lowerBound = other->lowerBound = std::max(one->lowerBound, other->lowerBound);
    const auto miss = [&](const Report& report) {
      return std::abs(report.objective - one->lowerBound);
    };
    return miss(second.report) < miss(first.report) ? second : first;
  }

 private:
  Estimate explained(Estimate estimate) const {
    Report& report = estimate.report;
    report.status = Status::Inaccurate;
    if (pose_.leftOutDirection()) {
      if (report.certificate) report.certificate->lowerBound = 0;
      report.reason =
          "Some inputs are collinear to about 12 digits, and were fitted as if they were so "
          "exactly. Leave one out, or give their difference as an input.";
    } else {
      report.reason =
          "Rounding keeps the fit from being shown optimal: rows or inputs are nearly but not "
          "quite equal, or numbers or weights span very many digits. Round x, set lipschitz, or "
          "raise tolerance.";
    }
    return estimate;
  }

  /// Completes a step of the solver, and puts it in the given problem's terms.
  Step restore(Step step) const {
    const Problem& posed = pose_.program().problem;
    const Vector fitted =
        withCovariates(solver_->values(), posed.covariates, solver_->coefficients(), posed.loss);
    const double objective = posed.loss.total(posed.y, fitted, posed.weights) +
                             pose_.program().ridgeCost(solver_->cellPlanes().slopes);
    if (std::isfinite(objective)) step.objective = pose_.objectiveUnit() * objective;
    *step.violation *= pose_.unit();
    if (!step.trace) return step;

    Trace& trace = *step.trace;
    trace.planes = pose_.restore(std::move(trace.planes));
    Indices cellOf(trace.cellOf.size());
    for (std::size_t i = 0; i < cellOf.size(); ++i) cellOf[program_.sourceOf[i]] = trace.cellOf[i];
    cellOf.resize(given_.rows());
    trace.cellOf = std::move(cellOf);
    // Cutting planes keep the rows in order, with the points last.
    for (auto* constraints : {&trace.violated, &trace.added}) {
      for (TracedConstraint& constraint : *constraints) {
        std::erase_if(constraint.rows, [&](int row) { return row >= given_.rows(); });
      }
    }
    return step;
  }

  const Problem& given_;
  const Program& program_;
  Pose pose_;
  Progress progress_;
  std::unique_ptr<Solver> solver_;
  Indices conflict_;
};

/// How far a fit is outside the bounds on its rows.
double rowViolation(const Program& program, const Estimate& estimate) {
  const Box& between = program.problem.between;
  if (between.lower.size() == 0) return 0;
  return (between.lower - estimate.fitted).cwiseMax(estimate.fitted - between.upper).maxCoeff();
}

/// Whether the planes of a fit without a certificate miss what they were solved for.
bool hasLostDigits(const Program& program, const Estimate& estimate) {
  const std::optional<Certificate>& certificate = estimate.report.certificate;
  const double violation =
      certificate ? certificate->maxViolation : rowViolation(program, estimate);
  return violation > tolerance::excusedViolation;
}

/// Of fits without a certificate, the lesser is the better: even they keep their constraints.
std::pair<double, double> rankOf(const Program& program, const Estimate& estimate) {
  return {std::max(rowViolation(program, estimate), tolerance::excusedViolation),
          estimate.report.objective};
}

/// The fit of a narrower program in place of an inaccurate one, whose bound and reason stand.
Estimate standIn(Estimate narrower, const Report& inaccurate) {
  Report& report = narrower.report;
  report.status = inaccurate.status;
  report.reason = inaccurate.reason;
  if (report.certificate) report.certificate->lowerBound = inaccurate.certificate->lowerBound;
  return narrower;
}

}  // namespace
}  // namespace exact

Estimate fitExact(const Problem& problem, const Settings& settings, const Progress& progress) {
  using exact::Attempt;
  namespace tolerance = exact::tolerance;
  const exact::Program program = exact::stateProgram(problem, settings, progress);
  const double aimedGap = settings.tolerance.value_or(tolerance::aimedGap);
  const auto isFinal = [&](const Estimate& estimate) {
    return estimate.report.status != Status::Inaccurate || progress.expired();
  };

  // Knots do not mind a faint ridge, and nor do slopes that it alone holds.
  const bool anyRidge =
      program.onLine || (settings.method == Method::Lse && !problem.bounds.homogeneous);
  const double leastRidge = anyRidge ? 0 : tolerance::faintRidge;
  Attempt attempt(problem, program, settings, leastRidge, progress);
  std::optional<Estimate> found = attempt.refine(aimedGap);
  if (!found) attempt.failAtConflict();
  Estimate estimate = *std::move(found);
  if (!isFinal(estimate) && attempt.leftOutRidge()) {
    found = Attempt(problem, program, settings, 0, progress).refine(aimedGap);
    if (found) estimate = Attempt::better(std::move(estimate), *std::move(found));
  }
  // A cliff between near twins can cost more digits than it gains, so they are also tried as ties.
  if (!isFinal(estimate) && exact::hasLostDigits(program, estimate)) {
    const auto tied = exact::stateProgram(problem, settings, progress, tolerance::nearPosition);
    found = Attempt(problem, tied, settings, leastRidge, progress).refine(aimedGap);
    if (found && exact::rankOf(tied, *found) < exact::rankOf(program, estimate)) {
      estimate = exact::standIn(*std::move(found), estimate.report);
    }
  }
  if (estimate.report.status == Status::Inaccurate && progress.expired()) {
    estimate.report.status = Status::TimeLimit;
    estimate.report.reason.clear();
  }

  if (problem.loss.kind == LossKind::Log && !std::isfinite(estimate.report.objective)) {
    fail(ErrorCode::InvalidOption,
         {"loss 'log' needs a model above 0 at every row, and none was found",
          progress.expired() ? " in time. Raise timeLimit."
                             : " within the constraints. Loosen them, or use another loss."});
  }

  Vector fitted(estimate.fitted.size());
  fitted(program.sourceOf) = estimate.fitted;
  estimate.fitted = fitted.head(problem.rows());
  return estimate;
}

}  // namespace convexreg
