#include "api/shape_choice.hpp"

#include "base/error.hpp"
#include "ensemble/auto.hpp"
#include "ensemble/shape_evidence.hpp"
#include "exact/exact.hpp"
#include "problem/conflict.hpp"
#include "problem/units.hpp"

namespace convexreg {
namespace {

/// A bend that so many rows cannot show makes no difference to the fit.
constexpr std::size_t mostRows = 20'000;
constexpr Index mostInputs = 500;

/// The default's quick learners judge for every method: an exact fit of the right shape may predict
/// so wildly at the edge of the data that the wrong one, which is nearly a plane, would beat it.
HeldOutLosses lossesOf(const Problem& problem, std::uint64_t seed, const Progress& progress) {
  try {
    const Vector heldOut = problem.inputs() > mostInputsOfQuickLearners
                               ? fitEnsemble(problem, seed, progress).heldOut
                               : quickHeldOut(problem, seed, progress);
    if (heldOut.size() > 0) return {problem, heldOut};
    // With too few rows to hold any out, the closer fit is the better.
    return {problem, fittedValues(problem, fitExact(problem, {.method = Method::Lse}, progress))};
  } catch (const Conflict&) {
    return {problem, {}};
  }
}

}  // namespace

Shape chooseShape(const Rows& x, const Values& y, const Options& options,
                  const Progress& progress) {
  Options convexOptions = options;
  convexOptions.shape = Shape::Convex;
  const Problem problem =
      someRows(Units(x, y, convexOptions).standardise(x, y, convexOptions), mostRows, options.seed);
  if (problem.inputs() == 0) return Shape::Convex;
  if (problem.inputs() > mostInputs) {
    fail(ErrorCode::TooLarge,
         {"x has ", problem.inputs(), " inputs, and shape 'auto' takes at most ", mostInputs,
          ". Give 'convex' or 'concave'."});
  }
  const Progress silent = progress.withListener();
  const HeldOutLosses convex = lossesOf(problem, options.seed, silent);
  progress.report({.phase = "shape", .step = 1, .total = 2});
  const HeldOutLosses concave = lossesOf(mirrored(problem), options.seed, silent);
  progress.report({.phase = "shape", .step = 2, .total = 2});
  // The mean error decides, unless a few far rows have turned it against the evidence of the rest.
  if (const double lead = concave.lead(convex); std::abs(lead) > clearLead) {
    return lead > 0 ? Shape::Concave : Shape::Convex;
  }
  constexpr double rounding = 1e-6;
  return concave.error() < (1 - rounding) * convex.error() ? Shape::Concave : Shape::Convex;
}

}  // namespace convexreg
