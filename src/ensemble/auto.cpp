#include "ensemble/auto.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ensemble/compact.hpp"
#include "ensemble/families.hpp"
#include "ensemble/hedge.hpp"
#include "ensemble/noiseless.hpp"
#include "ensemble/screening.hpp"
#include "ensemble/shape_advice.hpp"
#include "exact/exact.hpp"
#include "smooth/constrain.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

constexpr Index mostInputs = 500;
constexpr Index leastFoldedRows = 5;
/// The exact fit's rows, beyond which it is partitioned.
constexpr Index mostLseRows = 1000;
/// Shortening the model may take this share of the work that the candidates took.
constexpr double compactWorkShare = 0.75;
/// A residual that the rounded learners cannot tell from 0.
constexpr double finestResidual = 1e-5;

Ensemble exactly(const Problem& problem, Method method, const Progress& progress) {
  const Settings settings{.method = method};
  Estimate found = fitExact(problem, settings, progress.withListener());
  // Nothing can be held out, or nothing need be, so the error is that of the fit itself.
  const double error = found.report.objective / problem.weights.sum();
  found.report = {.learners = {{std::string(methodNames[static_cast<int>(method)]), 1, error}}};
  found.fitted = {};

  return {.estimate = std::move(found)};
}

/// The frame's rows, with the mean in the place of a level.
Problem forMean(const Frame& frame) {
  Problem rows = frame.rounded();
  if (rows.loss.hasLevel()) rows.loss = {};
  return rows;
}

/// The exact plane, if the rows lie on one that the constraints allow.
std::optional<Ensemble> exactPlane(const Problem& problem, const std::shared_ptr<Frame>& frame,
                                   const Progress& progress) {
  if (problem.bounds.through.size() + problem.between.lower.size() > 0) return std::nullopt;
  // Any wide table lies on a plane by chance.
  const Index width = problem.inputs() + problem.covariates.cols() + 1;
  if (problem.rows() <= width && problem.rows() >= leastFoldedRows) return std::nullopt;
  const auto fitsExactly = [&](const Problem& rows, const Estimate& found) {
    const double miss = (rows.y - fittedValues(rows, found)).cwiseAbs().maxCoeff();
    return miss < finestResidual * frame->outputUnit();
  };
  // A few rows are enough to rule it out.
  Indices some = frame->origins();
  some.resize(std::min<std::size_t>(some.size(), width + 8));
  Problem few = problem.subset(some);
  if (few.loss.hasLevel()) few.loss = {};
  if (!fitsExactly(few, exactly(few, Method::Linear, progress).estimate)) return std::nullopt;
  Ensemble plane = exactly(problem, Method::Linear, progress);
  if (!fitsExactly(problem, plane.estimate)) return std::nullopt;
  if (problem.rows() < leastFoldedRows) return plane;
  plane.heldOut = plane.planeHeldOut = fittedValues(problem, plane.estimate);
  plane.estimate.report.heldOutError = plane.estimate.report.learners[0].heldOutError;
  plane.frame = frame;
  plane.toFrame = [frame](const Rows& x) { return frame->scalePoints(x); };
  plane.outputUnit = frame->outputUnit();
  plane.members = {{1, nullptr, {.method = Method::Linear}, frame->rounded().bounds.slope}};
  return plane;
}

/// The ensemble in the frame's units, before `through` and `between`. Empty if the rows are too few
/// to hold any out.
std::optional<Ensemble> learn(const Problem& problem, const std::shared_ptr<Frame>& framed,
                              std::uint64_t seed, const Progress& progress) {
  const Frame& frame = *framed;
  Problem rows = forMean(frame);
  const Pilot pilot = runPilot(rows, frame, progress);
  Candidates candidates(std::move(rows), pilot.noise, seed, progress);
  if (!candidates.isPossible()) return std::nullopt;
  const Candidate& plane = evaluatePlane(candidates);
  evaluateAllLearners(candidates, plane, pilot, frame.rounded().loss, seed, progress);
  Ensemble ensemble = buildEnsemble(problem, frame, candidates, Pool::All, seed, progress);
  hedge(problem, frame, candidates, seed, progress, ensemble);
  compact(frame, compactWorkShare * candidates.work(), seed, progress, ensemble);
  ensemble.frame = framed;
  ensemble.toFrame = [framed](const Rows& x) { return framed->scalePoints(x); };
  ensemble.outputUnit = frame.outputUnit();
  return ensemble;
}

/// The same, by way of the inputs that screening keeps.
std::optional<Ensemble> learnScreened(const Problem& problem, const std::shared_ptr<Frame>& frame,
                                      std::uint64_t seed, const Progress& progress) {
  const auto screened = std::make_shared<Screened>(screen(*frame, seed, progress));
  const auto narrow = std::make_shared<Frame>(screened->problem, seed);
  std::optional<Ensemble> ensemble = learn(screened->problem, narrow, seed, progress);
  if (!ensemble) return ensemble;
  Estimate& estimate = ensemble->estimate;
  narrow->restore(estimate);
  estimate.function = screened->widen(std::move(estimate.function));
  ensemble->toFrame = [=](const Rows& x) {
    return narrow->scalePoints(screened->narrow(frame->scalePoints(x)));
  };
  const double unit = frame->outputUnit();
  ensemble->outputUnit *= unit;
  ensemble->heldOut *= unit;
  ensemble->planeHeldOut *= unit;
  const double error = heldOutError(problem, ensemble->heldOut);
  for (LearnerShare& learner : estimate.report.learners) {
    learner.heldOutError *= error / *estimate.report.heldOutError;
  }
  estimate.report.heldOutError = error;
  return ensemble;
}

/// The shift that brings a fit back to the nearest row, if it lies beyond them all.
double clearance(const Problem& rows, const Estimate& estimate) {
  const Vector residuals = rows.y - fittedValues(rows, estimate);
  return std::clamp(0.0, residuals.minCoeff(), residuals.maxCoeff());
}

Ensemble bestEnsemble(const Problem& problem, std::uint64_t seed, const Progress& progress) {
  const auto frame = std::make_shared<Frame>(problem, seed);
  if (std::optional<Ensemble> plane = exactPlane(problem, frame, progress)) return *plane;
  std::optional<Ensemble> ensemble =
      (needsScreening(problem) ? learnScreened : learn)(problem, frame, seed, progress);
  if (!ensemble) {
    return exactly(problem, problem.rows() <= mostLseRows ? Method::Lse : Method::Plse, progress);
  }
  Estimate& estimate = ensemble->estimate;
  keepBounds(frame->scaled(), estimate.function);
  if (frame->scaled().between.lower.size() > problem.between.lower.size()) {
    // The frame has made an extreme quantile an envelope, which should touch.
    estimate.function.terms[0].planes.intercepts.array() += clearance(frame->scaled(), estimate);
  }
  pinIfNoiseless(estimate, ensemble->heldOut, seed, progress, *frame);
  const auto spreads = [&](const Rows& x) {
    return ensemble->noise.spreadsAt(ensemble->toFrame(frame->restorePoints(x)));
  };
  constrain(*frame, spreads, Latitude::Terms, seed, progress, estimate);
  keepSigns(frame->scaled().bounds.slope, estimate.function);
  frame->restore(estimate);
  return *ensemble;
}

}  // namespace

Ensemble fitEnsemble(const Problem& problem, std::uint64_t seed, const Progress& progress) {
  if (problem.inputs() > mostInputs) {
    fail(ErrorCode::TooLarge,
         {"x has ", problem.inputs(), " inputs, and method 'auto' takes at most ", mostInputs,
          ". Use fitAdditive, which picks the inputs that matter."});
  }
  Ensemble ensemble = bestEnsemble(problem, seed, progress);
  Estimate& estimate = ensemble.estimate;
  estimate.function.floor = -infinity;
  estimate.report.objective =
      problem.loss.total(problem.y, fittedValues(problem, estimate), problem.weights);
  estimate.function.floor = problem.bounds.range.low;
  estimate.report.status = progress.expired() ? Status::TimeLimit : Status::Converged;
  return ensemble;
}

Estimate fitAuto(const Problem& problem, const Settings& settings, const Progress& progress) {
  Ensemble ensemble = fitEnsemble(problem, settings.seed, progress);
  adviseOnShape(problem, ensemble, settings.seed, progress);
  return ensemble.estimate;
}

Vector quickHeldOut(const Problem& problem, std::uint64_t seed, const Progress& progress) {
  const Frame frame(problem, seed);
  if (needsScreening(problem)) {
    return frame.outputUnit() * quickHeldOut(screen(frame, seed, progress).problem, seed, progress);
  }
  Candidates candidates(frame.rounded(), {}, seed, progress);
  if (!candidates.isPossible()) return {};
  evaluateQuickLearners(candidates);
  return atProblemRows(candidates.best().heldOut, frame, candidates);
}

}  // namespace convexreg
