#include "convexreg/band.hpp"

#include <algorithm>

#include "api/band_parts.hpp"
#include "api/lipschitz.hpp"
#include "api/methods.hpp"
#include "api/resample.hpp"
#include "api/shape_choice.hpp"
#include "base/error.hpp"
#include "convexreg/fit.hpp"
#include "ensemble/auto.hpp"
#include "ensemble/shift.hpp"
#include "problem/checks.hpp"
#include "problem/units.hpp"

namespace convexreg {
namespace {

constexpr int refitSteps = 4;

/// Simulates data from the default method's fit, which is smooth, and sees how far a method's fit
/// to them strays from it. That takes in the method's bias, which resampling rows would miss.
class Simulation {
 public:
  /// `points` has only inputs, covariates and the loss.
  Simulation(const Problem& problem, Ensemble pilot, Problem points, std::uint64_t seed)
      : pilot_(std::move(pilot)),
        frame_(*pilot_.frame),
        rows_(problem.subset(frame_.origins())),
        points_(std::move(points)),
        framed_(pilot_.toFrame(points_.x)),
        truth_(fittedValues(points_, pilot_.estimate)),
        random_(seed),
        batch_(pilot_.noise.batchOf(frame_.rounded())),
        resampler_(rows_, fittedValues(rows_, pilot_.estimate), pilot_.heldOut(frame_.origins()),
                   batch_.spreads, random_) {}

  /// At each point, the error of one replicate by `settings`.
  Vector errors(const Settings& settings, const Progress& progress) {
    rows_.y = resampler_.draw(random_);
    if (settings.method != Method::Auto) {
      return fittedValues(points_, estimate(rows_, settings, progress)) - truth_;
    }
    return refit(nextMember(), progress) - truth_;
  }

 private:
  /// The choice among learners is not made again. In its place, the replicates take turns among
  /// the members, by weight, and among the rivals that another sample might have favoured.
  const Member& nextMember() {
    constexpr double rivalShare = 0.8;
    if (!pilot_.rivals.empty() && random_.uniform() < rivalShare) {
      return pilot_.rivals[random_.below(static_cast<int>(pilot_.rivals.size()))];
    }
    double position = random_.uniform();
    const Member* member = pilot_.members.data();
    for (; member != &pilot_.members.back() && position >= member->weight; ++member) {
      position -= member->weight;
    }
    return *member;
  }

  Vector refit(const Member& member, const Progress& progress) {
    const double unit = pilot_.outputUnit;
    Problem rows = batch_.problem;
    rows.y = rows_.y / unit;
    double offset = member.offset;
    const auto whole = [&](Vector f, const Vector& coefficients) -> Vector {
      if (offset != 0) f += offset * pilot_.noise.spreadsAt(framed_);
      return unit * withCovariates(std::move(f), points_.covariates, coefficients, rows_.loss);
    };
    if (!member.learner) {
      const Estimate found =
          estimate(forExactMethod(std::move(rows), batch_.spreads, member.exactSlopes),
                   member.exact, progress);
      return whole(found.function.values(framed_), found.coefficients);
    }
    const std::unique_ptr<Learner> learner = member.learner->clone();
    const Batch batch(std::move(rows), batch_.spreads, batch_.tail);
    const Block fitted = learner->train(batch, {.steps = refitSteps}, progress).fitted;
    if (pilot_.meanShare > 0) {
      // The mean varies more than the centre that a learner finds under heavy tails.
      offset += pilot_.meanShare *
                meanResidual(batch, fromLanes(fitted, rows_.rows()), pilot_.noise.noise);
    }
    return whole(learner->values(framed_), learner->coefficients());
  }

  Ensemble pilot_;
  const Frame& frame_;
  /// In the frame's order, which does not depend on the caller's.
  Problem rows_;
  Problem points_;
  RowMatrix framed_;
  Vector truth_;
  Random random_;
  Batch batch_;
  Resampler resampler_;
};

}  // namespace

ConfidenceBand confidenceBand(const Rows& x, const Values& y, const Rows& points,
                              const Options& options, const BandOptions& band) {
  const Progress clock(options.timeLimit);
  checkArguments(x, y, options);
  checkPoints(points, x.cols(), "points");
  checkBand(points, band);
  if (options.trace) fail(ErrorCode::UnsupportedOption, {"A band has no trace. Leave it out."});
  if (options.shape == Shape::Auto) {
    Options chosen = options;
    chosen.shape = chooseShape(x, y, options, clock.withListener(options.onProgress));
    if (chosen.timeLimit) chosen.timeLimit = std::max(*chosen.timeLimit - clock.seconds(), 1e-9);
    return confidenceBand(x, y, points, chosen, band);
  }
  const Units units(x, y, options);
  const Progress progress = clock.withListener(units.restoring(options.onProgress));
  const Progress silent = clock.withListener();

  Problem problem = units.standardise(x, y, options);
  Settings settings = settingsOf(options);
  const bool isPilot = settings.method == Method::Auto && !settings.tuneLipschitz;
  Ensemble pilot = fitEnsemble(problem, settings.seed, isPilot ? progress : silent);
  if (!pilot.estimate.report.heldOutError) failTooFewBandRows();
  const Estimate found = isPilot ? pilot.estimate : estimate(problem, settings, progress);
  // What was tuned stays as it is.
  settings.tuneLipschitz = false;
  if (found.report.lipschitz) problem = withLipschitz(std::move(problem), *found.report.lipschitz);
  if (settings.method == Method::Softmax && !settings.planes) {
    settings.planes = static_cast<int>(found.function.terms[0].planes.size());
  }

  Simulation simulation(problem, std::move(pilot),
                        {.x = units.standardisePoints(points),
                         .loss = problem.loss,
                         .covariates = units.standardiseCovariates(points)},
                        settings.seed);
  ConfidenceBand result{.estimate = units.restoreModel(found).predict(points)};
  RowMatrix errors(points.rows(), band.replicates);
  while (result.replicates < band.replicates && (result.replicates < 2 || !clock.expired())) {
    errors.col(result.replicates) = simulation.errors(settings, silent).cwiseAbs();
    progress.report({.phase = "replicate", .step = ++result.replicates, .total = band.replicates});
  }
  if (clock.expired()) result.status = Status::TimeLimit;

  // The simulated truth lacks whatever the data were too few to reveal, so replicates stray less
  // than the fit does. Without this allowance a 90% band holds 81–85% of hard targets.
  constexpr double allowance = 1.25;
  const Vector halfWidths = allowance * units.outputUnit() *
                            rowQuantiles(errors.leftCols(result.replicates), band.confidence);
  if (!halfWidths.allFinite()) {
    fail(ErrorCode::InvalidData, {"points lie too far from x for a band. Use nearer ones."});
  }
  // The truth keeps the range, but the estimate need not, beyond the domain.
  result.lower =
      (result.estimate - halfWidths).cwiseMax(result.estimate.cwiseMin(options.range.low));
  result.upper =
      (result.estimate + halfWidths).cwiseMin(result.estimate.cwiseMax(options.range.high));
  return result;
}

}  // namespace convexreg
