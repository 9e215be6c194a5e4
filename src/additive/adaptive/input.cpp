#include "additive/adaptive/input.hpp"

#include <algorithm>

namespace convexreg::additive {
namespace {

/// As many as the best spline's degrees of freedom need, which grow as the fifth root of the rows.
/// Knots in a gap between clusters are of no use.
Index knotCount(const Sample& sample, const Axis& axis, const Vector& values) {
  constexpr Index leastKnots = 32;
  constexpr double rowsAtLeast = 1000;
  constexpr double leastCoverage = 1.0 / 3;
  constexpr int mostKnots = 128;
  if (sample.options().rank) return std::min(*sample.options().rank, mostKnots);
  if (axis.levels() <= leastKnots) return leastKnots;
  const double growth = std::pow(std::max(sample.independentRows() / rowsAtLeast, 1.0), 0.2);
  const double wanted = leastKnots * growth / std::max(axis.coverage(values), leastCoverage);
  return std::min<Index>(std::lround(wanted), mostKnots);
}

}  // namespace

InputTerms::InputTerms(const Sample& sample, int input)
    : sample_(&sample), input_(input), axis_(sample.column(input)) {}

double InputTerms::farthest(int side) const {
  return (side == 0 ? sample_->domain().lower : sample_->domain().upper)[input_];
}

double InputTerms::valueAt(const Component& part, double x) const {
  return part.values(*sample_->options().kernel, Vector::Constant(1, x))[0];
}

void InputTerms::addTo(std::vector<SplineTerm>& terms, const LinearPart& linear, bool promising,
                       const Clock& clock) {
  const Vector values = sample_->column(input_);
  const Interval bulk = axis_.bulk();
  Vector imputed = values;
  for (double& value : imputed) {
    if (value < bulk.low || value > bulk.high) value = axis_.median();
  }
  const Vector knots =
      axis_.knots(sample_->isLine(input_, axis_) ? 1 : knotCount(*sample_, axis_, values));
  place_ = static_cast<int>(terms.size());
  terms.emplace_back(SplineMap(knots, axis_.scaled(imputed)), sample_->restriction(input_), linear,
                     clock);
  if (promising) terms.back().startSmooth();
  for (const int side : {0, 1}) {
    const double end = side == 0 ? bulk.low : bulk.high;
    if (end == farthest(side)) continue;
    const Vector shares = ((values.array() - end) / (farthest(side) - end)).max(0.0);
    strays_[side] = static_cast<int>(terms.size());
    terms.emplace_back(SplineMap(Vector::Zero(1), shares), Restriction{}, linear, clock);
    terms.back().ofStrays = true;
    if (promising) terms.back().startSmooth();
  }
}

/// Adds a knot just beyond the bulk, with the slope that meets the farthest stray. Without strays,
/// the few rows that decide an end's slope make it no steeper than a long chord, unless they must.
void InputTerms::turnBeyond(Component& part, int side, const Backfit& backfit) const {
  constexpr double standardErrors = 3;
  auto& spline = std::get<Spline>(part.form);
  const Index count = spline.knots.size();
  const Index end = side == 0 ? 0 : count - 1;
  const double outward = side == 0 ? -1 : 1;
  const double from = spline.knots[end];
  const double endSlope = spline.slopes[end];
  const double turn = from - spline.knots[side == 0 ? 1 : count - 2];
  const double start = valueAt(part, from) + turn / 2 * endSlope;

  double slope = endSlope;
  const SplineTerm& term = backfit.terms()[place_];
  if (strays_[side] >= 0) {
    const SplineTerm& line = backfit.terms()[strays_[side]];
    const double goal = valueAt(part, axis_.median()) + (line.included ? line.slopes[0] : 0);
    slope = (goal - start) / (farthest(side) - from - turn / 2);
  } else if (term.included && term.size() > 2) {
    const double middle = spline.knots[count / 2];
    const double chord = (valueAt(part, from) - valueAt(part, middle)) / (from - middle);
    const Index own = side * (term.size() - 1);
    const double leeway = standardErrors *
                          std::sqrt(backfit.noise() * std::abs(term.spread()(own, own))) /
                          axis_.width();
    const double tame = std::clamp(endSlope, std::min(chord, 0.0), std::max(chord, 0.0));
    slope += std::clamp(tame - endSlope, -leeway, leeway);
  }
  const Restriction restriction = sample_->restriction(input_);
  if (restriction.slopeSign() * slope < 0) slope = 0;
  if (restriction.curvatureSign() * outward * (slope - endSlope) < 0) slope = endSlope;
  // Knots that rounding has merged give no slope.
  if (slope == endSlope || !std::isfinite(slope)) return;

  Spline longer{Vector::Constant(count + 1, from + turn), Vector::Constant(count + 1, slope)};
  longer.knots.segment(1 - side, count) = spline.knots;
  longer.slopes.segment(1 - side, count) = spline.slopes;
  if (side == 0) part.offset = start + turn / 2 * slope;
  spline = std::move(longer);
}

Component InputTerms::component(const Backfit& backfit) const {
  const SplineTerm& term = backfit.terms()[place_];
  Spline spline{term.map().knots(), term.included ? term.slopes : Vector::Zero(term.size())};
  const bool hasStrays = strays_[0] >= 0 || strays_[1] >= 0;
  const bool turns =
      sample_->restriction(input_).shape != Shape::Linear && (term.size() > 1 || hasStrays);
  // A line needs a knot at each end to turn from.
  if (turns && term.size() == 1) spline = {axis_.knots(2), Vector::Constant(2, spline.slopes[0])};
  Component part{.input = input_, .form = axis_.unscaled(spline)};
  for (int side = 1; turns && side >= 0; --side) turnBeyond(part, side, backfit);
  return part;
}

}  // namespace convexreg::additive
