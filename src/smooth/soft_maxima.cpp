#include "smooth/soft_maxima.hpp"

#include "smooth/growth.hpp"
#include "smooth/limits.hpp"
#include "smooth/smooth_loss.hpp"
#include "smooth/warp.hpp"

namespace convexreg {
namespace {

constexpr Interval logSoftnessLimits{-14, 9};
constexpr double usualSoftening = 0.4;
/// Among more inputs than this, most are likely to be idle.
constexpr Index mostSharingInputs = 12;

/// A first guess at the contrasts' variance.
double meanSquare(std::span<const std::vector<Contrast>> lists, const Vector& parameters) {
  double squares = 0;
  double count = 0;
  for (const std::vector<Contrast>& contrasts : lists) {
    for (const Contrast& contrast : contrasts) squares += std::pow(contrast.of(parameters), 2);
    count += static_cast<double>(contrasts.size());
  }
  return squares / std::max(count, 1.0) + 1e-4;
}

}  // namespace

SoftMaxima::SoftMaxima(const Problem& problem)
    : Learner(problem.loss),
      slopeLimits_(problem.bounds.slope),
      limited_(problem.bounds.limitsSlopes()),
      homogeneous_(problem.bounds.homogeneous) {
  softening_ = usualSoftening;
  const Planes flat{.slopes = RowMatrix::Zero(1, inputs()), .intercepts = Vector::Zero(1)};
  assign({.terms = {{flat}}});
}

void SoftMaxima::assign(const ConvexFunction& function) {
  parameters_.resize(0);
  limits_ = {};
  logSoftnesses_.clear();
  slots_.clear();
  const Box changeLimits = changesWithin(slopeLimits_);
  for (const auto& [planes, softness] : function.terms) {
    const Box& limits = slots_.empty() ? slopeLimits_ : changeLimits;
    // Under limits on the slopes, every plane needs its own.
    const bool anchored = !slots_.empty() && !limited_;
    const Index skipped = anchored ? 1 : 0;
    slots_.push_back({.first = size(), .planes = planes.size() - skipped, .anchored = anchored});
    for (Index k = skipped; k < planes.size(); ++k) {
      for (Index j = 0; j < inputs(); ++j) {
        addParameter(planes.slopes(k, j), {limits.lower[j], limits.upper[j]});
      }
      addParameter(planes.intercepts[k], homogeneous_ ? Interval{0, 0} : Interval{});
    }
    if (slots_.back().isCurved()) {
      const double most = homogeneous_ ? logSoftnessLimits.low : logSoftnessLimits.high;
      logSoftnesses_.push_back(addParameter(std::log(softness), {logSoftnessLimits.low, most}));
    }
  }
  pool(inputs() > mostSharingInputs ? Pooling::ByInput : Pooling::Shared);
}

std::vector<Index> SoftMaxima::coefficientsOf(const Slot& slot, Index column) const {
  std::vector<Index> indices(slot.anchored ? 1 : 0, -1);
  for (Index k = 0; k < slot.planes; ++k)
    indices.push_back(slot.first + k * (inputs() + 1) + column);
  return indices;
}

void SoftMaxima::pool(Pooling pooling) {
  // The planes of a term scatter about their mean, or in a sparse sum, their slopes about 0.
  std::vector<std::vector<Contrast>> scatter(inputs() + 1);
  for (const Slot& slot : slots_) {
    if (!slot.isCurved()) continue;
    for (Index j = 0; j <= inputs(); ++j) {
      const std::vector<Index> indices = coefficientsOf(slot, j);
      const bool sparse = pooling == Pooling::Sparse && j < inputs();
      for (Contrast& contrast : sparse ? singles(indices) : deviations(indices)) {
        contrast.scale = softnessOf(slot);
        scatter[j].push_back(std::move(contrast));
      }
    }
  }
  std::vector<std::vector<Contrast>> trends(inputs());
  if (pooling != Pooling::Sparse || !slots_[0].isCurved()) {
    for (Index j = 0; j < inputs(); ++j) trends[j].push_back(meanOf(coefficientsOf(slots_[0], j)));
  }
  prior_ = {};
  prior_.add(std::move(trends), pooling, 1);
  const double heights = meanSquare(std::span(scatter).last(1), parameters_);
  std::vector<Contrast> offsets = std::move(scatter.back());
  scatter.pop_back();
  const double slopes = meanSquare(scatter, parameters_);
  prior_.add(std::move(offsets), heights + slopes);
  prior_.add(std::move(scatter), pooling, slopes);
}

int SoftMaxima::planeCount() const {
  Index count = 1;
  for (const Slot& slot : slots_) count += slot.planes - (slot.anchored ? 0 : 1);
  return static_cast<int>(count);
}

std::optional<ConvexFunction> SoftMaxima::function() const {
  ConvexFunction function;
  for (const Slot& slot : slots_) {
    const Index count = slot.planes + (slot.anchored ? 1 : 0);
    const auto table = RowMatrix::Map(&parameters_[slot.first], slot.planes, inputs() + 1);
    Planes planes{.slopes = RowMatrix::Zero(count, inputs()), .intercepts = Vector::Zero(count)};
    planes.slopes.bottomRows(slot.planes) = table.leftCols(inputs());
    planes.intercepts.tail(slot.planes) = table.col(inputs());
    const bool soft = slot.isCurved() && !homogeneous_;
    function.terms.push_back(
        {std::move(planes), soft ? std::exp(parameters_[softnessOf(slot)]) : 0});
  }
  return function;
}

void SoftMaxima::grow(const Batch& batch, int planes, GrowthRule growth, Random& random) {
  const Block whole = fitted(batch);
  const auto [descent, curvature] = SmoothLoss(loss_, batch, whole).derivatives(whole);
  const Index rows = batch.problem.rows();
  const double meanCurvature = fromLanes(curvature, rows).cwiseQuotient(batch.precisions).mean();
  Vector residuals = fromLanes(descent, rows).cwiseQuotient(batch.precisions) / meanCurvature;
  const bool isHard = growth == GrowthRule::Facets;
  const double typical = quantileOf(residuals.cwiseAbs(), 0.5);
  assign(withMorePlanes(*function(), planes - planeCount(), isHard ? GrowthRule::Planes : growth,
                        batch, std::move(residuals), random));
  if (!isHard) return;
  // Once free to, the prior would round the corners, and then never find them again.
  constexpr double softnessPerResidual = 0.1;
  softening_ = 0;
  for (const Index p : logSoftnesses_) {
    const double most = std::log(softnessPerResidual * typical + 1e-6);
    limits_.upper[p] = limits_.lower[p] = parameters_[p] = std::min(most, parameters_[p]);
  }
}

EIGEN_DONT_INLINE Lanes SoftMaxima::evaluateHinge(const Slot& slot, const float* parameters,
                                                  const Block& x, Block& jacobian,
                                                  bool derive) const {
  const Index width = x.cols();
  const Index end = softnessOf(slot);
  const Index second = end - width;
  const float softness = std::exp(parameters[end]);
  const Lanes base = slot.anchored ? Lanes::Zero() : combine(parameters + slot.first, x, width);
  const Lanes gap = combine(parameters + second, x, width) - base;
  Lanes share;
  const Lanes rise = softness * softplus(gap * (1 / softness), share);
  if (!derive) return base + rise;
  for (Index j = 0; j < width; ++j) jacobian.col(second + j) = share * x.col(j);
  for (Index j = 0; j < width && !slot.anchored; ++j) {
    jacobian.col(slot.first + j) = x.col(j) - jacobian.col(second + j);
  }
  jacobian.col(end) = rise - share * gap;
  return base + rise;
}

EIGEN_DONT_INLINE Lanes SoftMaxima::evaluateTerm(const Slot& slot, const float* parameters,
                                                 const Block& x, Block& jacobian,
                                                 bool derive) const {
  const Index width = x.cols();
  if (!slot.isCurved()) {
    if (derive) jacobian.middleCols(slot.first, width) = x;
    return combine(parameters + slot.first, x, width);
  }
  // A plane's first column holds its values for now, and its last column their exponentials.
  const Index end = softnessOf(slot);
  const float softness = std::exp(parameters[end]);
  Lanes top = Lanes::Constant(slot.anchored ? 0 : -std::numeric_limits<float>::max());
  for (Index p = slot.first; p < end; p += width) {
    jacobian.col(p) = combine(parameters + p, x, width);
    top = top.max(jacobian.col(p));
  }
  Lanes sum = slot.anchored ? exponential(top * (-1 / softness)) : Lanes::Zero();
  for (Index p = slot.first; p < end; p += width) {
    jacobian.col(p + width - 1) = exponential((jacobian.col(p) - top) * (1 / softness));
    sum += jacobian.col(p + width - 1);
  }
  Lanes value = top + softness * logarithm(sum);
  if (!derive) return value;

  const Lanes perSum = sum.inverse();
  Lanes meanPlane = Lanes::Zero();
  for (Index p = slot.first; p < end; p += width) {
    const Lanes share = jacobian.col(p + width - 1) * perSum;
    meanPlane += share * jacobian.col(p);
    for (Index j = 0; j < width; ++j) jacobian.col(p + j) = share * x.col(j);
  }
  jacobian.col(end) = value - meanPlane;
  return value;
}

Lanes SoftMaxima::evaluate(const float* parameters, const Block& x, Block& jacobian,
                           bool derive) const {
  Lanes sum = Lanes::Zero();
  for (const Slot& slot : slots_) {
    sum += slot.isHinge() ? evaluateHinge(slot, parameters, x, jacobian, derive)
                          : evaluateTerm(slot, parameters, x, jacobian, derive);
  }
  return sum;
}

}  // namespace convexreg
