#include "exact/pose.hpp"

#include "base/qr.hpp"
#include "exact/tolerances.hpp"
#include "model/envelope.hpp"

namespace convexreg::exact {
namespace {

/// Where each column of a sample lies this far from the span of the others, the whole has neither a
/// thin direction nor a steep trend.
constexpr double clearShare = 0.05;
constexpr Index sampledPerColumn = 12;

/// Those whose slopes nothing holds back. Only among them can a thin direction be fitted.
Indices freeInputs(const Problem& problem) {
  Indices free;
  const Bounds& bounds = problem.bounds;
  for (int j = 0; j < problem.inputs() && bounds.range.high == infinity; ++j) {
    const bool bounded = bounds.slope.lower[j] > -infinity || bounds.slope.upper[j] < infinity;
    if (!bounded && problem.ridge[j] == 0) free.push_back(j);
  }
  return free;
}

bool dependsOnTrend(const Problem& problem) {
  const Interval range = problem.bounds.range;
  return problem.loss.kind == LossKind::Log || !problem.ridge.isZero(0) || range.low > -infinity ||
         range.high < infinity;
}

/// In one input, a convex function that is below the lower hull of its upper bounds is below all.
void dropImpliedBounds(Problem& problem) {
  Vector& upper = problem.between.upper;
  Indices bounded;
  for (int i = 0; i < upper.size(); ++i) {
    if (upper[i] < infinity) bounded.push_back(i);
  }
  if (bounded.empty()) return;
  // The hull's corners are the lines s·x − upper that are highest for some s.
  const Planes lines = Planes{problem.x, -upper}.subset(bounded);
  const Envelope hull(lines);
  upper = (problem.between.lower.array() == upper.array()).select(upper, infinity);
  for (const int k : hull.lines()) upper[bounded[k]] = -lines.intercepts[k];
}

}  // namespace

Pose::Pose(Program program, double leastRidge, const Clock& clock) : program_(std::move(program)) {
  Problem& problem = program_.problem;
  const bool mayDetrend = !dependsOnTrend(problem);
  RowMatrix factor;
  const bool examined = (mayDetrend || freeInputs(problem).size() > 1) && !isPlain(clock);
  if (examined) {
    factor = factorise(1, clock);
    if (!clock.expired() && separateCollinearInputs(factor)) factor = factorise(1, clock);
  }
  trend_ = {RowMatrix::Zero(1, problem.inputs()), Vector::Zero(1)};
  shift_.setZero(problem.covariates.cols());
  // Few rows lie on a plane whatever they are.
  if (examined && mayDetrend && problem.rows() > 2 * factor.cols()) removeSteepTrend(factor);
  rescaleOutput();
  if (program_.onLine && problem.covariates.cols() == 0) dropImpliedBounds(problem);
  for (double& ridge : problem.ridge) {
    if (ridge == 0 || ridge >= leastRidge) continue;
    ridge = 0;
    leftOutRidge_ = true;
  }
}

bool Pose::isPlain(const Clock& clock) const {
  const Problem& problem = program_.problem;
  const Index spacing = problem.rows() / (sampledPerColumn * (problem.inputs() + 2));
  return spacing > 1 && hasClearRank(factorise(spacing, clock), clearShare);
}

RowMatrix Pose::factorise(Index spacing, const Clock& clock) const {
  const Problem& problem = program_.problem;
  const Resolution& resolution = program_.resolution;
  const Index inputs = problem.inputs();
  const Index covariates = problem.covariates.cols();
  const Vector perTypical = resolution.typical().cwiseInverse();
  TriangularFactor factor(inputs + covariates + 2, problem.rows() / spacing + 1);
  for (Index i = 0; i < problem.rows() && !clock.expiredAt(i / spacing); i += spacing) {
    const double* position = problem.x.row(i).data();
    const double scale = 1 / (1 + resolution.sizeOf(position));
    auto row = factor.nextRow();
    row[0] = problem.bounds.homogeneous ? 0 : scale;
    for (Index j = 0; j < inputs; ++j) row[1 + j] = scale * position[j] * perTypical[j];
    for (Index c = 0; c < covariates; ++c) row[1 + inputs + c] = scale * problem.covariates(i, c);
    row[1 + inputs + covariates] = scale * problem.y[i];
  }
  return factor.finish();
}

bool Pose::separateCollinearInputs(const RowMatrix& factor) {
  const Problem& problem = program_.problem;
  const Index inputs = problem.inputs();
  const Indices free = freeInputs(problem);
  const Index count = std::ssize(free);
  // Without its first row and column, R describes the centred inputs.
  const auto centred = factor.block(1, 1, inputs, inputs);
  if (count < 2 || hasClearRank(centred, tolerance::thinDirection)) return false;

  const Resolution& resolution = program_.resolution;
  const double extent = std::sqrt(static_cast<double>(problem.rows()));
  const Span span = spanOf(centred(Eigen::placeholders::all, free), count,
                           extent * resolution.blur(0, tolerance::samePosition));
  const auto longerThan = [&](double share) {
    return (span.lengths.array() > extent * share).count();
  };
  const Index thick = longerThan(tolerance::thinDirection);
  const Index usable = longerThan(resolution.blur(0, tolerance::thinnestDirection));
  if (thick == count || thick == 0) return false;
  leftOutDirection_ = usable < span.lengths.size();

  Indices kept;
  for (int j = 0; j < inputs; ++j) {
    if (std::ranges::count(free, j) == 0) kept.push_back(j);
  }
  // The thick directions are only rotated, so that least-norm slopes stay so.
  const Vector typical = resolution.typical()(free);
  RowMatrix axes = RowMatrix::Zero(usable, inputs);
  axes(Eigen::seqN(0, thick), free) =
      spanOf(span.basis.topRows(thick) * typical.asDiagonal(), thick, 0).basis;
  for (Index e = thick; e < usable; ++e) {
    axes(e, free) = extent / span.lengths[e] * span.basis.row(e).cwiseQuotient(typical.transpose());
  }
  changeInputs(kept, axes);
  return true;
}

void Pose::changeInputs(const Indices& kept, const RowMatrix& axes) {
  Problem& problem = program_.problem;
  const Index first = std::ssize(kept);
  const Index count = first + axes.rows();
  axes_ = RowMatrix::Zero(count, problem.inputs());
  for (Index e = 0; e < first; ++e) (*axes_)(e, kept[e]) = 1;
  axes_->bottomRows(axes.rows()) = axes;
  problem.x = problem.x.lazyProduct(axes_->transpose()).eval();
  problem.origin = axes_->lazyProduct(problem.origin).eval();
  const auto carry = [&](Vector& values, double onAxes) {
    Vector carried = Vector::Constant(count, onAxes);
    carried.head(first) = values(kept);
    values = std::move(carried);
  };
  carry(problem.ridge, 0);
  carry(problem.bounds.slope.lower, -infinity);
  carry(problem.bounds.slope.upper, infinity);
  problem.bounds.domain = {problem.x.colwise().minCoeff(), problem.x.colwise().maxCoeff()};
  program_.resolution = Resolution(problem);
}

void Pose::removeSteepTrend(const RowMatrix& factor) {
  Problem& problem = program_.problem;
  const Index inputs = problem.inputs();
  const Resolution& resolution = program_.resolution;
  const Vector best = solveLeastSquares(factor, tolerance::thinDirection);
  // The factor shows most trends to be mild, without a pass over the rows.
  const auto output = factor.rightCols(1);
  if (std::abs(output(best.size(), 0)) > tolerance::steepTrend * output.norm()) return;

  Box& limits = problem.bounds.slope;
  const Vector slope = best.segment(1, inputs)
                           .cwiseQuotient(resolution.typical())
                           .cwiseMax(limits.lower)
                           .cwiseMin(limits.upper);
  const Vector shift = best.tail(shift_.size());
  const Vector trend =
      withCovariates(problem.x.lazyProduct(slope).array() + best[0], problem.covariates, shift, {});
  const Vector rest = problem.y - trend;
  const Planes plane{slope.transpose(), best.head(1)};
  const double rounding =
      tolerance::samePosition / tolerance::rounding * resolution.roundingsOf(plane)[0];
  const bool onPlane =
      (rest.cwiseAbs() - tolerance::samePosition * problem.y.cwiseAbs()).maxCoeff() <= rounding;
  if (!onPlane && typicalSize(rest) > tolerance::steepTrend * typicalSize(problem.y)) return;

  trend_ = plane;
  shift_ = shift;
  problem.y = onPlane ? Vector::Zero(rest.size()) : rest;
  limits = {limits.lower - slope, limits.upper - slope};
  if (problem.between.lower.size() == 0) return;
  problem.between = {problem.between.lower - trend, problem.between.upper - trend};
}

void Pose::rescaleOutput() {
  Problem& problem = program_.problem;
  double size = typicalSize(problem.y);
  if (const Box& between = problem.between; between.lower.size() > 0) {
    // Bounds can hold the fit much farther from y than that.
    const double forced =
        (between.lower - problem.y).cwiseMax(problem.y - between.upper).maxCoeff();
    size = std::max(size, tolerance::forcedShare * forced);
  }
  // A power of 2 loses nothing. This one is 1 for tidy data.
  unit_ = std::exp2(std::ceil(std::log2(size)));
  Bounds& bounds = problem.bounds;
  for (Vector* heights : {&problem.y, &bounds.slope.lower, &bounds.slope.upper,
                          &problem.between.lower, &problem.between.upper}) {
    *heights /= unit_;
  }
  bounds.range = {bounds.range.low / unit_, bounds.range.high / unit_};
  problem.ridge *= unit_ * unit_ / objectiveUnit();
}

double Pose::objectiveUnit() const {
  const LossKind loss = program_.problem.loss.kind;
  return loss == LossKind::Log ? 1 : loss == LossKind::Quantile ? unit_ : unit_ * unit_;
}

Planes Pose::restore(Planes planes) const {
  planes.slopes *= unit_;
  planes.slopes.rowwise() += trend_.slopes.row(0);
  planes.intercepts = unit_ * planes.intercepts.array() + trend_.intercepts[0];
  if (axes_) planes.slopes = planes.slopes.lazyProduct(*axes_).eval();
  return planes;
}

Solution Pose::restore(Solution solution) const {
  solution.planes = restore(std::move(solution.planes));
  solution.cellPlanes = restore(std::move(solution.cellPlanes));
  if (program_.problem.loss.kind != LossKind::Log) {
    solution.coefficients = unit_ * solution.coefficients + shift_;
  }
  Duals& duals = solution.duals;
  const double priceUnit = objectiveUnit() / unit_;
  duals.prices *= priceUnit;
  for (auto& dual : duals.convexity) dual.weight *= priceUnit;
  for (auto& dual : duals.floors) dual.weight *= priceUnit;
  for (auto& dual : duals.ceilings) dual.weight *= priceUnit;
  return solution;
}

}  // namespace convexreg::exact
