#include "convexreg/approximate.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "baselines/facets.hpp"
#include "baselines/obstacles.hpp"
#include "baselines/probes.hpp"
#include "problem/checks.hpp"
#include "problem/limits.hpp"
#include "problem/weighed.hpp"

namespace convexreg {
namespace {

/// More planes than this would each be fitted to a handful of probes.
constexpr int mostPlanes = 4096;

Index probeCount(int planes, Index inputs) {
  constexpr double perCoefficient = 12;
  constexpr double fewest = 16;
  constexpr double usual = 4096;
  constexpr double most = 65536;
  constexpr double mostNumbers = 4e6;
  const double wanted = perCoefficient * planes * static_cast<double>(inputs + 1);
  const double affordable = std::min(most, mostNumbers / static_cast<double>(inputs));
  return static_cast<Index>(std::max(fewest, std::min(std::max(wanted, usual), affordable)));
}

bool isHomogeneous(const ConvexFunction& function) {
  return function.floor == -infinity && std::ranges::all_of(function.terms, [](const Term& term) {
           return term.softness == 0 && term.planes.intercepts.isZero(0);
         });
}

/// The convex f of a model alone, on a domain with no width in the covariates.
Model withoutCovariates(const Model& model) {
  Model f{.convex = model.convex, .domain = model.domain, .kinkTolerance = model.kinkTolerance};
  for (const Covariate& z : model.covariates) {
    f.convex.terms[0].planes.slopes.col(z.input).setZero();
    f.domain.upper[z.input] = f.domain.lower[z.input];
  }
  return f;
}

/// What the options of a fit ask of its f. Each bound is moved as far from f as it is from the
/// model, so that f meets it even where the model did only to within a tolerance.
Obstacles obstaclesOf(const Model& model, const Model& f, const Rows& x, Options options) {
  options.shape = model.shape;
  const Box between = rowLimits(options, x.rows());
  const Indices rows =
      between.lower.size() > 0 ? WeighedRows(x.rows(), options.weights).rows : Indices();
  const Index count = std::ssize(rows);
  const Index fixed = options.through.y.size();
  Obstacles obstacles{.points = RowMatrix(count + fixed, model.inputs()),
                      .slope = slopeLimits(options, model.inputs()),
                      .range = rangeLimits(options)};
  for (Index i = 0; i < count; ++i) obstacles.points.row(i) = x.row(rows[i]);
  for (Index i = 0; i < fixed; ++i) obstacles.points.row(count + i) = options.through.x.row(i);
  const Vector whole = signOf(model.shape) * model.predict(obstacles.points);
  const Vector factors = model.factors(obstacles.points);
  Box& values = obstacles.values;
  values.lower = values.upper = f.predict(obstacles.points);
  for (Index i = 0; i < count; ++i) {
    values.lower[i] -= std::max(whole[i] - between.lower[rows[i]], 0.0) / factors[i];
    values.upper[i] += std::max(between.upper[rows[i]] - whole[i], 0.0) / factors[i];
  }
  return obstacles;
}

}  // namespace

Approximation toMaxAffine(const Model& model, int planes, const Rows& rows) {
  return toMaxAffine(model, planes, rows, RowMatrix(),
                     {.homogeneous = isHomogeneous(model.convex)});
}

Approximation toMaxAffine(const Model& model, int planes, const Rows& rows, const Rows& x,
                          const Options& options) {
  checkAtLeast(planes, 1, "planes");
  checkPoints(rows, model.inputs(), "points");
  checkPoints(x, model.inputs(), "x");
  if (x.rows() > 0) checkConstraints(x, Vector::Ones(x.rows()), options);
  if (model.convex.isMaxAffine() && model.convex.terms[0].planes.size() <= planes) return {model};
  planes = std::min(planes, mostPlanes);

  Random random(defaultSeed);
  const Target target{withoutCovariates(model), options.homogeneous};
  const Index count = probeCount(planes, model.inputs());
  const RowMatrix probes = drawProbes(rows, target.model.domain, count, random);
  Planes found =
      fitFacetsAmong(obstaclesOf(model, target.model, x, options), target, probes, planes, random);
  for (const Covariate& z : model.covariates) {
    found.slopes.col(z.input).setConstant(model.convex.terms[0].planes.slopes(0, z.input));
  }
  Approximation result{model};
  result.model.convex = {.terms = {{std::move(found)}}};

  const RowMatrix fresh = drawProbes(rows, model.domain, count, random);
  const Vector errors = result.model.predict(fresh) - model.predict(fresh);
  result.maxError = largestGap(model, result.model, fresh, random);
  if (!std::isfinite(result.maxError)) {
    fail(ErrorCode::InvalidModel, {"The model's values on its domain span more than a double."});
  }
  if (result.maxError > 0) {
    const double meanSquare = (errors / result.maxError).squaredNorm() / static_cast<double>(count);
    result.rmsError = result.maxError * std::sqrt(meanSquare);
  }
  return result;
}

}  // namespace convexreg
