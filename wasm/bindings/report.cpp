#include "convert.hpp"

namespace convexreg::bindings {
namespace {

val fromConstraint(const TracedConstraint& constraint) {
  return object({{"cell", constraint.cell}, {"rows", Value::list(constraint.rows)}});
}

val fromStep(const Step& step) {
  const std::optional<Trace>& trace = step.trace;
  return object({{"phase", step.phase},
                 {"step", step.step},
                 {"total", step.total},
                 {"seconds", step.seconds},
                 {"objective", step.objective},
                 {"violation", step.violation},
                 {"constraints", step.constraints},
                 {"planeCount", step.planeCount},
                 {"planes", trace ? fromPlanes(trace->planes) : val()},
                 {"cellOf", trace ? Value::list(trace->cellOf) : Value()},
                 {"violated", trace ? fromEach(trace->violated, fromConstraint) : val()},
                 {"added", trace ? fromEach(trace->added, fromConstraint) : val()}});
}

val fromLearner(const LearnerShare& learner) {
  return object(
      {{"name", learner.name}, {"weight", learner.weight}, {"heldOutError", learner.heldOutError}});
}

}  // namespace

Listener toListener(const val& callback) {
  if (callback.isUndefined()) return {};
  return [callback](const Step& step) {
    if (!callback(fromStep(step)).as<bool>()) fail(ErrorCode::Aborted, {"onProgress threw."});
  };
}

Value fromStatus(Status status) {
  // In the order of Status.
  static constexpr std::array names{"optimal", "converged", "time-limit", "inaccurate"};
  return names[static_cast<int>(status)];
}

val fromReport(const Report& report) {
  const std::optional<Certificate>& certificate = report.certificate;
  const auto certified = [&](auto member) {
    return certificate ? Value(*certificate.*member) : Value();
  };
  return object(
      {{"method", methodNames[static_cast<int>(report.method)]},
       {"status", fromStatus(report.status)},
       {"objective", report.objective},
       {"seconds", report.seconds},
       {"lowerBound", certified(&Certificate::lowerBound)},
       {"maxViolation", certified(&Certificate::maxViolation)},
       {"rounds", certified(&Certificate::rounds)},
       {"constraints", certified(&Certificate::constraints)},
       {"solver", certified(&Certificate::solver).unlessEmpty()},
       {"reason", Value(report.reason).unlessEmpty()},
       {"steps", report.steps},
       {"learners", report.learners.empty() ? val() : fromEach(report.learners, fromLearner)},
       {"heldOutError", report.heldOutError},
       {"rSquared", report.rSquared},
       {"heldOutRSquared", report.heldOutRSquared},
       {"noise", Value(report.noise).unlessEmpty()},
       {"loss",
        Value(lossNames[static_cast<int>(report.loss)]).onlyIf(report.loss != LossKind::Squared)},
       {"level", report.level},
       {"planeError", report.planeError},
       {"unconstrainedError", report.unconstrainedError},
       {"freeError", report.freeError},
       {"oppositeShapeError", report.oppositeShapeError},
       {"influence", Value::list(report.influence).unlessEmpty()},
       {"lipschitz", report.lipschitz ? Value::list(*report.lipschitz) : Value()}});
}

}  // namespace convexreg::bindings
