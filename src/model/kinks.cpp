#include "model/kinks.hpp"

#include <bit>
#include <numeric>

#include "model/envelope.hpp"
#include "model/tile.hpp"

namespace convexreg {
namespace {

using Points = Tile<double>;
using Lanes = Points::Lanes;

/// Slopes that differ by a smaller share are the same to a solver.
constexpr double sameSlope = 1e-6;
/// Of no more planes than this, most would be on a shortlist.
constexpr Index fewPlanes = 150;

class KinkRule {
 public:
  KinkRule(const Model& model, const Planes& planes)
      : planes_(planes),
        halfWidths_(model.domain.upper / 2 - model.domain.lower / 2),
        roundings_(Vector::Zero(planes.size())),
        raised_(planes.intercepts),
        steepness_(Vector::Constant(planes.size(), -1)),
        listed_(planes),
        listedPlanes_(planes.size()),
        listedCount_(planes.size()) {
    for (const Covariate& covariate : model.covariates) halfWidths_[covariate.input] = 0;
    const Vector reach = model.domain.upper.cwiseMax(-model.domain.lower);
    for (Index k = 0; k < planes.size(); ++k) {
      double size = std::abs(planes.intercepts[k]);
      for (Index j = 0; j < reach.size(); ++j) size += std::abs(planes.slopes(k, j)) * reach[j];
      const double rounding = 4 * std::numeric_limits<double>::epsilon() * size;
      if (!std::isfinite(rounding)) continue;
      roundings_[k] = rounding;
      raised_[k] += rounding + model.kinkTolerance;
    }
    margin_ = 3 * roundings_.maxCoeff() + model.kinkTolerance;
    listedRaised_ = raised_;
    std::iota(listedPlanes_.begin(), listedPlanes_.end(), 0);
  }

  EIGEN_DONT_INLINE void choose(const Points& tile, int count, double* value, int* chosen) {
    if (planes_.size() > fewPlanes) shortlist(tile);
    Lanes top;
    Lanes which;
    Lanes runnerUp;
    tile.highestTwo(listed_.slopes.data(), listed_.intercepts.data(), listedCount_, top, which,
                    runnerUp);
    Lanes bar = Lanes::Constant(infinity);
    bool atKink = false;
    for (int lane = 0; lane < count; ++lane) {
      value[lane] = top[lane];
      chosen[lane] = listedPlanes_[static_cast<int>(which[lane])];
      if (!(runnerUp[lane] + margin_ >= top[lane])) continue;
      bar[lane] = top[lane] - roundings_[chosen[lane]];
      atKink = true;
    }
    if (atKink) chooseAmongReaching(tile, bar, count, chosen);
  }

  /// In one input the planes that meet are neighbours on the envelope, so only those are tried.
  Highest chooseOnLine(const Rows& x) {
    const Envelope envelope(planes_);
    Highest found = envelope.highest(x);
    const Indices& lines = envelope.lines();
    std::vector<Index> placeOf(planes_.size());
    for (Index at = 0; at < std::ssize(lines); ++at) placeOf[lines[at]] = at;
    const double* slopes = planes_.slopes.data();
    for (Index i = 0; i < x.rows(); ++i) {
      int& best = found.plane[i];
      const Index place = placeOf[best];
      const double least = found.value[i] - roundings_[best];
      for (const Index step : {-1, 1}) {
        for (Index at = place + step; at >= 0 && at < std::ssize(lines); at += step) {
          const int k = lines[at];
          if (raised_[k] + slopes[k] * x(i, 0) < least) break;
          if (prefers(k, best)) best = k;
        }
      }
    }
    return found;
  }

 private:
  /// Keeps the planes that come near the highest before them: few, unless they are in order.
  EIGEN_DONT_INLINE void shortlist(const Points& tile) {
    int* places = listedPlanes_.data();
    listedCount_ = tile.listRecords(planes_.slopes.data(), planes_.intercepts.data(),
                                    planes_.size(), margin_, places);
    for (Index at = 0; at < listedCount_; ++at) {
      for (Index j = 0; j < halfWidths_.size(); ++j)
        listed_.slopes(at, j) = planes_.slopes(places[at], j);
      listed_.intercepts[at] = planes_.intercepts[places[at]];
      listedRaised_[at] = raised_[places[at]];
    }
  }

  EIGEN_DONT_INLINE void chooseAmongReaching(const Points& tile, const Lanes& bar, int count,
                                             int* chosen) {
    const auto visit = [&](Index at, const Lanes& values) {
      if ((values - bar).maxCoeff() < 0) return;
      const int k = listedPlanes_[at];
      unsigned reaching = 0;
      for (int lane = 0; lane < count; ++lane)
        reaching |= (values[lane] >= bar[lane] ? 1U : 0U) << lane;
      for (; reaching != 0; reaching &= reaching - 1) {
        int& best = chosen[std::countr_zero(reaching)];
        // Of planes that are alike, the first is taken.
        if (k < best ? !prefers(best, k) : k > best && prefers(k, best)) best = k;
      }
    };
    tile.forEachPlane(listed_.slopes.data(), listedRaised_.data(), 0, listedCount_, visit);
  }

  double steepness(Index k) {
    double& norm = steepness_[k];
    if (norm >= 0) return norm;
    norm = 0;
    for (Index j = 0; j < halfWidths_.size(); ++j) {
      norm = std::hypot(norm, planes_.slopes(k, j) * halfWidths_[j]);
    }
    return norm;
  }

  /// The flatter; of two as flat, the one with the lower slope in the first input that differs.
  EIGEN_DONT_INLINE bool prefers(Index k, Index other) {
    const double margin = sameSlope * std::min(steepness(k), steepness(other));
    double excess = steepness(k) - steepness(other);
    for (Index j = 0; j < halfWidths_.size() && std::abs(excess) <= margin; ++j) {
      excess = (planes_.slopes(k, j) - planes_.slopes(other, j)) * halfWidths_[j];
    }
    return excess < -margin;
  }

  const Planes& planes_;
  Vector halfWidths_;
  /// Each plane's rounding error on the domain, and its intercept plus that and the tolerance.
  Vector roundings_;
  Vector raised_;
  /// A plane that is farther than this below the highest is never taken.
  double margin_;
  /// Negative until it is needed.
  Vector steepness_;
  /// The planes that may matter at the present points are the first of these.
  Planes listed_;
  Indices listedPlanes_;
  Vector listedRaised_;
  Index listedCount_;
};

}  // namespace

Highest flattestPlanes(const Model& model, const Planes& planes, const Rows& x,
                       const Clock* clock) {
  KinkRule rule(model, planes);
  if (Envelope::pays(planes, x)) return rule.chooseOnLine(x);
  Highest found{.value = Vector(x.rows()), .plane = Indices(x.rows())};
  Points tile(x.cols());
  for (Index first = 0; first < x.rows(); first += Points::width) {
    if (clock) clock->beatAt(first / Points::width);
    rule.choose(tile, tile.load(x, first), &found.value[first], &found.plane[first]);
  }
  return found;
}

}  // namespace convexreg
