#pragma once

#include "base/simd.hpp"

namespace convexreg {

/// The evaluation kernel: a few points side by side, so that their values on a plane stay in
/// vector registers while the planes stream past. All evaluation of planes is built on it.
template <class Scalar>
class Tile {
 public:
  static constexpr int width = 64 / sizeof(Scalar);
  using Lanes = Eigen::Array<Scalar, width, 1>;

  explicit Tile(Index inputs) : coordinates_(width, inputs) {}

  /// Takes the points from `first` on, and returns how many there are. The last fills spare lanes.
  int load(const Rows& points, Index first) {
    const int count = static_cast<int>(std::min<Index>(width, points.rows() - first));
    for (int lane = 0; lane < width; ++lane) {
      const double* point =
          points.data() + (first + std::min(lane, count - 1)) * points.outerStride();
      for (Index j = 0; j < points.cols(); ++j)
        coordinates_(lane, j) = static_cast<Scalar>(point[j]);
    }
    return count;
  }

  /// Calls visit(k, values) for the planes from `begin` to `end`, whose slopes are row-major.
  template <class Visit>
  EIGEN_ALWAYS_INLINE void forEachPlane(const Scalar* slopes, const Scalar* intercepts, Index begin,
                                        Index end, Visit visit) const {
    stream(slopes, intercepts, begin, end,
           [&](Index k, const Registers& values) { visit(k, values.lanes()); });
  }

  EIGEN_ALWAYS_INLINE Lanes maximum(const Scalar* slopes, const Scalar* intercepts, Index begin,
                                    Index end) const {
    Registers top(-std::numeric_limits<Scalar>::infinity());
    stream(slopes, intercepts, begin, end,
           [&](Index, const Registers& values) { top.raiseTo(values); });
    return top.lanes();
  }

  /// Joins the values of one or more planes in turn, by a function of two registers.
  template <class Join>
  EIGEN_ALWAYS_INLINE Lanes reduce(const Scalar* slopes, const Scalar* intercepts, Index count,
                                   const Join& join) const {
    Registers joined(Scalar{0});
    stream(slopes, intercepts, 0, count,
           [&](Index k, const Registers& values) __attribute__((always_inline)) {
             if (k == 0) {
               joined = values;
               return;
             }
             joined.a = join(joined.a, values.a);
             joined.b = join(joined.b, values.b);
             joined.c = join(joined.c, values.c);
             joined.d = join(joined.d, values.d);
           });
    return joined.lanes();
  }

  /// The maximum, and the first plane that attains it.
  EIGEN_ALWAYS_INLINE void highest(const Scalar* slopes, const Scalar* intercepts, Index count,
                                   Lanes& value, Lanes& plane) const {
    Registers top(-std::numeric_limits<Scalar>::infinity());
    Registers which(Scalar{0});
    stream(slopes, intercepts, 0, count, [&](Index k, const Registers& values) {
      which.setWhereAbove(values, top, static_cast<Scalar>(k));
      top.raiseTo(values);
    });
    value = top.lanes();
    plane = which.lanes();
  }

  /// The same, and the highest value of any other plane.
  EIGEN_ALWAYS_INLINE void highestTwo(const Scalar* slopes, const Scalar* intercepts, Index count,
                                      Lanes& value, Lanes& plane, Lanes& runnerUp) const {
    Registers top(-std::numeric_limits<Scalar>::infinity());
    Registers second = top;
    Registers which(Scalar{0});
    stream(slopes, intercepts, 0, count, [&](Index k, const Registers& values) {
      which.setWhereAbove(values, top, static_cast<Scalar>(k));
      second.raiseToLower(values, top);
      top.raiseTo(values);
    });
    value = top.lanes();
    plane = which.lanes();
    runnerUp = second.lanes();
  }

  /// Lists the first plane, and those that come within `margin` of the highest before them at some
  /// point. Returns how many there are.
  EIGEN_ALWAYS_INLINE Index listRecords(const Scalar* slopes, const Scalar* intercepts, Index count,
                                        Scalar margin, int* listed) const {
    Registers top(-std::numeric_limits<Scalar>::infinity());
    Index found = 0;
    stream(slopes, intercepts, 0, count, [&](Index k, const Registers& values) {
      const auto lead = simd::max(simd::max(values.a - top.a, values.b - top.b),
                                  simd::max(values.c - top.c, values.d - top.d));
      top.raiseTo(values);
      listed[found] = static_cast<int>(k);
      found += simd::max(lead[0], lead[1]) < -margin ? 0 : 1;
    });
    return found;
  }

 private:
  /// Lanes spelled out: Eigen would loop over so long an array, and keep it in memory.
  struct Registers {
    static constexpr int step = width / 4;

    explicit Registers(Scalar value) : a(value - simd::Register<Scalar>{}), b(a), c(a), d(a) {}
    explicit Registers(const Scalar* from)
        : a(simd::load(from)),
          b(simd::load(from + step)),
          c(simd::load(from + 2 * step)),
          d(simd::load(from + 3 * step)) {}

    void addScaled(Scalar factor, const Registers& other) {
      a += factor * other.a;
      b += factor * other.b;
      c += factor * other.c;
      d += factor * other.d;
    }
    void raiseTo(const Registers& other) {
      a = simd::max(a, other.a);
      b = simd::max(b, other.b);
      c = simd::max(c, other.c);
      d = simd::max(d, other.d);
    }
    void raiseToLower(const Registers& one, const Registers& other) {
      a = simd::max(a, simd::min(one.a, other.a));
      b = simd::max(b, simd::min(one.b, other.b));
      c = simd::max(c, simd::min(one.c, other.c));
      d = simd::max(d, simd::min(one.d, other.d));
    }
    void setWhereAbove(const Registers& values, const Registers& bar, Scalar to) {
      const auto all = to - simd::Register<Scalar>{};
      a = values.a > bar.a ? all : a;
      b = values.b > bar.b ? all : b;
      c = values.c > bar.c ? all : c;
      d = values.d > bar.d ? all : d;
    }
    Lanes lanes() const {
      Lanes all;
      simd::store(all.data(), *this);
      return all;
    }

    simd::Register<Scalar> a, b, c, d;
  };

  template <class Visit>
  EIGEN_ALWAYS_INLINE void stream(const Scalar* slopes, const Scalar* intercepts, Index begin,
                                  Index end, Visit visit) const {
    const Index inputs = coordinates_.cols();
    const Scalar* firstInput = coordinates_.data();
    const Scalar* endOfInputs = firstInput + inputs * width;
    // Two planes share each load of a coordinate. An odd one out is paired with itself.
    for (Index k = begin; k < end; k += 2) {
      const Index next = std::min(k + 1, end - 1);
      const Scalar* firstSlope = slopes + k * inputs;
      const Scalar* secondSlope = slopes + next * inputs;
      Registers first(intercepts[k]);
      Registers second(intercepts[next]);
      // Unrolled, V8 would load everything first, and run out of registers.
#pragma GCC unroll 1
      for (const Scalar* input = firstInput; input != endOfInputs; input += width) {
        const Registers coordinate(input);
        first.addScaled(*firstSlope++, coordinate);
        second.addScaled(*secondSlope++, coordinate);
      }
      visit(k, first);
      if (next != k) visit(next, second);
    }
  }

  Eigen::Array<Scalar, width, Eigen::Dynamic> coordinates_;
};

}  // namespace convexreg
