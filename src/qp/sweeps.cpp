#include "qp/sweeps.hpp"

#include <algorithm>

#include "qp/pairs.hpp"

namespace convexreg::qp {
namespace {

/// A pool's cuts, packed for sweeping in chunks of two entries. With `Adjacent`, a chunk covers
/// two neighbouring coordinates, which suits normals made of dense blocks.
template <bool Adjacent>
class Sweeper {
 public:
  explicit Sweeper(const CutPool& pool) : spare_(padded(pool.dimension())) {
    // Like cuts go together, so that branches are predictable.
    std::vector<std::pair<double, int>> keyed;
    for (int c = 0; c < pool.size(); ++c) {
      const Cut& cut = pool.cuts[c];
      const int chunks = (cut.end - cut.begin + 1) / 2;
      keyed.emplace_back(cut.dual > 0 ? chunks : -chunks, c);
    }
    std::ranges::sort(keyed);
    for (const auto& key : keyed) pack(pool, key.second);
  }

  /// Forward and back, which makes the sweep symmetric. Returns the largest step.
  EIGEN_DONT_INLINE double sweep(double* point, double* duals) const {
    double largest = 0;
    const int count = static_cast<int>(rows_.size());
    for (int r = 0; r < count; ++r) update(rows_[r], point, duals[r], largest);
    for (int r = count - 1; r >= 0; --r) update(rows_[r], point, duals[r], largest);
    return largest;
  }

  Indices order;

 private:
  struct Row {
    int begin;
    int end;
    double bound;
    double sensitivity;
  };
  using Place = std::array<int, Adjacent ? 1 : 2>;

  void pack(const CutPool& pool, int c) {
    const Cut& cut = pool.cuts[c];
    const auto indices = pool.indices(cut);
    const double* values = pool.values(cut);
    const int begin = static_cast<int>(places_.size());
    for (std::size_t e = 0; e < indices.size(); ++e) {
      const bool more = e + 1 < indices.size();
      if constexpr (Adjacent) {
        const bool odd = indices[e] % 2 == 1;
        places_.push_back({indices[e] - (odd ? 1 : 0)});
        values_.emplace_back(odd ? 0 : values[e], odd ? values[e] : 0);
        if (!odd && more && indices[e + 1] == indices[e] + 1) values_.back()[1] = values[++e];
      } else {
        places_.push_back({indices[e], more ? indices[e + 1] : spare_});
        values_.emplace_back(values[e], more ? values[e + 1] : 0);
        ++e;
      }
    }
    rows_.push_back({begin, static_cast<int>(places_.size()), cut.bound, cut.sensitivity});
    order.push_back(c);
  }

  EIGEN_ALWAYS_INLINE static Pair gather(const double* point, const Place& place) {
    if constexpr (Adjacent) return pairAt(point + place[0]);
    return {point[place.front()], point[place.back()]};
  }

  EIGEN_ALWAYS_INLINE void update(const Row& row, double* point, double& dual,
                                  double& largest) const {
    const Place* places = places_.data();
    const Pair* values = values_.data();
    Pair sum = Pair::Zero();
    for (int e = row.begin; e < row.end; ++e) sum += values[e] * gather(point, places[e]);
    const double step = std::max(sum[0] + sum[1] - row.bound, -dual);
    if (step == 0) return;
    dual += step;
    largest = std::max(largest, std::abs(step) * row.sensitivity);
    for (int e = row.begin; e < row.end; ++e) {
      const Place place = places[e];
      const Pair moved = gather(point, place) - step * values[e];
      if constexpr (Adjacent) {
        store(point + place[0], moved);
      } else {
        point[place[0]] = moved[0];
        point[place[1]] = moved[1];
      }
    }
  }

  /// A coordinate beyond the point's own, for padding.
  int spare_;
  std::vector<Row> rows_;
  std::vector<Place> places_;
  std::vector<Pair> values_;
};

/// now ← now + momentum·(now − before), and before ← the old now.
EIGEN_DONT_INLINE void extrapolate(Vector& now, Vector& before, double momentum) {
  before = now + momentum * (now - before);
  now.swap(before);
}

template <bool Adjacent>
int accelerate(CutPool& pool, double tolerance, int most, const Progress& progress) {
  const Sweeper<Adjacent> sweeper(pool);
  Vector point = Vector::Zero(padded(pool.dimension()) + 1);
  point.head(pool.dimension()) = pool.dualPoint();
  Vector duals(pool.size());
  for (int r = 0; r < pool.size(); ++r) duals[r] = pool.cuts[sweeper.order[r]].dual;
  Vector lastPoint = point;
  Vector lastDuals = duals;
  Vector start;

  int sweeps = 0;
  for (int run = 0; sweeps < most && !progress.expired(); ++sweeps, ++run) {
    const double momentum = run / (run + 3.0);
    extrapolate(point, lastPoint, momentum);
    extrapolate(duals, lastDuals, momentum);
    start = point;
    if (sweeper.sweep(point.data(), duals.data()) <= tolerance) break;
    // The sweep turned against the momentum, which has therefore overshot.
    if ((start - point).dot(point - lastPoint) > 0) run = -1;
  }
  for (int r = 0; r < pool.size(); ++r) {
    Cut& cut = pool.cuts[sweeper.order[r]];
    cut.dual = duals[r];
    cut.active = duals[r] > 0;
  }
  pool.point = point.head(pool.dimension());
  return sweeps;
}

}  // namespace

int sweep(CutPool& pool, double tolerance, int most, const Progress& progress) {
  int neighbours = 0;
  for (const Cut& cut : pool.cuts) {
    const auto indices = pool.indices(cut);
    for (std::size_t e = 1; e < indices.size(); ++e)
      neighbours += indices[e] == indices[e - 1] + 1 ? 1 : 0;
  }
  return 2 * neighbours > pool.entryCount() ? accelerate<true>(pool, tolerance, most, progress)
                                            : accelerate<false>(pool, tolerance, most, progress);
}

}  // namespace convexreg::qp
