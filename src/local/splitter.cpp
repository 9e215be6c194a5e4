#include "local/splitter.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "model/tile.hpp"

namespace convexreg {
namespace {

// Single precision is enough to rank the cuts, and twice as fast. The best is then fitted afresh.
using Points = Tile<float>;
using Lanes = Points::Lanes;

struct RoughPlanes {
  explicit RoughPlanes(const Planes& planes)
      : slopes(planes.slopes.reshaped<Eigen::RowMajor>().cast<float>()),
        intercepts(planes.intercepts.cast<float>()) {}
  Eigen::VectorXf slopes;
  Eigen::VectorXf intercepts;
};

/// Sums, for each cut, how the error changes when its two planes replace the cell's own.
class Scores {
 public:
  /// The cuts of cell k are those from `firstCut[k]` up to `firstCut[k + 1]`.
  Scores(const Planes& planes, const Planes& sides, const Indices& firstCut)
      : planes_(planes),
        sides_(sides),
        firstCut_(firstCut),
        values_(planes.size()),
        change_(Vector::Zero(firstCut.back())) {}

  EIGEN_DONT_INLINE void add(const Points& tile, const Lanes& y, const Lanes& weights) {
    Lanes top = Lanes::Constant(-std::numeric_limits<float>::infinity());
    Lanes runnerUp = top;
    tile.forEachPlane(planes_.slopes.data(), planes_.intercepts.data(), 0, std::ssize(values_),
                      [&](Index k, const Lanes& values) {
                        values_[k] = values;
                        runnerUp = runnerUp.max(top.min(values));
                        top = top.max(values);
                      });
    const Lanes before = (y - top).square();
    for (int k = 0; k < std::ssize(values_); ++k) {
      const Lanes others = (values_[k] == top).select(runnerUp, top);
      Lanes after;
      tile.forEachPlane(sides_.slopes.data(), sides_.intercepts.data(), 2 * Index{firstCut_[k]},
                        2 * Index{firstCut_[k + 1]}, [&](Index side, const Lanes& values) {
                          if (side % 2 == 0) {
                            after = others.max(values);
                          } else {
                            change_[side / 2] +=
                                (weights * ((y - after.max(values)).square() - before)).sum();
                          }
                        });
    }
  }

  /// The first of the cuts that are best to within rounding.
  std::optional<Index> best() const {
    double least = infinity;
    for (const double change : change_) least = std::min(least, change);
    for (Index cut = 0; cut < change_.size(); ++cut) {
      if (change_[cut] <= least + 1e-5 * std::abs(least) + 1e-9) return cut;
    }
    return std::nullopt;
  }

 private:
  RoughPlanes planes_;
  RoughPlanes sides_;
  const Indices& firstCut_;
  std::vector<Lanes> values_;
  Vector change_;
};

std::optional<Index> bestCut(const Problem& problem, Scores scores, const Progress& progress) {
  constexpr Index rowsPerClockReading = 4096;
  Points tile(problem.inputs());
  Lanes y;
  Lanes weights;
  for (Index first = 0; first < problem.rows(); first += Points::width) {
    if (first % rowsPerClockReading == 0 && progress.expired()) return std::nullopt;
    const int count = tile.load(problem.x, first);
    for (int lane = 0; lane < Points::width; ++lane) {
      y[lane] = lane < count ? static_cast<float>(problem.y[first + lane]) : 0;
      weights[lane] = lane < count ? static_cast<float>(problem.weights[first + lane]) : 0;
    }
    scores.add(tile, y, weights);
  }
  return scores.best();
}

Indices ascendingOrder(const RowMatrix& x, Index input) {
  std::vector<std::pair<double, int>> keyed(x.rows());
  for (int row = 0; row < x.rows(); ++row) keyed[row] = {x(row, input), row};
  std::sort(keyed.begin(), keyed.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  Indices order(keyed.size());
  std::ranges::transform(keyed, order.begin(), &std::pair<double, int>::second);
  return order;
}

}  // namespace

Splitter::Splitter(CellFitter& fitter, int knots, int leastRows)
    : fitter_(fitter), knots_(knots), leastRows_(leastRows) {
  const Problem& problem = fitter.problem();
  for (Index j = 0; j < problem.inputs(); ++j) order_.push_back(ascendingOrder(problem.x, j));
  byCell_ = order_;
}

void Splitter::sortCells(const Partition& cells) {
  cellStart_.assign(1, 0);
  for (int k = 0; k < cells.size(); ++k) {
    cellStart_.push_back(cellStart_.back() + static_cast<int>(cells[k].size()));
  }
  for (std::size_t j = 0; j < order_.size(); ++j) {
    Indices next = cellStart_;
    for (const int row : order_[j]) byCell_[j][next[cells.groupOf()[row]]++] = row;
  }
}

std::span<const int> Splitter::sorted(int cell, int input) const {
  const int* rows = byCell_[input].data();
  return {rows + cellStart_[cell], rows + cellStart_[cell + 1]};
}

void Splitter::addCuts(int cell, int input, std::vector<Cut>& cuts) const {
  // A row on a knot, as on a grid, must take the same side in any units.
  constexpr double onKnot = 1e-9;
  const std::span<const int> rows = sorted(cell, input);
  const auto count = static_cast<int>(rows.size());
  if (count < 2 * leastRows_) return;
  const auto valueOf = [&](int row) { return fitter_.problem().x(row, input); };
  const auto rowsUpTo = [&](double knot) {
    return static_cast<int>(std::ranges::upper_bound(rows, knot, {}, valueOf) - rows.begin());
  };
  int last = 0;
  const auto add = [&](int below) {
    if (below == last || below < leastRows_ || count - below < leastRows_) return;
    cuts.push_back({cell, input, below});
    last = below;
  };
  const double low = valueOf(rows.front());
  const double width = valueOf(rows.back()) - low;
  for (int knot = 1; knot <= knots_; ++knot) {
    add(rowsUpTo(low + width * (knot / (knots_ + 1.0) + onKnot)));
  }
  if (last > 0) return;
  // Rows that tie with the median stay together, on the side that leaves the halves more equal.
  const double median = valueOf(rows[(count - 1) / 2]);
  const int with = rowsUpTo(median + onKnot * width);
  const int without = rowsUpTo(median - onKnot * width);
  add(count - with >= without ? with : without);
}

std::optional<Planes> Splitter::fitSides(const Partition& cells, const std::vector<Cut>& cuts,
                                         const Progress& progress) {
  Moments& moments = fitter_.moments();
  const Index count = 2 * std::ssize(cuts);
  Planes sides{.slopes = RowMatrix(count, std::ssize(order_)), .intercepts = Vector(count)};
  Vector whole(moments.size());
  Vector below(moments.size());
  Vector above(moments.size());
  Cut last{.cell = -1};
  for (Index c = 0; c < std::ssize(cuts); ++c) {
    const Cut& cut = cuts[c];
    const int origin = cells[cut.cell].front();
    if (cut.cell != last.cell) {
      whole.setZero();
      moments.add(cells[cut.cell], origin, whole.data());
    }
    if (cut.cell != last.cell || cut.input != last.input) {
      if (progress.expired()) break;
      below.setZero();
      last.rows = 0;
    }
    moments.add(sorted(cut.cell, cut.input).first(cut.rows).subspan(last.rows), origin,
                below.data());
    above = whole - below;
    moments.request(below.data(), origin, sides, 2 * c);
    moments.request(above.data(), origin, sides, 2 * c + 1);
    last = cut;
  }
  moments.solve();
  if (progress.expired()) return std::nullopt;
  return sides;
}

std::optional<Partition> Splitter::split(const CellFit& fit, const Progress& progress) {
  sortCells(fit.cells);
  std::vector<Cut> cuts;
  Indices firstCut{0};
  for (int cell = 0; cell < fit.cells.size(); ++cell) {
    for (int input = 0; input < std::ssize(order_); ++input) addCuts(cell, input, cuts);
    firstCut.push_back(static_cast<int>(cuts.size()));
  }
  if (cuts.empty()) return std::nullopt;
  const std::optional<Planes> sides = fitSides(fit.cells, cuts, progress);
  if (!sides) return std::nullopt;
  const auto best = bestCut(fitter_.problem(), Scores(fit.planes, *sides, firstCut), progress);
  if (!best) return std::nullopt;

  const Cut& cut = cuts[*best];
  Indices labels = fit.cells.groupOf();
  for (const int row : sorted(cut.cell, cut.input).first(cut.rows)) labels[row] = fit.cells.size();
  return Partition::byLabel(labels);
}

void checkSplitWork(const Problem& problem, std::string_view method, double mostWork) {
  const auto inputs = static_cast<double>(problem.inputs());
  if (static_cast<double>(problem.rows()) * inputs * inputs <= mostWork && inputs <= 500) return;
  fail(ErrorCode::TooLarge,
       {"method '", method, "' takes at most 500 inputs, and rows × inputs² up to ", mostWork,
        ", but x has ", problem.rows(), " rows of ", inputs,
        " inputs. Use method 'lspa' with a few planes, or choose inputs with fitAdditive first."});
}

}  // namespace convexreg
