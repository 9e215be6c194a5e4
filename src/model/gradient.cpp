#include "convexreg/gradient.hpp"

#include "base/checks.hpp"
#include "model/kinks.hpp"
#include "model/predictions.hpp"
#include "model/soft_maximum.hpp"
#include "model/tile.hpp"

namespace convexreg {
namespace {

using Points = Tile<double>;
using Lanes = Points::Lanes;
using Slopes = Eigen::Array<double, Points::width, Eigen::Dynamic>;

/// A soft maximum's gradient is the mean of its slopes, weighted by exp(plane/softness).
/// Returns its value.
EIGEN_DONT_INLINE Lanes addMeanSlope(const Points& tile, const Term& term, Slopes& weighted,
                                     Slopes& sums) {
  const Planes& planes = term.planes;
  const double* slopes = planes.slopes.data();
  const Lanes top = tile.maximum(slopes, planes.intercepts.data(), 0, planes.size());
  Lanes total = Lanes::Zero();
  weighted.setZero();
  tile.forEachPlane(slopes, planes.intercepts.data(), 0, planes.size(),
                    [&](Index k, const Lanes& values) {
                      const Lanes gap = (values - top) / term.softness;
                      if (gap.maxCoeff() <= -negligibleGap) return;
                      const Lanes weight = (gap > -negligibleGap).select(gap.exp(), 0.0);
                      total += weight;
                      for (Index j = 0; j < sums.cols(); ++j)
                        weighted.col(j) += planes.slopes(k, j) * weight;
                    });
  for (Index j = 0; j < sums.cols(); ++j) sums.col(j) += weighted.col(j) / total;
  return top + term.softness * total.log();
}

void addSoftTerms(const Model& model, const Rows& x, Vector& values, RowMatrix& slopes) {
  Points tile(model.inputs());
  Slopes sums(Points::width, model.inputs());
  Slopes scratch(Points::width, model.inputs());
  for (Index first = 0; first < x.rows(); first += Points::width) {
    const int count = tile.load(x, first);
    Lanes total = Lanes::Zero();
    sums.setZero();
    for (const Term& term : model.convex.terms) {
      if (term.softness > 0) total += addMeanSlope(tile, term, scratch, sums);
    }
    values.segment(first, count) += total.head(count).matrix();
    slopes.middleRows(first, count) += sums.topRows(count).matrix();
  }
}

void addHardTerm(const Model& model, const Planes& planes, const Rows& x, Vector& values,
                 RowMatrix& slopes) {
  const Highest chosen = flattestPlanes(model, planes, x);
  values += chosen.value;
  for (Index i = 0; i < x.rows(); ++i) {
    for (Index j = 0; j < x.cols(); ++j) slopes(i, j) += planes.slopes(chosen.plane[i], j);
  }
}

}  // namespace

RowMatrix gradient(const Model& model, const Rows& x) {
  checkPoints(x, model.inputs(), "x");
  const auto& [terms, floor] = model.convex;
  Vector sums = Vector::Zero(x.rows());
  RowMatrix result = RowMatrix::Zero(x.rows(), model.inputs());
  if (std::ranges::any_of(terms, &Term::softness)) addSoftTerms(model, x, sums, result);
  for (const Term& term : terms) {
    if (term.softness == 0) addHardTerm(model, term.planes, x, sums, result);
  }
  const Vector values = predictionsFrom(model, x, sums.cwiseMax(floor));
  const Vector factors = signOf(model.shape) * model.factors(x);
  for (Index i = 0; i < x.rows(); ++i) {
    const bool onFloor = sums[i] <= floor + model.kinkTolerance;
    // Adding 0 turns −0 into 0.
    for (double& slope : result.row(i)) slope = onFloor ? 0 : factors[i] * slope + 0.0;
    if (!model.multiplicative) continue;
    for (const Covariate& z : model.covariates) result(i, z.input) = z.coefficient * values[i];
  }
  return result;
}

Indices planeOf(const Model& model, const Rows& x) {
  if (!model.convex.isMaxAffine()) return {};
  checkPoints(x, model.inputs(), "x");
  return flattestPlanes(model, model.convex.terms[0].planes, x).plane;
}

}  // namespace convexreg
