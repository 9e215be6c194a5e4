#include "qp/normal_equations.hpp"

#include <algorithm>
#include <numeric>

#include "base/simd.hpp"

namespace convexreg::qp {
namespace {

/// Products are summed in square tiles of this size, which fill the vector registers.
constexpr int tile = 4;
/// Panels with fewer entries are done too soon to be worth a look at the clock.
constexpr int longPanel = 4096;

/// With B the first `depth` columns of `source`, subtracts (B·Bᵀ)(i, j) from the entry of `target`
/// at (positions[i], positions[j]), for j < columns and j ≤ i < rows. Whole tiles are computed, so
/// some entries above the diagonal, and at `tile` more positions, are spoilt.
EIGEN_DONT_INLINE void subtractProducts(const double* source, Index stride, int depth, int rows,
                                        int columns, const int* positions, double* target,
                                        Index targetStride) {
  for (int i = 0; i < rows; i += tile) {
    const std::array at{positions[i], positions[i + 1], positions[i + 2], positions[i + 3]};
    for (int j = 0; j < columns && j <= i; j += tile) {
      std::array<simd::Pair, tile> upper{};
      std::array<simd::Pair, tile> lower{};
      const double* left = source + i;
      const double* right = source + j;
#pragma GCC unroll 1
      for (int k = 0; k < depth; ++k, left += stride, right += stride) {
        const simd::Pair top = simd::load(left);
        const simd::Pair bottom = simd::load(left + 2);
        for (int t = 0; t < tile; ++t) {
          upper[t] += right[t] * top;
          lower[t] += right[t] * bottom;
        }
      }
#pragma GCC unroll 4
      for (int t = 0; t < tile; ++t) {
        if (j + t >= columns) break;
        double* column = target + positions[j + t] * targetStride;
        column[at[0]] -= upper[t][0];
        column[at[1]] -= upper[t][1];
        column[at[2]] -= lower[t][0];
        column[at[3]] -= lower[t][1];
      }
    }
  }
}

}  // namespace

NormalEquations::NormalEquations(const CutPool& pool, Elimination pattern)
    : pool_(pool),
      pattern_(std::move(pattern)),
      positionOf_(pool.dimension()),
      positions_(pool.dimension() + tile) {
  for (int s = 0; s < std::ssize(pattern_.supernodes); ++s) {
    const Supernode& node = pattern_.supernodes[s];
    supernodeOf_.insert(supernodeOf_.end(), node.width, s);
    panelStart_.push_back(panelStart_.back() + (node.height + 1) * node.width);
  }
  values_.resize(panelStart_.back() + tile);
  locateProducts();
}

void NormalEquations::locateProducts() {
  // The product of a cut's entries a ≥ b has its slot at a·(a + 1)/2 + b after the cut's first.
  Indices firstSlots{0};
  Indices cutOf(pool_.entryCount());
  Buckets entriesAt(static_cast<int>(pattern_.supernodes.size()), pool_.entryCount());
  for (int c = 0; c < pool_.size(); ++c) {
    const Cut& cut = pool_.cuts[c];
    const int length = cut.end - cut.begin;
    firstSlots.push_back(firstSlots.back() + length * (length + 1) / 2);
    for (int entry = cut.begin; const int index : pool_.indices(cut)) {
      cutOf[entry] = c;
      entriesAt.put(supernodeOf_[pattern_.placeOf[index]], entry++);
    }
  }
  // A product lies in the earlier of its two columns. From the later, it goes to a spare slot.
  const int spare = firstSlots.back();
  slots_.resize(spare + 1);
  for (int s = 0; s < std::ssize(pattern_.supernodes); ++s) {
    const Supernode& node = pattern_.supernodes[s];
    markPositions(node);
    for (int entry = entriesAt.first(s); entry >= 0; entry = entriesAt.next(entry)) {
      const Cut& cut = pool_.cuts[cutOf[entry]];
      const auto indices = pool_.indices(cut);
      const int a = entry - cut.begin;
      const int column = pattern_.placeOf[indices[a]];
      const int start = panelStart_[s] + (column - node.firstColumn) * (node.height + 1);
      for (int b = 0; b < std::ssize(indices); ++b) {
        const int row = pattern_.placeOf[indices[b]];
        const int later = std::max(a, b);
        const int slot = firstSlots[cutOf[entry]] + later * (later + 1) / 2 + std::min(a, b);
        slots_[row >= column ? slot : spare] = start + positionOf_[row];
      }
    }
  }
}

void NormalEquations::markPositions(const Supernode& node) {
  for (int r = 0; r < node.height; ++r) positionOf_[pattern_.rows[node.firstRow + r]] = r;
}

int NormalEquations::update(int s, int earlier, int from) {
  const Supernode& node = pattern_.supernodes[s];
  const Supernode& source = pattern_.supernodes[earlier];
  const int* rows = &pattern_.rows[source.firstRow + from];
  const int count = source.height - from;
  int* positions = positions_.data();
  int columns = 0;
  for (int r = 0; r < count; ++r) {
    positions[r] = positionOf_[rows[r]];
    columns += positions[r] < node.width ? 1 : 0;
  }
  for (int t = 0; t < tile; ++t) positions[count + t] = node.height;
  subtractProducts(panel(earlier) + from, source.height + 1, source.width, count, columns,
                   positions, panel(s), node.height + 1);
  return from + columns;
}

EIGEN_DONT_INLINE void NormalEquations::factorisePanel(int s) {
  const Supernode& node = pattern_.supernodes[s];
  const Index stride = node.height + 1;
  double* values = panel(s);
  if (node.width > tile) {
    std::iota(positions_.begin(), positions_.begin() + node.height, 0);
    std::fill_n(positions_.begin() + node.height, tile, node.height);
  }
  for (int j = 0; j < node.width; ++j) {
    const int done = j - j % tile;
    if (j > 0 && j == done) {
      subtractProducts(values + j, stride, j, node.height - j, std::min(tile, node.width - j),
                       &positions_[j], values, stride);
    }
    double* column = values + j * stride + j;
    const int length = node.height - j;
    for (int k = done; k < j; ++k) {
      const double* before = values + k * stride + j;
      simd::addScaled(column, -before[0], before, simd::padded(length));
    }
    // The matrix exceeds the identity, so a smaller pivot is rounding.
    const double inverse = 1 / std::sqrt(std::max(1.0, 1 + column[0]));
    for (int r = 0; r < length; r += 2) simd::store(column + r, inverse * simd::load(column + r));
    column[0] = inverse;
    column[length] = 0;
  }
}

bool NormalEquations::factorise(const Vector& weights, const Clock& clock) {
  std::ranges::fill(values_, 0);
  const int* slot = slots_.data();
  double* values = values_.data();
  for (int c = 0; c < pool_.size(); ++c) {
    const Cut& cut = pool_.cuts[c];
    const int length = cut.end - cut.begin;
    const double* normal = pool_.values(cut);
    for (int a = 0; a < length; ++a) {
      const double scaled = weights[c] * normal[a];
      for (int b = 0; b <= a; ++b) values[*slot++] += scaled * normal[b];
    }
  }

  // Each finished panel waits at the next one that its rows reach.
  const auto count = static_cast<int>(pattern_.supernodes.size());
  Buckets waiting(count, count);
  Indices nextRow(count);
  const auto wait = [&](int s, int row) {
    const Supernode& node = pattern_.supernodes[s];
    nextRow[s] = row;
    if (row < node.height) waiting.put(supernodeOf_[pattern_.rows[node.firstRow + row]], s);
  };
  for (int s = 0; s < count; ++s) {
    const Supernode& node = pattern_.supernodes[s];
    if (node.height * node.width > longPanel && clock.expired()) return false;
    markPositions(node);
    for (int earlier = waiting.first(s); earlier >= 0;) {
      const int next = waiting.next(earlier);
      wait(earlier, update(s, earlier, nextRow[earlier]));
      earlier = next;
    }
    factorisePanel(s);
    wait(s, node.width);
  }
  return true;
}

EIGEN_DONT_INLINE void NormalEquations::solve(Vector& values) const {
  Vector ordered(values.size());
  for (int i = 0; i < values.size(); ++i) ordered[pattern_.placeOf[i]] = values[i];
  Vector gathered(values.size() + 1);
  double* local = gathered.data();
  const auto gather = [&](const Supernode& node) {
    const int* rows = &pattern_.rows[node.firstRow];
    for (int r = 0; r < node.height; ++r) local[r] = ordered[rows[r]];
    local[node.height] = 0;
    return rows;
  };
  const auto count = static_cast<int>(pattern_.supernodes.size());
  for (int s = 0; s < count; ++s) {
    const Supernode& node = pattern_.supernodes[s];
    const int* rows = gather(node);
    const double* diagonal = &values_[panelStart_[s]];
    for (int j = 0; j < node.width; ++j, diagonal += node.height + 2) {
      local[j] *= *diagonal;
      simd::addScaled(local + j + 1, -local[j], diagonal + 1, simd::padded(node.height - j - 1));
    }
    for (int r = 0; r < node.height; ++r) ordered[rows[r]] = local[r];
  }
  for (int s = count - 1; s >= 0; --s) {
    const Supernode& node = pattern_.supernodes[s];
    gather(node);
    for (int j = node.width - 1; j >= 0; --j) {
      const double* diagonal = &values_[panelStart_[s] + j * (node.height + 2)];
      local[j] -= simd::dot(diagonal + 1, local + j + 1, simd::padded(node.height - j - 1));
      ordered[node.firstColumn + j] = local[j] *= *diagonal;
    }
  }
  for (int i = 0; i < values.size(); ++i) values[i] = ordered[pattern_.placeOf[i]];
}

}  // namespace convexreg::qp
