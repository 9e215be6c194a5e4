#include "baselines/facets.hpp"

#include "base/algebra.hpp"
#include "convexreg/gradient.hpp"
#include "model/kernel.hpp"
#include "problem/partition.hpp"

// Tangents are added where they help most. Then, as in k-means, each plane is refitted to the
// probes at which it is highest, and planes that are highest nowhere are replaced.
namespace convexreg {
namespace {

/// Refitting ends after so many rounds that each lower the error by less than this share.
constexpr int patience = 4;
constexpr double leastGain = 0.005;
/// Of probes × inputs × planes, over all rounds.
constexpr double mostWork = 2e9;
constexpr double fewestRounds = 2;
constexpr double mostRounds = 40;
/// So many probes show how steep the target is.
constexpr Index slopeProbes = 1024;
constexpr Index candidatesPerTangent = 4;

/// The floor of a range. In a max-affine model it is a flat plane.
double floorOf(const ConvexFunction& function) {
  double floor = function.floor;
  if (!function.isMaxAffine()) return floor;
  const Planes& planes = function.terms[0].planes;
  for (Index k = 0; k < planes.size(); ++k) {
    if (planes.slopes.row(k).isZero(0)) floor = std::max(floor, planes.intercepts[k]);
  }
  return floor;
}

class FacetFitter {
 public:
  FacetFitter(const Target& target, const RowMatrix& probes, Random& random)
      : target_(target),
        probes_(probes),
        columns_(probes),
        random_(random),
        values_(target.model.predict(probes)),
        floor_(target.homogeneous ? -infinity : floorOf(target.model.convex)),
        ceiling_(values_.maxCoeff()),
        unit_(ceiling_ > values_.minCoeff() ? ceiling_ - values_.minCoeff() : 1),
        slopeLimits_{Vector::Constant(probes.cols(), infinity),
                     Vector::Constant(probes.cols(), -infinity)} {
    // Any limit on slopes allows all that lies between the target's own.
    tangentsAt(probes.topRows(std::min<Index>(probes.rows(), slopeProbes)));
  }

  Planes single() {
    Indices all(probes_.rows());
    Planes plane = refit(all);
    // Without a second plane for the floor, the one must be flattened until it clears it.
    const double level = highest(plane, target_.model.domain.lower.transpose() / 2 +
                                            target_.model.domain.upper.transpose() / 2)
                             .value[0];
    const double drop = plane.peaks(target_.model.domain)[0] - level;
    if (level - drop >= floor_) return plane;
    const double kept = level > floor_ ? (level - floor_) / drop : 0;
    plane.slopes *= kept;
    plane.intercepts[0] = kept * plane.intercepts[0] + (1 - kept) * std::max(level, floor_);
    return plane;
  }

  Planes several(int count) {
    const int free = floor_ > -infinity ? count - 1 : count;
    const double work = static_cast<double>(probes_.size()) * count;
    const int rounds = static_cast<int>(std::clamp(mostWork / work, fewestRounds, mostRounds));
    Planes planes = tangentsAt(probes_.topRows(1));
    Planes best;
    double bestError = infinity;
    for (int round = 0, idle = 0; round < rounds && idle < patience; ++round) {
      Highest top = withFloor(planes);
      addTangents(planes, top, free);
      const double error = ((values_ - top.value) / unit_).squaredNorm();
      idle = error < (1 - leastGain) * bestError ? 0 : idle + 1;
      if (round == 0 || error < bestError) {
        best = planes;
        bestError = error;
      }
      if (error <= exact * exact) break;
      planes = refit(top.plane);
    }
    best = best.subset(planesInUse(withFloor(best).plane));
    best.addFloor(floor_);
    return best;
  }

 private:
  /// An error below this share of the values' range is rounding.
  static constexpr double exact = 1e-11;
  static constexpr int onFloor = -1;

  static Indices planesInUse(const Indices& planeOf) {
    const Partition cells = Partition::byLabel(planeOf);
    Indices used;
    for (int cell = 0; cell < cells.size(); ++cell) {
      if (const int plane = planeOf[cells[cell][0]]; plane != onFloor) used.push_back(plane);
    }
    return used;
  }

  Highest withFloor(const Planes& planes) const {
    Highest top = highest(planes, probes_);
    for (Index i = 0; i < probes_.rows(); ++i) {
      if (top.value[i] > floor_) continue;
      top.value[i] = floor_;
      top.plane[i] = onFloor;
    }
    return top;
  }

  Planes tangentsAt(const Rows& points) {
    Planes tangents = target_.tangentsAt(points);
    for (const auto slope : tangents.slopes.rowwise()) {
      slopeLimits_.lower = slopeLimits_.lower.cwiseMin(slope.transpose());
      slopeLimits_.upper = slopeLimits_.upper.cwiseMax(slope.transpose());
    }
    return tangents;
  }

  /// For a single plane, this is several times faster than the kernel, which must load its tiles.
  EIGEN_DONT_INLINE Vector heightsOf(const Planes& planes, Index k) const {
    Vector heights = Vector::Constant(columns_.rows(), planes.intercepts[k]);
    for (Index j = 0; j < columns_.cols(); ++j) heights += planes.slopes(k, j) * columns_.col(j);
    return heights;
  }

  /// How far each probe's value lies above `heights`, squared.
  EIGEN_DONT_INLINE Vector shortfall(const Vector& heights) const {
    return ((values_ - heights) / unit_).cwiseMax(0).cwiseAbs2();
  }

  /// Greedy k-means++: of a few probes drawn by their shortfall, take the most helpful tangent.
  void addTangents(Planes& planes, Highest& top, int count) {
    RowMatrix candidates(candidatesPerTangent, probes_.cols());
    while (planes.size() < count) {
      Vector running = shortfall(top.value);
      if (!(running.maxCoeff() > exact * exact)) return;
      double* const begin = running.data();
      double* const last = begin + running.size() - 1;
      std::partial_sum(begin, last + 1, begin);
      for (Index c = 0; c < candidates.rows(); ++c) {
        const double* drawn = std::upper_bound(begin, last, random_.uniform() * *last);
        candidates.row(c) = probes_.row(drawn - begin);
      }
      const Planes tangents = tangentsAt(candidates);
      int chosen = 0;
      Vector chosenHeights;
      double least = infinity;
      for (int c = 0; c < tangents.size(); ++c) {
        Vector heights = heightsOf(tangents, c);
        const double left = shortfall(heights.cwiseMax(top.value)).sum();
        if (c > 0 && left >= least) continue;
        least = left;
        chosen = c;
        chosenHeights = std::move(heights);
      }
      for (Index i = 0; i < probes_.rows(); ++i) {
        if (chosenHeights[i] <= top.value[i]) continue;
        top.value[i] = chosenHeights[i];
        top.plane[i] = static_cast<int>(planes.size());
      }
      append(planes, tangents.subset({chosen}));
    }
  }

  /// The least-squares change to `slope` on a cell. A ridge worth half a probe per input keeps a
  /// cell of few probes near its tangent.
  Vector correction(std::span<const int> cell, const Vector& centre, const Vector& slope,
                    double level) const {
    const Index inputs = probes_.cols();
    const Vector widths = target_.model.domain.upper - target_.model.domain.lower;
    const Vector scale = (widths.array() > 0).select(widths.cwiseInverse(), 0.0);
    Matrix gram = Matrix::Zero(inputs, inputs);
    Vector moment = Vector::Zero(inputs);
    Vector offset(inputs);
    for (const int i : cell) {
      offset = probes_.row(i).transpose() - centre;
      const double residual = (values_[i] - level - slope.dot(offset)) / unit_;
      offset.array() *= scale.array();
      moment += residual * offset;
      for (Index j = 0; j < inputs; ++j) gram.col(j) += offset[j] * offset;
    }
    const double ridge = 0.5 * static_cast<double>(inputs) / static_cast<double>(cell.size());
    for (Index j = 0; j < inputs; ++j) gram(j, j) += ridge * gram(j, j) + 1e-24;
    const Vector change = solvePositiveDefinite(gram, moment).value_or(Vector::Zero(inputs));
    return unit_ * change.cwiseProduct(scale);
  }

  Planes refit(const Indices& planeOf) {
    const Partition partition = Partition::byLabel(planeOf);
    std::vector<std::span<const int>> cells;
    for (int cell = 0; cell < partition.size(); ++cell) {
      if (planeOf[partition[cell][0]] != onFloor) cells.push_back(partition[cell]);
    }
    RowMatrix centres = RowMatrix::Zero(std::ssize(cells), probes_.cols());
    Vector levels = Vector::Zero(std::ssize(cells));
    for (Index k = 0; k < std::ssize(cells); ++k) {
      const double share = 1 / static_cast<double>(cells[k].size());
      for (const int i : cells[k]) {
        centres.row(k) += share * probes_.row(i);
        levels[k] += share * values_[i];
      }
    }
    Planes planes = tangentsAt(centres);
    // A plane turns about its cell's centre, or about the origin.
    if (target_.homogeneous) {
      centres.setZero();
      levels.setZero();
    }
    for (Index k = 0; k < planes.size(); ++k) {
      const Vector centre = centres.row(k);
      Vector slope = planes.slopes.row(k);
      // With fewer probes than inputs, a solve would cost much and tell little.
      if (std::ssize(cells[k]) > probes_.cols()) {
        const Vector change = correction(cells[k], centre, slope, levels[k]);
        if (change.allFinite()) slope += change;
      }
      slope = slope.cwiseMax(slopeLimits_.lower).cwiseMin(slopeLimits_.upper);
      planes.slopes.row(k) = slope;
      planes.intercepts[k] = levels[k] - slope.dot(centre);
    }
    if (!target_.homogeneous) lowerToCeiling(planes);
    return planes;
  }

  /// Any upper limit on the range allows the highest value that the target is seen to take.
  void lowerToCeiling(Planes& planes) {
    const Box& domain = target_.model.domain;
    RowMatrix corners(planes.size(), probes_.cols());
    for (Index k = 0; k < planes.size(); ++k) {
      for (Index j = 0; j < corners.cols(); ++j) {
        corners(k, j) = planes.slopes(k, j) > 0 ? domain.upper[j] : domain.lower[j];
      }
    }
    for (const double value : target_.model.predict(corners)) ceiling_ = std::max(ceiling_, value);
    planes.intercepts.array() -= (planes.peaks(domain).array() - ceiling_).max(0);
  }

  const Target& target_;
  const RowMatrix& probes_;
  Matrix columns_;
  Random& random_;
  Vector values_;
  double floor_;
  double ceiling_;
  double unit_;
  Box slopeLimits_;
};

}  // namespace

Planes Target::tangentsAt(const Rows& points) const {
  Planes tangents{gradient(model, points), model.predict(points)};
  for (Index k = 0; k < tangents.size(); ++k) {
    double& intercept = tangents.intercepts[k];
    intercept = homogeneous ? 0 : intercept - tangents.slopes.row(k).dot(points.row(k));
  }
  return tangents;
}

void append(Planes& planes, const Planes& more) {
  const Index count = planes.size() + more.size();
  planes.slopes.conservativeResize(count, more.slopes.cols());
  planes.intercepts.conservativeResize(count);
  planes.slopes.bottomRows(more.size()) = more.slopes;
  planes.intercepts.tail(more.size()) = more.intercepts;
}

Planes fitFacets(const Target& target, const RowMatrix& probes, int count, Random& random) {
  FacetFitter fitter(target, probes, random);
  return count == 1 ? fitter.single() : fitter.several(count);
}

}  // namespace convexreg
