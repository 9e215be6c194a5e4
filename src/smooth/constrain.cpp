#include "smooth/constrain.hpp"

#include <algorithm>

#include "exact/exact.hpp"
#include "smooth/limits.hpp"
#include "smooth/projection.hpp"

namespace convexreg {
namespace {

/// The hinges on offer: so many along the inputs, and so many between tangents.
constexpr int axisHingesOfOneInput = 33;
constexpr Index axisHinges = 24;
constexpr int tangentPairs = 40;
constexpr Index leastProbes = 200;
constexpr Index probesPerInput = 100;
constexpr Index mostProbes = 1200;
constexpr Index mostMovedParameters = 300;

/// A fit that has used up its time may take a little more to meet its constraints.
double laterLimit(double limit) {
  constexpr double extraShare = 0.5;
  constexpr double leastExtraSeconds = 0.15;
  return limit + std::max(extraShare * limit, leastExtraSeconds);
}

/// For each demand outside the bulk of the rows, a hinge that rises toward it and is 0 on them.
std::vector<Term> outerHinges(const Frame& frame, const Demands& demands) {
  constexpr std::size_t mostHinges = 20;
  std::vector<Term> hinges;
  for (Index i = 0; i < demands.size() && hinges.size() < mostHinges; ++i) {
    Vector edge = demands.points.row(i);
    for (Index j = 0; j < edge.size(); ++j) {
      const auto [low, high] = frame.warps()[j].extent();
      edge[j] = std::clamp(edge[j], low, high);
    }
    const Vector outward = demands.points.row(i).transpose() - edge;
    if (outward.norm() < 1e-4 || demands.intervals[i].low == -infinity) continue;
    const Vector slope = outward.normalized();
    hinges.push_back(hingeOf(slope, -slope.dot(edge), 0));
  }
  return hinges;
}

std::vector<Term> hingesOnOffer(const Original& original, const Frame& frame, const Batch& probes,
                                const Demands& demands, Random& random) {
  const Index inputs = probes.problem.inputs();
  const int knots = inputs == 1 ? axisHingesOfOneInput
                                : static_cast<int>(std::max<Index>(2, axisHinges / inputs));
  std::vector<Term> hinges = hingesFor(original, frame, probes, knots, tangentPairs, random);
  if (probes.problem.bounds.homogeneous) return hinges;
  for (Term& hinge : outerHinges(frame, demands)) hinges.push_back(std::move(hinge));
  return hinges;
}

/// The exact projection of the fitted values, which exists if anything keeps the constraints.
Estimate exactProjection(const Frame& frame, const PointFunction& spreads, const Estimate& fit,
                         const Progress& progress) {
  constexpr std::size_t enoughRows = 500;
  Problem rows = frame.scaled();
  if (rows.between.lower.size() == 0) {
    Indices some = frame.origins();
    some.resize(std::min(some.size(), enoughRows));
    rows = rows.subset(some);
  }
  const Vector fitted = fittedValues(rows, fit);
  if (rows.loss.kind == LossKind::Log) {
    rows.y.array() *= fitted.cwiseQuotient(rows.y).array().max(leastFittedShare);
  } else {
    rows.y = fitted;
    rows.loss = {};
    rows.weights.array() /= spreads(rows.x).array().square();
    rows.weights /= rows.weights.mean();
  }
  return fitExact(rows, {.method = Method::Lse}, progress);
}

}  // namespace

void constrain(const Frame& frame, const PointFunction& spreads, Latitude latitude,
               std::uint64_t seed, const Progress& progress, Estimate& estimate) {
  const Problem& problem = frame.scaled();
  const Bounds& bounds = problem.bounds;
  ConvexFunction& function = estimate.function;
  function.floor = -infinity;
  Demands demands = demandsOf(frame, spreads, estimate);
  if (demands.size() == 0) return;
  if (frame.withheld().isZero(0) && demands.areKeptBy(function, bounds)) return;

  const Progress overtime = progress.withListener().withLimit(laterLimit);
  Random random(seed);
  const ConvexFunction start = function;
  const Original original{[&](const Rows& x) { return start.values(x); }, spreads};
  const Batch probes =
      probesOf(original, frame,
               std::min(leastProbes + probesPerInput * problem.inputs(), mostProbes), random);
  const auto project = [&](Basis basis) {
    std::optional<ConvexFunction> found =
        projected(std::move(basis), problem, demands, probes, overtime);
    if (found) keepSlopes(bounds.slope, *found);
    if (!found || !demands.areKeptBy(*found, bounds)) return false;
    function = std::move(*found);
    return true;
  };
  // Moved planes keep a lower bound with room to spare, which the linear step takes back.
  const auto move = [&](const ConvexFunction& from) {
    if (!project(Basis(from))) return false;
    project(Basis(function, {}, false));
    return true;
  };
  if (latitude == Latitude::Planes) {
    if (move(start)) return;
  } else {
    const std::vector<Term> hinges = hingesOnOffer(original, frame, probes, demands, random);
    if (project(Basis(start, hinges, bounds.homogeneous))) return;
  }
  if (demands.areKeptBy(function, bounds)) return;

  // The exact fit has the planes and coefficients that the constraints call for. A soft maximum
  // starts from those.
  const Estimate exact =
      overtime.expired() ? Estimate() : exactProjection(frame, spreads, estimate, overtime);
  if (overtime.expired()) return keepBounds(problem, function);
  function = {exact.function.terms};
  estimate.coefficients = exact.coefficients;
  if (latitude == Latitude::Terms || Basis(function).size() > mostMovedParameters) return;
  demands = demandsOf(frame, spreads, estimate);
  ConvexFunction softened = function;
  for (const double softness : {1e-2, 1e-3, 1e-4}) {
    softened.terms[0].softness = softness;
    if (move(softened)) return;
  }
}

}  // namespace convexreg
