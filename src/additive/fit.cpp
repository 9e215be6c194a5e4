#include "convexreg/additive.hpp"

#include <algorithm>

#include "additive/adaptive/adaptive.hpp"
#include "additive/solve.hpp"
#include "additive/tolerances.hpp"
#include "base/error.hpp"
#include "problem/checks.hpp"

namespace convexreg::additive {
namespace {

void checkPenalty(double penalty, const std::string& name) {
  if (penalty >= 0 && penalty < infinity) return;
  fail(ErrorCode::InvalidOption, {name, " is ", penalty, ". Give a finite number, 0 or more."});
}

void checkShapes(const Rows& x, const Values& y, const Options& options) {
  checkConstraints(x, y, {.monotone = options.monotone, .covariates = options.covariates});
  if (const auto* each = std::get_if<std::vector<Shape>>(&options.shape)) {
    checkLength(std::ssize(*each), x.cols(), "shape", "input");
  }
  if (options.kernel->isCubicSpline() || options.kernel->dimension() == 1) return;
  for (int j = 0; j < x.cols(); ++j) {
    const Restriction asked = restrictionOf(options, j);
    if (asked.isFree() || asked.shape == Shape::Linear) continue;
    fail(ErrorCode::UnsupportedOption,
         {"Input ", j, " has a shape or is monotone, which this kernel cannot keep between and ",
          "beyond the rows. Leave kernel out."});
  }
}

Given standardise(const Options& options, double unit) {
  // Far smaller penalties already leave nothing, and sums of these stay finite.
  const auto scaled = [&](double penalty) {
    return std::min(penalty / unit, 1 / tolerance::underflow);
  };
  Given given{.sparsity = Vector(options.sparsity.size()), .refit = options.refit};
  double* first = given.sparsity.data();
  std::sort(first, std::ranges::transform(options.sparsity, first, scaled).out);
  given.sparsity.reverseInPlace();
  if (options.smoothness) given.smoothness = scaled(*options.smoothness);
  return given;
}

std::optional<double> heldOutError(const Candidate& candidate, double unit) {
  if (candidate.errors.size() == 0) return std::nullopt;
  return unit * unit * candidate.errors.sum();
}

PathPoint restore(const Stop& stop, const Sample& sample, const Options& options) {
  const double unit = sample.unit();
  PathPoint point{.sparsity = unit * stop.penalties.sparsity,
                  .smoothness = options.smoothness.value_or(unit * stop.penalties.smoothness),
                  .heldOutError = heldOutError(stop.penalised, unit)};
  // The caller's own numbers come back with the same bits.
  if (!options.sparsity.empty()) {
    point.sparsity = *std::ranges::min_element(
        options.sparsity, {}, [&](double given) { return std::abs(given - point.sparsity); });
  }
  if (stop.refitted) point.refitError = heldOutError(*stop.refitted, unit);
  const BlockVector& solution = stop.penalised.solution;
  for (int k = 0; k < solution.size(); ++k) {
    point.support.push_back(sample.inputOf(solution.blocks[k]));
    point.sizes.push_back(unit * solution.of(k).norm());
  }
  return point;
}

/// Solves the chosen stop exactly, and then its refit.
Minimiser finish(const Design& design, Choice& choice, const Progress& progress) {
  Stop& stop = choice.path[choice.stop];
  Minimiser penalised = solve(design, stop.penalties, stop.penalised.solution, progress);
  stop.penalised.solution = penalised.solution;
  if (!choice.refit) return penalised;
  const BlockVector& tried = stop.refitted->solution;
  Minimiser refitted =
      solveOn(penalised.solution.blocks, design, {.smoothness = stop.refitSmoothness},
              tried.size() > 0 ? tried : penalised.solution, progress);
  refitted.sweeps += penalised.sweeps;
  return refitted;
}

/// Fills in what the path says of the fit.
void reportOn(const Choice& choice, const Sample& sample, Fit& result) {
  for (const Stop& stop : choice.path)
    result.path.push_back(restore(stop, sample, sample.options()));
  result.report.sparsity = result.path[choice.stop].sparsity;
  result.report.smoothness = result.path[choice.stop].smoothness;
}

Fit penalisedFit(const Design& design, Choice choice, const Sample& sample,
                 const Progress& progress) {
  const double unit = sample.unit();
  const Minimiser optimum = finish(design, choice, progress);
  Fit result{.model = sample.restore(design, optimum.solution),
             .report = {.status = optimum.isCertified() ? Status::Optimal : Status::Converged,
                        .objective = unit * unit * optimum.objective,
                        .gap = unit * unit * optimum.gap,
                        .sweeps = optimum.sweeps}};
  if (design.blocks() < sample.blocks()) result.report.gap = result.report.objective;
  reportOn(choice, sample, result);
  const PathPoint& point = result.path[choice.stop];
  result.report.heldOutError = choice.refit ? point.refitError : point.heldOutError;
  if (choice.refit) {
    const double found = unit * choice.path[choice.stop].refitSmoothness;
    result.report.refitSmoothness = sample.options().smoothness.value_or(found);
  }
  return result;
}

/// The stop whose inputs differ least from the model's, and of those the one that predicts best.
int nearestStop(const std::vector<Stop>& path, const Sample& sample, const Indices& support) {
  const auto distance = [&](const Stop& stop) {
    int differing = 0;
    for (const int block : stop.penalised.solution.blocks) {
      differing += std::ranges::binary_search(support, sample.inputOf(block)) ? -1 : 1;
    }
    return std::pair(differing, stop.penalised.errors.sum());
  };
  return static_cast<int>(std::ranges::min_element(path, {}, distance) - path.begin());
}

Fit adaptiveFit(Choice choice, const Sample& sample, const Progress& progress) {
  const AdaptiveFit adaptive(sample, choice.path, progress);
  Fit result{.model = adaptive.model(),
             .report = {.status = Status::Converged,
                        .sweeps = adaptive.sweeps(),
                        .heldOutError = sample.unit() * sample.unit() * adaptive.heldOutError(),
                        .adaptive = true}};
  choice.stop = nearestStop(choice.path, sample, result.model.support());
  reportOn(choice, sample, result);
  result.path[choice.stop].refitError = result.report.heldOutError;
  return result;
}

void measure(const Rows& x, const Values& y, const Sample& sample, Fit& result) {
  result.domain = sample.domain();
  result.fitted = result.model.predict(x);
  result.residuals = y - result.fitted;
  Report& report = result.report;
  const double square = sample.unit() * sample.unit();
  const double error = sample.meanSquare(result.residuals);
  // An average of models minimises nothing, so only 0 bounds its error from below.
  if (report.adaptive) {
    report.gap = report.objective = square * error;
    // The terms meet a stray that a shape may keep the model from meeting.
    report.heldOutError = std::max(report.heldOutError.value_or(0), report.objective);
    for (PathPoint& point : result.path) {
      if (point.refitError) point.refitError = report.heldOutError;
    }
  }
  if (sample.y().isZero(0)) return;
  report.rSquared = 1 - error;
  if (report.heldOutError && square > 0) report.heldOutRSquared = 1 - *report.heldOutError / square;
}

}  // namespace

void checkArguments(const Rows& x, const Values& y, const Options& options) {
  constexpr Index mostSparsities = 1000;
  checkData(x, y, options.weights);
  if (!options.kernel) fail(ErrorCode::InvalidOption, {"kernel is null. Use makeKernel."});
  const Index count = std::ssize(options.sparsity);
  if (count > mostSparsities) {
    fail(ErrorCode::TooLarge,
         {"sparsity has ", count, " values. Give at most ", mostSparsities, "."});
  }
  for (Index k = 0; k < count; ++k) {
    checkPenalty(options.sparsity[k], count == 1 ? "sparsity" : join({"sparsity[", k, "]"}));
  }
  checkPenalty(options.smoothness.value_or(0), "smoothness");
  checkAtLeast(options.rank, 1, "rank");
  checkTimeLimit(options.timeLimit);
  checkShapes(x, y, options);
}

Fit fit(const Rows& x, const Values& y, const Options& options) {
  const Progress clock(options.timeLimit);
  checkArguments(x, y, options);
  const bool tuned = options.sparsity.size() != 1 || !options.smoothness;
  double unit = 1;
  const auto inCallersUnits = [&](Step step) {
    if (step.objective) *step.objective *= unit * unit;
    options.onProgress(step);
  };
  const Progress progress = clock.withListener(options.onProgress ? inCallersUnits : Listener());
  Sample sample(x, y, options, tuned, progress);
  unit = sample.unit();

  const bool adaptive = isAdaptive(options) && sample.isFolded();
  const Design design = sample.design(adaptive, progress);
  const Given given = adaptive ? Given::screen() : standardise(options, unit);
  Choice choice = choosePenalties(design, given, sample.rows(), progress);
  Fit result = adaptive ? adaptiveFit(std::move(choice), sample, progress)
                        : penalisedFit(design, std::move(choice), sample, progress);
  if (!tuned) result.path.clear();
  if (progress.expired()) result.report.status = Status::TimeLimit;
  for (int block = 0; block < design.blocks(); ++block) {
    result.report.rank =
        std::max(result.report.rank, static_cast<int>(design[block].features.cols()));
  }
  measure(x, y, sample, result);
  result.report.seconds = clock.seconds();
  return result;
}

}  // namespace convexreg::additive
