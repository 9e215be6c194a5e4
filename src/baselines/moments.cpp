#include "baselines/moments.hpp"

#include <algorithm>

#include "base/simd.hpp"
#include "baselines/box_quadratic.hpp"

namespace convexreg {
namespace {

using Lanes = Moments::Lanes;
constexpr int block = Moments::batch;

/// The ridge on a slope: above the rounding of its own sum, and never 0. A cell whose rows leave
/// the slope open so gets a short one.
constexpr double relativeRidge = 1e-10;
constexpr double leastRidge = 1e-11;

Index triangle(Index row) { return row * (row + 1) / 2; }

/// Adds z·zᵀ for each row z to the blocks of `sums` that meet the lower triangle.
EIGEN_DONT_INLINE void addProducts(const double* rows, Index count, Index width, double* sums) {
  for (Index a = 0; a < width; a += block) {
    for (Index b = 0; b <= a; b += block) {
      std::array<simd::Pair, block> left{};
      std::array<simd::Pair, block> right{};
      for (const double* z = rows; z != rows + count * width; z += width) {
        const simd::Pair first = simd::load(z + b);
        const simd::Pair second = simd::load(z + b + 2);
        for (int r = 0; r < block; ++r) {
          left[r] += z[a + r] * first;
          right[r] += z[a + r] * second;
        }
      }
      for (int r = 0; r < block; ++r) {
        double* sum = sums + (a + r) * width + b;
        simd::store(sum, simd::load(sum) + left[r]);
        simd::store(sum + 2, simd::load(sum + 2) + right[r]);
      }
    }
  }
}

/// Factors packed matrices as L·D·Lᵀ, in place, with 1/D on the diagonal. The last row is the
/// right side, which so becomes D⁻¹·L⁻¹·b, and then the solution.
EIGEN_DONT_INLINE void solvePacked(Lanes* packed, Index unknowns, Lanes* scaled) {
  for (Index a = 0; a <= unknowns; ++a) {
    Lanes* row = packed + triangle(a);
    Lanes pivot = row[a];
    const Lanes ridge = relativeRidge * pivot + leastRidge;
    for (Index b = 0; b < a; ++b) {
      const Lanes* above = packed + triangle(b);
      Lanes entry = row[b];
      for (Index c = 0; c < b; ++c) entry -= scaled[c] * above[c];
      scaled[b] = entry;
      row[b] = entry * above[b];
      pivot -= entry * row[b];
    }
    row[a] = a == 0 ? pivot.inverse().eval() : (pivot.max(0.0) + ridge).inverse();
  }
  Lanes* solution = packed + triangle(unknowns);
  for (Index a = unknowns - 1; a > 0; --a) {
    const Lanes* row = packed + triangle(a);
    const Lanes known = solution[a];
    for (Index b = 0; b < a; ++b) solution[b] -= known * row[b];
  }
}

}  // namespace

Moments::Moments(const Problem& problem)
    : problem_(problem),
      inputs_(problem.inputs()),
      width_((inputs_ + 2 + block - 1) / block * block),

      rootWeights_(problem.weights.cwiseSqrt()),
      gathered_(RowMatrix::Zero(run, width_)),
      systems_(triangle(inputs_ + 2), Lanes::Ones()),
      scratch_(inputs_ + 1) {}

int Moments::originOf(std::span<const int> rows) const {
  int heaviest = rows.front();
  double most = rootWeights_[heaviest];
  for (const int row : rows) {
    if (rootWeights_[row] > most) most = rootWeights_[heaviest = row];
  }
  return heaviest;
}

void Moments::add(std::span<const int> rows, int origin, double* sums) {
  const Index width = width_;
  const Index inputs = inputs_;
  const double* x = problem_.x.data();
  const double* y = problem_.y.data();
  const double* from = x + origin * inputs;
  while (!rows.empty()) {
    const Index count = std::min<Index>(std::ssize(rows), gathered_.rows());
    double* z = gathered_.data();
    for (const int i : rows.first(count)) {
      const double* row = x + i * inputs;
      const double scale = rootWeights_[i];
      z[0] = scale;
      Index j = 0;
      for (; j + 1 < inputs; j += 2) {
        simd::store(z + 1 + j, scale * (simd::load(row + j) - simd::load(from + j)));
      }
      if (j < inputs) z[1 + j] = scale * (row[j] - from[j]);
      z[1 + inputs] = scale * (y[i] - y[origin]);
      z += width;
    }
    addProducts(gathered_.data(), count, width, sums);
    rows = rows.subspan(count);
  }
}

void Moments::request(const double* sums, int origin, Planes& planes, Index plane) {
  // Means, in place of sums, make the ridge the same for light and heavy cells.
  const double scale = 1 / std::max(sums[0], std::numeric_limits<double>::min());
  const Index lane = std::ssize(waiting_);
  Lanes* entry = systems_.data();
  for (Index a = 0; a < inputs_ + 2; ++a) {
    for (Index b = 0; b <= a; ++b, ++entry) (*entry)[lane] = scale * sums[a * width_ + b];
  }
  systems_[0][lane] = 1;
  waiting_.push_back({origin, &planes, plane});
  if (waiting_.size() == batch) solve();
}

void Moments::solve() {
  if (waiting_.empty()) return;
  solvePacked(systems_.data(), inputs_ + 1, scratch_.data());
  const Index solution = triangle(inputs_ + 1);
  for (int lane = 0; lane < std::ssize(waiting_); ++lane) {
    const auto [origin, planes, plane] = waiting_[lane];
    double intercept = problem_.y[origin] + systems_[solution][lane];
    for (Index j = 0; j < inputs_; ++j) {
      const double slope = systems_[solution + 1 + j][lane];
      planes->slopes(plane, j) = slope;
      intercept -= slope * problem_.x(origin, j);
    }
    planes->intercepts[plane] = intercept;
  }
  waiting_.clear();
}

void Moments::solveWithin(const Box& limits, const double* sums, int origin, Planes& planes,
                          Index plane) const {
  const auto mean = [&](Index a, Index b) { return sums[a * width_ + b] / sums[0]; };
  const auto covariance = [&](Index a, Index b) { return mean(a, b) - mean(a, 0) * mean(b, 0); };
  const Index y = inputs_ + 1;
  Matrix gram(inputs_, inputs_);
  Vector moment(inputs_);
  for (Index a = 0; a < inputs_; ++a) {
    for (Index b = 0; b <= a; ++b) gram(a, b) = gram(b, a) = covariance(a + 1, b + 1);
    gram(a, a) += relativeRidge * mean(a + 1, a + 1) + leastRidge;
    moment[a] = covariance(y, a + 1);
  }
  const Vector slopes = minimiseInBox(gram, moment, limits, planes.slopes.row(plane));
  planes.slopes.row(plane) = slopes;
  planes.intercepts[plane] = problem_.y[origin] + mean(y, 0);
  for (Index j = 0; j < inputs_; ++j) {
    planes.intercepts[plane] -= slopes[j] * (problem_.x(origin, j) + mean(j + 1, 0));
  }
}

}  // namespace convexreg
