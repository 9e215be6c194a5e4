#include "qp/elimination.hpp"

#include <Eigen/OrderingMethods>
#include <algorithm>
#include <numeric>
#include <utility>

namespace convexreg::qp {
namespace {

/// Wider panels would spend too long on their own columns, and leave the cache.
constexpr int widestPanel = 48;
/// What it costs to scatter one entry of an update, in multiplications. A column joins a panel if
/// the zeros that this stores cost less than the scatters that it saves.
constexpr int scatterCost = 5;

/// For each unknown, those up to it that share a cut with it.
Eigen::SparseMatrix<float> upperPattern(const CutPool& pool) {
  const int size = pool.dimension();
  Indices start(size + 2);
  for (const Cut& cut : pool.cuts) {
    for (const int index : pool.indices(cut)) ++start[index + 2];
  }
  std::partial_sum(start.begin(), start.end(), start.begin());
  Indices cutsOf(pool.entryCount());
  for (int c = 0; c < pool.size(); ++c) {
    for (const int index : pool.indices(pool.cuts[c])) cutsOf[start[index + 1]++] = c;
  }

  Eigen::SparseMatrix<float> pattern(size, size);
  Indices neighbours;
  Indices seenBy(size, -1);
  for (int index = 0; index < size; ++index) {
    for (int at = start[index]; at < start[index + 1]; ++at) {
      for (const int other : pool.indices(pool.cuts[cutsOf[at]])) {
        if (other >= index) break;
        if (std::exchange(seenBy[other], index) != index) neighbours.push_back(other);
      }
    }
    neighbours.push_back(index);
    pattern.outerIndexPtr()[index + 1] = static_cast<int>(neighbours.size());
  }
  pattern.resizeNonZeros(std::ssize(neighbours));
  std::ranges::copy(neighbours, pattern.innerIndexPtr());
  std::fill_n(pattern.valuePtr(), neighbours.size(), 1);
  return pattern;
}

}  // namespace

Indices minimumDegreePlaces(const CutPool& pool) {
  const Eigen::SparseMatrix<float> pattern = upperPattern(pool);
  Eigen::PermutationMatrix<Eigen::Dynamic> order;
  Eigen::AMDOrdering<int>()(pattern.selfadjointView<Eigen::Upper>(), order);
  Indices placeOf(pool.dimension());
  for (int place = 0; place < pool.dimension(); ++place) placeOf[order.indices()[place]] = place;
  return placeOf;
}

Elimination::Elimination(const CutPool& pool, Indices places, double mostWork)
    : placeOf(std::move(places)) {
  // A column's rows are those of the cuts and the supernodes that reach it before any other.
  const int size = pool.dimension();
  Buckets cutsAt(size, pool.size());
  Buckets childrenAt(size, size);
  for (int c = 0; c < pool.size(); ++c) {
    int first = size;
    for (const int index : pool.indices(pool.cuts[c])) first = std::min(first, placeOf[index]);
    cutsAt.put(first, c);
  }

  Supernode open{};
  Indices heldBy(size, -1);
  Indices extra;
  const auto findExtraRows = [&](int column) {
    extra.clear();
    const auto reach = [&](int row) {
      if (std::exchange(heldBy[row], open.firstColumn) != open.firstColumn) extra.push_back(row);
    };
    reach(column);
    for (int c = cutsAt.first(column); c >= 0; c = cutsAt.next(c)) {
      for (const int index : pool.indices(pool.cuts[c])) reach(placeOf[index]);
    }
    for (int s = childrenAt.first(column); s >= 0; s = childrenAt.next(s)) {
      const Supernode& child = supernodes[s];
      for (int r = child.width; r < child.height; ++r) reach(rows[child.firstRow + r]);
    }
  };
  const auto close = [&] {
    std::sort(rows.begin() + open.firstRow, rows.end());
    if (open.height > open.width) {
      childrenAt.put(rows[open.firstRow + open.width], static_cast<int>(supernodes.size()));
    }
    supernodes.push_back(open);
    const double below = open.height - 0.5 * open.width;
    work += 0.5 * below * below * (open.width + scatterCost);
    entries += static_cast<double>(open.height) * open.width;
  };

  for (int column = 0; column < size; ++column) {
    bool joins = column == 0 || (heldBy[column] == open.firstColumn && open.width < widestPanel);
    if (joins) {
      findExtraRows(column);
      const double below = open.height - open.width;
      const double grown = below + static_cast<double>(extra.size());
      joins = open.width * grown * grown <= (open.width + scatterCost) * below * below;
    }
    if (!joins) {
      close();
      if (work > mostWork) {
        work = infinity;
        return;
      }
      open = {.firstColumn = column, .firstRow = static_cast<int>(rows.size())};
      findExtraRows(column);
    }
    rows.insert(rows.end(), extra.begin(), extra.end());
    open.height += static_cast<int>(extra.size());
    ++open.width;
  }
  close();
}

}  // namespace convexreg::qp
