#include "exact/univariate/knots.hpp"

#include <algorithm>
#include <utility>

#include "exact/tolerances.hpp"

namespace convexreg::exact::univariate {

/// Up to these, binning the sites, or dropping several knots at once, saves nothing.
constexpr int fewSites = 4000;
constexpr int fewKnots = 64;
constexpr int fewNewKnots = 16;
/// A knot this near the floor lies on it.
constexpr double onFloor = 1e-12;
/// A knot is added if it moves the fit by this share of the tolerance. One that is missed in a
/// loose solve can lead a barrier astray.
constexpr double gainShare = 0.01;

KnotSolver::KnotSolver(const Sites& sites, const Bounds& bounds)
    : sites_(sites),
      bounds_(bounds),
      pieces_{{.site = 0}, {.site = sites.size() - 1}},
      spline_{.values = Vector::Constant(2, std::clamp(0.0, bounds.range.low, bounds.range.high))},
      rightShare_(sites.size()) {}

EIGEN_DONT_INLINE int KnotSolver::price(int k) {
  const int begin = pieces_[k].site;
  const int end = pieces_[k + 1].site;
  const double* at = sites_.position.data();
  const double* weight = sites_.weight.data();
  const double* target = sites_.target.data();
  const double* cost = sites_.slopeCost.data();
  double* rightShare = rightShare_.data();
  const double start = at[begin];
  const double stop = at[end];
  const double height = spline_.values[k];
  const double slope = (spline_.values[k + 1] - height) / (stop - start);
  const auto gradient = [&](int i) {
    return weight[i] * (height + slope * (at[i] - start) - target[i]);
  };

  double lightest = weight[end];
  double inner = 0;
  double moment = 0;
  for (int i = end - 1; i >= begin; --i) {
    rightShare[i] = moment - slope * cost[i];
    moment += gradient(i) * (stop - at[i]) - slope * cost[i];
    lightest = std::min(lightest, weight[i]);
    inner += i > begin ? weight[i] : 0;
  }

  const double leftMultiplier = k == 0 ? spline_.firstSlopeMultiplier : 0;
  const double rightMultiplier = k + 2 == knotCount() ? spline_.lastSlopeMultiplier : 0;
  const double leftFloor = (stop - start) * spline_.floorMultipliers[k];
  const double rightFloor = (stop - start) * spline_.floorMultipliers[k + 1];
  // What lowering a tent of height 1 must gain. It does not move the knot, however heavy that is.
  const double total = pieces_[k].weight;
  const double rounding =
      4 * tolerance::rounding * spline_.values.segment<2>(k).cwiseAbs().maxCoeff();
  const double worthwhile = tolerance_ * gainShare * std::sqrt(inner * lightest) + rounding * total;
  // Sites compete by their gain per change of slope. Per height, a knot's neighbour would win, and
  // among uneven weights the knot would creep one site a round.
  int best = -1;
  double most = 0;
  moment = 0;
  for (int i = begin + 1; i < end; ++i) {
    const double toLeft = at[i] - start;
    const double toRight = stop - at[i];
    moment += gradient(i) * toLeft + slope * cost[i - 1];
    // Along the floor a tent cannot go down, so one of its ends must come up.
    const double gain = (moment - leftMultiplier) * toRight +
                        (rightShare[i] - rightMultiplier) * toLeft -
                        std::min(leftFloor * toLeft, rightFloor * toRight);
    if (gain > most && gain > worthwhile * toLeft * toRight) {
      most = gain;
      best = i;
    }
  }
  return best;
}

Indices KnotSolver::priceAll() {
  Indices helpful;
  for (int k = 0; k + 1 < knotCount(); ++k) {
    if (const int site = price(k); site >= 0) helpful.push_back(site);
  }
  return helpful;
}

void KnotSolver::insertKnots(const Indices& sites) {
  std::vector<Piece> pieces;
  Vector values(pieces_.size() + sites.size());
  auto next = sites.begin();
  for (int k = 0; k < knotCount(); ++k) {
    values[std::ssize(pieces)] = spline_.values[k];
    if (next == sites.end() || *next > pieces_[k + 1].site) {
      pieces.push_back(pieces_[k]);
      continue;
    }
    const double share = (sites_.position[*next] - position(k)) / (position(k + 1) - position(k));
    values[std::ssize(pieces) + 1] = std::lerp(spline_.values[k], spline_.values[k + 1], share);
    pieces.push_back(Piece::of(sites_, pieces_[k].site, *next));
    pieces.push_back(Piece::of(sites_, *next++, pieces_[k + 1].site));
  }
  pieces_ = std::move(pieces);
  spline_.values = std::move(values);
}

Vector KnotSolver::convexityMargins(const Vector& values) const {
  Vector margins = Vector::Constant(knotCount(), infinity);
  for (int k = 1; k + 1 < knotCount(); ++k) {
    const double share = (position(k) - position(k - 1)) / (position(k + 1) - position(k - 1));
    margins[k] = values[k - 1] - values[k] + share * (values[k + 1] - values[k - 1]);
    if (std::max(values[k - 1], values[k + 1]) <= bounds_.range.low + onFloor)
      margins[k] = std::min(margins[k], 0.0);
  }
  return margins;
}

void KnotSolver::dropKnots(const std::vector<bool>& dropped) {
  int kept = 0;
  for (int k = 1; k < knotCount(); ++k) {
    if (dropped[k]) {
      pieces_[kept].absorb(pieces_[k], sites_);
    } else {
      pieces_[++kept] = pieces_[k];
      spline_.values[kept] = spline_.values[k];
    }
  }
  pieces_.resize(kept + 1);
  spline_.values.conservativeResize(kept + 1);
}

void KnotSolver::descend(bool eager) {
  while (true) {
    Spline best = fitSpline(sites_, pieces_, listBounds(sites_, pieces_, bounds_));
    const Vector from = convexityMargins(spline_.values);
    const Vector to = convexityMargins(best.values);
    // How far toward the best spline each knot stays convex.
    Vector reach = Vector::Constant(knotCount(), infinity);
    for (int k = 1; k + 1 < knotCount(); ++k) {
      if (!(to[k] > 0))
        reach[k] =
            from[k] > 4 * tolerance::rounding && to[k] <= 0 ? from[k] / (from[k] - to[k]) : 0;
    }
    const double step = reach.minCoeff();
    if (step == infinity) {
      spline_ = std::move(best);
      return;
    }
    spline_.values += step * (best.values - spline_.values);
    // Knots barely affect distant ones, so the first to go in each stretch can go together.
    std::vector<bool> dropped(knotCount());
    for (int k = 1; k + 1 < knotCount(); ++k) {
      dropped[k] =
          reach[k] == step || (eager && reach[k] < reach[k - 1] && reach[k] <= reach[k + 1]);
    }
    dropKnots(dropped);
  }
}

void KnotSolver::guessKnots(const Clock& clock) {
  constexpr int binSize = 8;
  const int count = sites_.size() / binSize;
  Sites bins{Vector(count), Vector(count), Vector(count), Vector(count)};
  for (int b = 0; b < count; ++b) {
    const int first = b * binSize;
    const Piece bin = Piece::of(sites_, first, first + binSize);
    bins.position[b] = sites_.position[first] + bin.meanOffset;
    bins.weight[b] = bin.weight;
    bins.target[b] = bin.meanTarget;
    bins.slopeCost[b] = sites_.slopeCost.segment<binSize>(first).sum();
  }
  KnotSolver coarse(bins, bounds_);
  coarse.solve(tolerance_, clock, [] {});
  pieces_ = coarse.pieces_;
  for (Piece& piece : pieces_) piece.site = piece.site * binSize + binSize / 2;
  pieces_.front().site = 0;
  pieces_.back().site = sites_.size() - 1;
  spline_.values = Vector::Constant(knotCount(), spline_.values[0]).eval();
}

std::vector<Piece> KnotSolver::piecesOf(const Sites& sites) const {
  std::vector<Piece> pieces(knotCount());
  for (int k = 0; k < knotCount(); ++k) {
    pieces[k] = Piece::of(sites, siteOf(k), k + 1 < knotCount() ? siteOf(k + 1) : sites.size());
  }
  return pieces;
}

void KnotSolver::solve(double tolerance, const Clock& clock,
                       const std::function<void()>& afterRound) {
  tolerance_ = tolerance;
  if (!std::exchange(started_, true) && sites_.size() > fewSites) guessKnots(clock);
  pieces_ = piecesOf(sites_);
  // Only dropping one knot at a time is sure to end, so the last rounds do that.
  int eagerRounds = 60;
  std::vector<Piece> before;
  for (int round = 0; round < 1000; ++round) {
    const bool eager = round < eagerRounds && knotCount() > fewKnots;
    descend(eager);
    const Indices helpful = priceAll();
    afterRound();
    const bool stuck = std::ranges::equal(pieces_, before, {}, &Piece::site, &Piece::site);
    if (helpful.empty() || (stuck && !eager) || clock.expired()) return;
    if (stuck || (eager && std::ssize(helpful) <= fewNewKnots)) eagerRounds = 0;
    before = pieces_;
    insertKnots(helpful);
  }
}

EIGEN_DONT_INLINE Vector KnotSolver::interpolate(const Vector& knotValues) const {
  Vector values(sites_.size());
  for (int k = 0; k + 1 < knotCount(); ++k) {
    const double slope = (knotValues[k + 1] - knotValues[k]) / (position(k + 1) - position(k));
    const int count = siteOf(k + 1) - siteOf(k);
    values.segment(siteOf(k), count) =
        knotValues[k] + slope * (sites_.position.segment(siteOf(k), count).array() - position(k));
  }
  values[sites_.size() - 1] = knotValues[knotCount() - 1];
  return values;
}

Vector KnotSolver::responseTo(Vector targets) const {
  const Sites moved{sites_.position, sites_.weight, std::move(targets), sites_.slopeCost};
  std::vector<Bound> held;
  for (const Bound& bound : spline_.active) {
    for (const double side : {-1, 1}) {
      held.push_back({bound.kind, bound.knot, side * bound.first, side * bound.second, 0});
    }
  }
  return interpolate(fitSpline(moved, piecesOf(moved), held).values);
}

Planes KnotSolver::planes() const {
  const int count = knotCount() - 1;
  const auto length = [&](int k) { return position(k + 1) - position(k); };
  Planes planes{.slopes = RowMatrix(count, 1), .intercepts = Vector(count)};
  double* slopes = planes.slopes.data();
  for (int k = 0; k < count; ++k)
    slopes[k] = (spline_.values[k + 1] - spline_.values[k]) / length(k);
  for (int k = 0; k < count; ++k) {
    // Between near twins a slope is mostly rounding, and must not pass a longer neighbour's.
    if (k > 0 && length(k - 1) > length(k)) slopes[k] = std::max(slopes[k], slopes[k - 1]);
    if (k + 1 < count && length(k + 1) > length(k)) slopes[k] = std::min(slopes[k], slopes[k + 1]);
    // The end nearer to 0 loses fewer digits.
    const int end = std::abs(position(k)) < std::abs(position(k + 1)) ? k : k + 1;
    planes.intercepts[k] = spline_.values[end] - slopes[k] * position(end);
  }
  return planes;
}

Indices KnotSolver::planeOfSite() const {
  Indices planeOf(sites_.size(), knotCount() - 2);
  for (int k = 0; k + 1 < knotCount(); ++k) {
    std::fill(planeOf.begin() + pieces_[k].site, planeOf.begin() + pieces_[k + 1].site, k);
  }
  return planeOf;
}

}  // namespace convexreg::exact::univariate
