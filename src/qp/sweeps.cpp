#include "qp/sweeps.hpp"

#include <algorithm>

#include "qp/block.hpp"
#include "qp/packed_cuts.hpp"
#include "qp/tolerances.hpp"

namespace convexreg::qp {
namespace {

/// The share of its own best step that a single dual takes. Conjugate directions gain more from
/// short steps, and fewer cuts become active only to be dropped again.
constexpr double relaxation = 0.6;
/// Rounding is cleared after so many sweeps, or once the steps have shrunk to this share.
constexpr int sweepsPerCentre = 64;
constexpr double shrinkPerCentre = 1e-3;

/// A change of the duals, and the change of the point that it causes.
struct Direction {
  Vector duals;
  Vector point;
};

/// The cuts' places: first the `singles` that share no group, and then group by group. Like ones go
/// together, so that branches are predictable.
Indices sweepOrder(const CutPool& pool, int& singles) {
  Indices sizes(2 + std::ranges::max(pool.cuts, {}, &Cut::group).group);
  for (const Cut& cut : pool.cuts) sizes[cut.group + 1] += cut.group >= 0 ? 1 : 0;
  std::vector<std::pair<std::int64_t, int>> keyed;
  for (int c = 0; c < pool.size(); ++c) {
    const Cut& cut = pool.cuts[c];
    const std::int64_t size = sizes[cut.group + 1];
    const int chunks = (cut.end - cut.begin + 1) / 2;
    keyed.emplace_back(size > 1 ? (size << 32U) + cut.group : cut.dual > 0 ? chunks : -chunks, c);
    singles += size > 1 ? 0 : 1;
  }
  std::ranges::sort(keyed);
  Indices order;
  for (const auto& key : keyed) order.push_back(key.second);
  return order;
}

/// Minimises the negated dual function ½‖shift‖² + slack·duals, where `shift` is the point's move
/// since it was last recentred and `slack` is each cut's slack there. Small numbers keep the line
/// searches accurate to the end.
template <bool Adjacent>
class Ascent {
 public:
  explicit Ascent(CutPool& pool)
      : pool_(pool),
        order_(sweepOrder(pool, singles_)),
        cuts_(pool, order_),
        duals_(pool.size()),
        slack_(pool.size()),
        sensitivity_(pool.size()),
        centre_(Vector::Zero(cuts_.dimension())),
        shift_(centre_),
        swept_{Vector::Zero(pool.size()), centre_},
        previous_(swept_) {
    for (int r = 0; r < pool.size(); ++r) {
      const Cut& cut = pool.cuts[order_[r]];
      duals_[r] = cut.dual;
      sensitivity_[r] = cut.sensitivity;
    }
    formBlocks();
  }

  /// Works from the duals alone, so that rounding cannot part them from the point.
  EIGEN_DONT_INLINE void recentre() {
    centre_.head(pool_.dimension()) = pool_.target;
    shift_.setZero();
    previous_.point.setZero();
    for (int r = 0; r < slack_.size(); ++r) {
      if (duals_[r] != 0) cuts_[r].subtractFrom(centre_.data(), duals_[r]);
      if (previous_.duals[r] != 0)
        cuts_[r].subtractFrom(previous_.point.data(), previous_.duals[r]);
    }
    for (int r = 0; r < slack_.size(); ++r) {
      slack_[r] = pool_.cuts[order_[r]].bound - cuts_[r].dot(centre_.data());
    }
  }

  /// Optimises each single dual and each block in turn, forward and back. Returns the largest step
  /// that a dual would have taken alone. Idle cuts are tried only on the way forward, if
  /// `thorough`.
  EIGEN_DONT_INLINE double sweep(bool thorough) {
    swept_.duals = duals_;
    swept_.point = shift_;
    double* duals = duals_.data();
    const double* slack = slack_.data();
    const double* sensitivity = sensitivity_.data();
    double largest = 0;
    double* shift = shift_.data();
    const auto noteStep = [&](int r, double violation) {
      largest = simd::max(largest, std::abs(simd::max(violation, -duals[r])) * sensitivity[r]);
    };
    Block::Numbers violations{};
    Block::Numbers best{};
    const int singles = singles_;
    const int count = singles + static_cast<int>(blocks_.size());
    for (int turn = 0; turn < 2 * count; ++turn) {
      const int at = std::min(turn, 2 * count - 1 - turn);
      if (at < singles) {
        if (duals[at] == 0 && !(thorough && turn < count)) continue;
        cuts_[at].relax(shift, [&](double along) {
          noteStep(at, along - slack[at]);
          const double step = simd::max(relaxation * (along - slack[at]), -duals[at]);
          duals[at] += step;
          return step;
        });
        continue;
      }
      Block& block = blocks_[at - singles];
      for (int i = 0, r = block.first(); i < block.size(); ++i, ++r) {
        noteStep(r, violations[i] = cuts_[r].dot(shift) - slack[r]);
      }
      block.solve(duals + block.first(), violations, best);
      for (int i = 0, r = block.first(); i < block.size(); ++i, ++r) {
        if (best[i] != duals[r]) cuts_[r].subtractFrom(shift, best[i] - duals[r]);
        duals[r] = best[i];
      }
    }
    swept_.duals = duals_ - swept_.duals;
    swept_.point = shift_ - swept_.point;
    return largest;
  }

  /// Moves to the best point in the plane of the last sweep and the move before it. While the same
  /// cuts stay active, this is the conjugate gradient method with the sweep as its preconditioner.
  EIGEN_DONT_INLINE void extrapolate() {
    for (int r = 0; r < duals_.size(); ++r) {
      if (duals_[r] > 0) continue;
      setDual(r, 0, swept_);
      setDual(r, 0, previous_);
    }
    const double sweptSlope = slope(swept_);
    const double previousSlope = slope(previous_);
    const double sweptCurvature = swept_.point.squaredNorm();
    const double previousCurvature = previous_.point.squaredNorm();
    const double coupling = swept_.point.dot(previous_.point);
    const double determinant = sweptCurvature * previousCurvature - coupling * coupling;
    double along = sweptCurvature > 0 ? -sweptSlope / sweptCurvature : 0;
    double momentum = 0;
    if (determinant > tolerance::parallel * sweptCurvature * previousCurvature) {
      along = (coupling * previousSlope - previousCurvature * sweptSlope) / determinant;
      momentum = (coupling * sweptSlope - sweptCurvature * previousSlope) / determinant;
    }
    previous_.duals = along * swept_.duals + momentum * previous_.duals;
    previous_.point = along * swept_.point + momentum * previous_.point;
    advance(previous_, along * sweptSlope + momentum * previousSlope);
    previous_.duals += swept_.duals;
    previous_.point += swept_.point;
  }

  void finish() {
    for (int r = 0; r < pool_.size(); ++r) {
      Cut& cut = pool_.cuts[order_[r]];
      cut.dual = duals_[r];
      cut.active = duals_[r] > 0;
    }
    pool_.point = (centre_ + shift_).head(pool_.dimension());
  }

 private:
  void formBlocks() {
    tableaus_.resize(static_cast<std::size_t>(pool_.size() - singles_) * Block::largest);
    double* tableau = tableaus_.data();
    Vector normal = Vector::Zero(cuts_.dimension());
    for (int first = singles_, end = first; first < pool_.size(); first = end) {
      const int group = pool_.cuts[order_[first]].group;
      const int last = std::min(pool_.size(), first + Block::largest);
      while (end < last && pool_.cuts[order_[end]].group == group) ++end;
      Block& block = blocks_.emplace_back(first, end - first, tableau);
      tableau = block.row(block.size());
      for (int i = 1; i < block.size(); ++i) {
        cuts_[first + i].subtractFrom(normal.data(), -1);
        for (int j = 0; j < i; ++j)
          block.row(i)[j] = block.row(j)[i] = cuts_[first + j].dot(normal.data());
        cuts_[first + i].subtractFrom(normal.data(), 1);
      }
      block.start(&duals_[first]);
    }
  }

  double slope(const Direction& direction) const {
    return shift_.dot(direction.point) + slack_.dot(direction.duals);
  }

  void setDual(int r, double dual, Direction& direction) const {
    if (direction.duals[r] == dual) return;
    cuts_[r].subtractFrom(direction.point.data(), dual - direction.duals[r]);
    direction.duals[r] = dual;
  }

  /// Takes `move`, with each dual stopped at 0. If that spoils it, all stop with the first. The
  /// move ends at the minimum along its line, and starts at this slope.
  void advance(Direction& move, double firstSlope) {
    double fraction = 1;
    clipped_.clear();
    for (int r = 0; r < duals_.size(); ++r) {
      const double beyond = duals_[r] + move.duals[r];
      if (beyond >= 0) continue;
      fraction = std::min(fraction, duals_[r] / -move.duals[r]);
      clipped_.push_back({r, move.duals[r]});
      setDual(r, -duals_[r], move);
    }
    const double stopped = firstSlope * fraction * (1 - 0.5 * fraction);
    if (!clipped_.empty() && slope(move) + 0.5 * move.point.squaredNorm() > stopped) {
      for (const auto [r, dual] : clipped_) setDual(r, dual, move);
      move.duals *= fraction;
      move.point *= fraction;
    }
    duals_ = (duals_ + move.duals).cwiseMax(0);
    shift_ += move.point;
  }

  CutPool& pool_;
  int singles_ = 0;
  Indices order_;
  PackedCuts<Adjacent> cuts_;
  std::vector<double> tableaus_;
  std::vector<Block> blocks_;
  Vector duals_;
  Vector slack_;
  Vector sensitivity_;
  Vector centre_;
  Vector shift_;
  Direction swept_;
  Direction previous_;
  /// The duals of a move that were stopped, as they were.
  std::vector<Nonzero> clipped_;
};

template <bool Adjacent>
int ascend(CutPool& pool, double accuracy, int most, const Clock& clock) {
  Ascent<Adjacent> ascent(pool);
  int sweeps = 0;
  double largest = infinity;
  double largestAtCentre = 0;
  for (int age = 0; sweeps < most && !clock.expired(); ++sweeps, ++age) {
    if (sweeps == 0 || age == sweepsPerCentre || largest < shrinkPerCentre * largestAtCentre ||
        largest <= accuracy) {
      ascent.recentre();
      age = 0;
    }
    const bool thorough = age % 2 == 0 || largest <= accuracy;
    largest = ascent.sweep(thorough);
    if (age == 0) largestAtCentre = largest;
    if (largest > accuracy) {
      ascent.extrapolate();
    } else if (age == 0 || (thorough && accuracy > tolerance::roughSweep)) {
      break;
    }
  }
  ascent.finish();
  return sweeps;
}

}  // namespace

int sweep(CutPool& pool, double accuracy, int most, const Clock& clock) {
  int neighbours = 0;
  for (const Cut& cut : pool.cuts) {
    const auto indices = pool.indices(cut);
    for (std::size_t e = 1; e < indices.size(); ++e)
      neighbours += indices[e] == indices[e - 1] + 1 ? 1 : 0;
  }
  return 2 * neighbours > pool.entryCount() ? ascend<true>(pool, accuracy, most, clock)
                                            : ascend<false>(pool, accuracy, most, clock);
}

}  // namespace convexreg::qp
