#include "convexreg/fit.hpp"

#include "api/fit.hpp"
#include "api/methods.hpp"
#include "api/shape_choice.hpp"
#include "base/error.hpp"
#include "model/influence.hpp"
#include "model/kinks.hpp"
#include "model/predictions.hpp"
#include "problem/checks.hpp"
#include "problem/conflict.hpp"
#include "problem/units.hpp"

namespace convexreg {
namespace {

void checkValues(const Rows& x, const Values& y, const Options& options) {
  checkData(x, y, options.weights);
  checkOptions(x, options);
  checkConstraints(x, y, options);
  checkHonoured(options);
}

void checkIdentified(const Units& units) {
  if (units.explained().empty()) return;
  fail(ErrorCode::InvalidOption,
       {"The covariate in input ", units.explained().front(), " is constant, or the other inputs ",
        "explain it, so it has no coefficient of its own. Remove that input."});
}

/// The solver certified its own values. The caller gets those of the model, in the caller's units.
void recountObjective(const Problem& problem, double totalLoss, Estimate& found) {
  Report& report = found.report;
  if (found.fitted.size() == 0 || !report.certificate) return;
  report.objective += totalLoss - problem.loss.total(problem.y, found.fitted, problem.weights);
  const double gap = std::abs(report.objective - report.certificate->lowerBound);
  if (report.status != Status::Optimal || gap <= report.certificate->allowedGap) return;
  report.status = Status::Inaccurate;
  report.reason =
      "In these units the planes lose digits that the fit needs. Subtract an offset from the "
      "inputs or y, so that they lie near 0.";
}

/// How far the restored model, with its own rounding, misses `between` at these rows and `through`.
double largestMiss(const Fit& found, const Indices& rows, const Options& options) {
  const auto& [lower, upper] = options.between;
  double miss = 0;
  for (const int row : rows) {
    if (lower.size() > 0) miss = std::max(miss, lower[row] - found.fitted[row]);
    if (upper.size() > 0) miss = std::max(miss, found.fitted[row] - upper[row]);
  }
  const auto& [x, y] = options.through;
  return y.size() == 0 ? miss : std::max(miss, (found.model.predict(x) - y).cwiseAbs().maxCoeff());
}

void addRSquared(const Problem& problem, double totalLoss, Report& report) {
  const Loss& loss = problem.loss;
  if (loss.hasLevel()) return;
  Vector outputs = problem.y;
  if (loss.kind == LossKind::Log) {
    for (double& value : outputs) value = std::log(std::abs(value));
  }
  const Vector& weights = problem.weights;
  const double total = weights.sum();
  // In two steps, so that a constant y has a variance of exactly 0.
  outputs.array() -= double{outputs[0]};
  outputs.array() -= outputs.dot(weights) / total;
  const double variance = outputs.cwiseAbs2().dot(weights) / total;
  const double error = totalLoss / total;
  if (!std::isfinite(error / variance)) return;
  report.rSquared = 1 - error / variance;
  if (report.heldOutError && !report.heldOutRSquared) {
    report.heldOutRSquared = 1 - *report.heldOutError / variance;
  }
}

Fit fitChecked(const Rows& x, const Values& y, const Options& options, const Progress& clock,
               bool isWhole) {
  const Units units(x, y, options, &clock);
  if (isWhole) checkIdentified(units);
  const Problem problem = units.standardise(x, y, options);
  clock.beat();
  Estimate found = estimate(problem, settingsOf(options),
                            clock.withListener(units.restoring(options.onProgress), options.trace));

  Fit result{.model = units.restoreModel(found)};
  if (const ConvexFunction& convex = result.model.convex; isWhole && convex.isMaxAffine()) {
    Highest top = flattestPlanes(result.model, convex.terms[0].planes, x, &clock);
    result.fitted = predictionsFrom(result.model, x, std::move(top.value));
    result.planeOf = std::move(top.plane);
  } else {
    result.fitted = predictionsFrom(result.model, x, valuesOf(convex, x, &clock));
  }
  result.residuals = y - result.fitted;
  clock.beat();
  const Vector fitted = units.standardiseOutputs(result.fitted);
  const double totalLoss = problem.loss.total(problem.y, fitted, problem.weights);
  recountObjective(problem, totalLoss, found);
  addRSquared(problem, totalLoss, found.report);
  result.report = units.restoreReport(found);
  if (isWhole && x.cols() > 1) {
    result.report.influence =
        influence(result.model, x, options.weights.value_or(Vector::Ones(x.rows())));
  }
  if (auto& certificate = result.report.certificate) {
    certificate->maxViolation =
        std::max(certificate->maxViolation, largestMiss(result, problem.rowNumbers, options));
  }
  result.report.loss = options.loss;
  if (problem.loss.hasLevel()) result.report.level = options.level.value_or(0.5);
  result.report.seconds = clock.seconds();
  return result;
}

Fit fitAny(const Rows& x, const Values& y, const Options& options, bool isWhole) {
  const Progress clock(options.timeLimit, options.onProgress);
  checkValues(x, y, options);
  if (options.shape != Shape::Auto) return fitChecked(x, y, options, clock, isWhole);
  const auto fitAs = [&](Shape shape) {
    Options chosen = options;
    chosen.shape = shape;
    checkConstraints(x, y, chosen);
    return fitChecked(x, y, chosen, clock, isWhole);
  };
  const Shape better = chooseShape(x, y, options, clock);
  try {
    return fitAs(better);
  } catch (const Conflict&) {
    return fitAs(better == Shape::Convex ? Shape::Concave : Shape::Convex);
  }
}

}  // namespace

void checkArguments(const Rows& x, const Values& y, const Options& options) {
  checkValues(x, y, options);
  if (options.covariates.empty()) return;
  Options convex = options;
  convex.shape = Shape::Convex;
  checkIdentified(Units(x, y, convex));
}

Fit fit(const Rows& x, const Values& y, const Options& options) {
  return fitAny(x, y, options, true);
}

Fit fitPart(const Rows& x, const Values& y, const Options& options) {
  return fitAny(x, y, options, false);
}

}  // namespace convexreg
