#include "exact/hinges.hpp"

#include <algorithm>

namespace convexreg::exact {
namespace {

/// A corner is never stiffer than this many times its row's weight, and a bound than this many
/// times all rows'. That keeps the squares well scaled; the multipliers make up the difference.
constexpr double stiffest = 3e3;
/// Under its multiplier, a bound yields by no more than this share of the residuals' size.
constexpr double yieldShare = 1e-7;
/// A bound's first penalty, in units of the force that all rows together can exert.
constexpr double firstPenalty = 4;
/// Under that penalty, the barrier starts this many residuals wide. A narrower one jams.
constexpr double firstAim = 5;
/// A bound is weak if it is less stiff than this many times its row's loss.
constexpr double weakStiffness = 1e3;
constexpr double crossing = 1e-10;
constexpr double harmlessViolation = 1e-7;
/// A bound pushes back hard once its multiplier has this share of the penalty.
constexpr double resistingShare = 1e-3;
/// No multiplier or slack shrinks to less than this share in one step.
constexpr double leastKept = 0.05;
/// This share of the hinges may be stopped short, so that one among thousands does not hold up all.
constexpr double stoppedShare = 0.01;
/// The share of the gap that a step aims at, after a full step and after none.
constexpr double boldestAim = 0.07;
constexpr double meekestAim = 0.5;

}  // namespace

Hinges::Hinges(const Problem& problem, const Vector& fitted, double spread, double firmness)
    : problem_(problem) {
  const Loss& loss = problem.loss;
  const Box& between = problem.between;
  const bool bounded = between.lower.size() > 0;
  const bool quantile = loss.kind == LossKind::Quantile;
  const double violation =
      bounded ? (between.lower - fitted).cwiseMax(fitted - between.upper).maxCoeff() : 0;
  const double reach = std::max(spread, violation);
  const double totalWeight = firmness * problem.weights.sum();
  penalty_ = firstPenalty * totalWeight * (quantile ? 1 : reach);
  leastBoundStiffness_ = stiffest * totalWeight * (quantile ? 1 / std::min(reach, 1.0) : 1);
  widestYield_ = yieldShare * reach;
  const bool hasInequalities =
      bounded && (between.lower.array() < between.upper.array() &&
                  (between.lower.array().isFinite() || between.upper.array().isFinite()))
                     .any();
  aim_ = hasInequalities ? firstAim * penalty_ * reach : std::min(loss(spread), loss(-spread));

  for (int i = 0; i < problem.rows(); ++i) {
    if (const double weight = problem.weights[i]; quantile && weight > 0) {
      const double above = problem.y[i] - fitted[i];
      const double line = (1 - loss.level) * weight;
      const double room = loss.level * weight;
      hinges_.push_back({i, false, -1, problem.y[i], line, line, room,
                         std::max(-above, 0.0) + aim_ / line, std::max(above, 0.0) + aim_ / room});
    }
    if (bounded && between.lower[i] == between.upper[i]) {
      equalities_.push_back({i, -1, between.lower[i]});
    } else if (bounded) {
      addBound(i, -1, between.lower[i], fitted[i]);
      addBound(i, 1, between.upper[i], fitted[i]);
    }
  }
  mostStopped_ = static_cast<int>(stoppedShare * static_cast<double>(hinges_.size()));
}

void Hinges::addBound(int row, double side, double limit, double fitted) {
  if (std::isinf(limit)) return;
  strongestBound_ = penalty_;
  // The point of the central path at this violation.
  const double beyond = side * (fitted - limit);
  const double width = 2 * aim_ / penalty_;
  const double root = std::hypot(beyond, width);
  const double smaller = width / 2 + width * width / (2 * (root + std::abs(beyond)));
  const double slack = smaller + std::max(-beyond, 0.0);
  const double excess = smaller + std::max(beyond, 0.0);
  hinges_.push_back({row, true, side, limit, 0, aim_ / slack, aim_ / excess, slack, excess});
}

void Hinges::followBounds() {
  const auto follow = [&](auto& bound) {
    bound.limit = (bound.side > 0 ? problem_.between.upper : problem_.between.lower)[bound.row];
  };
  for (Hinge& hinge : hinges_) {
    if (hinge.isBound) follow(hinge);
  }
  std::ranges::for_each(released_, follow);
  std::ranges::for_each(equalities_, follow);
}

EIGEN_DONT_INLINE void Hinges::addModel(const Vector& fitted, double spread, Vector& curvature,
                                        Vector& force) {
  const auto add = [&](int row, double stiffness, double multiplier, double distance) {
    curvature[row] += stiffness / 2;
    force[row] -= (multiplier + stiffness * distance) / 2;
  };
  boundStiffness_ = std::max(leastBoundStiffness_, strongestBound_ / widestYield_);
  for (Hinge& hinge : hinges_) {
    const double perMultiplier = 1 / hinge.multiplier;
    const double perRoom = 1 / hinge.room;
    const double most =
        hinge.isBound ? boundStiffness_ : stiffest / spread * (hinge.multiplier + hinge.room);
    hinge.stiffness = most / (1 + most * (hinge.slack * perMultiplier + hinge.excess * perRoom));
    hinge.weak = hinge.isBound && hinge.stiffness < weakStiffness * curvature[hinge.row];
    hinge.shift = aim_ * (perMultiplier - perRoom);
    add(hinge.row, hinge.stiffness, hinge.side * (hinge.multiplier - hinge.line),
        fitted[hinge.row] - hinge.limit + hinge.side * hinge.shift);
  }
  for (const auto [row, side, limit, multiplier] : equalities_) {
    add(row, boundStiffness_, multiplier, fitted[row] - limit);
  }
}

Hinges::Step Hinges::stepOf(const Hinge& hinge, const Vector& fitted) const {
  const double multiplier =
      (hinge.side * (fitted[hinge.row] - hinge.limit) + hinge.shift) * hinge.stiffness;
  return {multiplier, (aim_ - hinge.slack * multiplier) / hinge.multiplier - hinge.slack,
          (aim_ + hinge.excess * multiplier) / hinge.room - hinge.excess};
}

EIGEN_DONT_INLINE double Hinges::stepLength(const Vector& fitted) {
  // How much of the way to 0 the full step takes, for the hinges where that is too much.
  std::vector<double> reaches;
  for (const Hinge& hinge : hinges_) {
    const Step step = stepOf(hinge, fitted);
    const double reach =
        std::max({-step.multiplier / hinge.multiplier, step.multiplier / hinge.room,
                  -step.slack / hinge.slack, -step.excess / hinge.excess});
    if (reach > 1 - leastKept) reaches.push_back(reach);
  }
  settled_ = std::ranges::all_of(reaches, [](double reach) { return reach <= 1; });
  if (std::ssize(reaches) <= mostStopped_) return 1;
  const auto last = reaches.end() - 1 - mostStopped_;
  std::nth_element(reaches.begin(), last, reaches.end());
  return (1 - leastKept) / *last;
}

EIGEN_DONT_INLINE double Hinges::advance(const Vector& fitted, double leastGap) {
  const double length = stepLength(fitted);
  double violation = 0;
  // That of the bounds which push back hard. Any other is only passing.
  double resisted = 0;
  double gap = 0;
  complementarity_ = strongestBound_ = 0;
  for (Hinge& hinge : hinges_) {
    const Step step = stepOf(hinge, fitted);
    const double slack = hinge.slack + length * step.slack;
    const double excess = hinge.excess + length * step.excess;
    const double change = std::clamp(length * step.multiplier, (leastKept - 1) * hinge.multiplier,
                                     (1 - leastKept) * hinge.room);
    // Lifting both keeps their difference.
    const double lift =
        std::max({0.0, leastKept * hinge.slack - slack, leastKept * hinge.excess - excess});
    hinge.multiplier += change;
    hinge.room -= change;
    hinge.slack = slack + lift;
    hinge.excess = excess + lift;
    gap += hinge.multiplier * hinge.slack + hinge.room * hinge.excess;
    const double beyond = hinge.side * (fitted[hinge.row] - hinge.limit);
    if (hinge.isBound) {
      violation = std::max(violation, beyond);
      if (hinge.multiplier > resistingShare * penalty_) resisted = std::max(resisted, beyond);
      strongestBound_ = std::max(strongestBound_, hinge.multiplier);
    }
    complementarity_ += beyond < 0      ? -beyond * hinge.multiplier
                        : hinge.isBound ? 0
                                        : beyond * hinge.room;
  }
  for (auto& [row, side, limit, multiplier] : equalities_) {
    multiplier += length * boundStiffness_ * (fitted[row] - limit);
    resisted = std::max(resisted, std::abs(fitted[row] - limit));
  }
  violation = std::max(violation, resisted);
  std::erase_if(released_, [&](const Hinge& bound) {
    const double beyond = bound.side * (fitted[bound.row] - bound.limit);
    if (beyond <= crossing) return false;
    equalities_.push_back({bound.row, bound.side, bound.limit});
    violation = std::max(violation, beyond);
    return true;
  });

  // The barrier lets a bound be violated by about its aim over the penalty, and no more.
  strained_ = length > 0.5 && resisted > harmlessViolation && violation > violation_ / 2 &&
              gap < 0.01 * penalty_ * violation;
  violation_ = violation;
  // Stopping none is the textbook method, which is slower but sure.
  if (gap > gap_ && gap > 2 * leastGap) mostStopped_ /= 2;
  gap_ = gap;
  const double aimedGap = std::max({boldestAim * gap, meekestAim * (1 - length) * gap, leastGap});
  aim_ = aimedGap / static_cast<double>(2 * hinges_.size() + 1);
  return length;
}

bool Hinges::releaseWeakBounds() {
  // Without curvature in the loss, the fit would run off.
  if (problem_.loss.kind == LossKind::Quantile) return false;
  std::ranges::copy_if(hinges_, std::back_inserter(released_), &Hinge::weak);
  std::erase_if(hinges_, [](const Hinge& hinge) { return hinge.weak; });
  return !released_.empty();
}

Indices Hinges::strainedRows() const {
  constexpr double blamedShare = 1e-3;
  Vector forces = Vector::Zero(problem_.rows());
  for (const Hinge& hinge : hinges_) {
    if (hinge.isBound) forces[hinge.row] += hinge.side * hinge.multiplier;
  }
  for (const Equality& equality : equalities_) forces[equality.row] = equality.multiplier;
  const double least = blamedShare * forces.cwiseAbs().maxCoeff();
  Indices rows;
  for (int i = 0; i < problem_.rows(); ++i) {
    if (std::abs(forces[i]) >= least) rows.push_back(i);
  }
  return rows;
}

}  // namespace convexreg::exact
