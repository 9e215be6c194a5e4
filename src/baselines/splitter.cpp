#include "baselines/splitter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/order.hpp"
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
  Scores(const Planes& planes, const Planes& sides, const std::vector<Cut>& cuts)
      : planes_(planes),
        sides_(sides),
        cuts_(cuts),
        values_(planes.size()),
        changes_(Vector::Zero(std::ssize(cuts))) {}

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
    Lanes others = top;
    for (Index c = 0; c < changes_.size(); ++c) {
      const int cell = cuts_[c].cell;
      if (c == 0 || cell != cuts_[c - 1].cell)
        others = (values_[cell] == top).select(runnerUp, top);
      Lanes after = others;
      tile.forEachPlane(sides_.slopes.data() + 2 * c * inputs_, sides_.intercepts.data() + 2 * c, 0,
                        2, [&](Index, const Lanes& values) { after = after.max(values); });
      changes_[c] += (weights * ((y - after).square() - before)).sum();
    }
  }

  const Vector& changes() const { return changes_; }

 private:
  RoughPlanes planes_;
  RoughPlanes sides_;
  Index inputs_ = planes_.slopes.size() / planes_.intercepts.size();
  const std::vector<Cut>& cuts_;
  std::vector<Lanes> values_;
  Vector changes_;
};

void addRows(const Problem& problem, Scores& scores, const Progress& progress) {
  constexpr Index rowsPerClockReading = 4096;
  Points tile(problem.inputs());
  Lanes y;
  Lanes weights;
  for (Index first = 0; first < problem.rows(); first += Points::width) {
    if (first % rowsPerClockReading == 0 && progress.expired()) return;
    const int count = tile.load(problem.x, first);
    for (int lane = 0; lane < Points::width; ++lane) {
      y[lane] = lane < count ? static_cast<float>(problem.y[first + lane]) : 0;
      weights[lane] = lane < count ? static_cast<float>(problem.weights[first + lane]) : 0;
    }
    scores.add(tile, y, weights);
  }
}

/// The first of the values that are least to within rounding. Empty if none is finite.
std::optional<Index> firstLeast(const Vector& values) {
  double least = infinity;
  for (const double value : values) least = std::min(least, value);
  if (!std::isfinite(least)) return std::nullopt;
  constexpr double relativeRounding = 1e-5;
  constexpr double absoluteRounding = 1e-9;
  const double enough = least + relativeRounding * std::abs(least) + absoluteRounding;
  return std::find_if(values.begin(), values.end(), [&](double value) { return value <= enough; }) -
         values.begin();
}

}  // namespace

Splitter::Splitter(CellFitter& fitter, Rule rule) : fitter_(fitter), rule_(rule) {}

bool Splitter::sortCells(const Partition& cells, const Progress& progress) {
  cellStart_.assign(1, 0);
  for (int k = 0; k < cells.size(); ++k) {
    cellStart_.push_back(cellStart_.back() + static_cast<int>(cells[k].size()));
  }
  for (std::size_t j = 0; j < order_.size(); ++j) {
    if (progress.expired()) return false;
    Indices next = cellStart_;
    for (const int row : order_[j]) byCell_[j][next[cells.groupOf()[row]]++] = row;
  }
  return true;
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
  if (count < 2 * rule_.leastRows) return;
  const auto valueOf = [&](int row) { return fitter_.problem().x(row, input); };
  const auto rowsUpTo = [&](double knot) {
    return static_cast<int>(std::ranges::upper_bound(rows, knot, {}, valueOf) - rows.begin());
  };
  int last = 0;
  const auto add = [&](int below) {
    if (below == last || below < rule_.leastRows || count - below < rule_.leastRows) return;
    cuts.push_back({cell, input, below});
    last = below;
  };
  const double low = valueOf(rows.front());
  const double width = valueOf(rows.back()) - low;
  for (int knot = 1; knot <= rule_.knots; ++knot) {
    add(rowsUpTo(low + width * (knot / (rule_.knots + 1.0) + onKnot)));
  }
  if (last > 0) return;
  // Rows that tie with the median stay together, on the side that leaves the halves more equal.
  const double median = valueOf(rows[(count - 1) / 2]);
  const int with = rowsUpTo(median + onKnot * width);
  const int without = rowsUpTo(median - onKnot * width);
  add(count - with >= without ? with : without);
}

std::vector<Cut> Splitter::findCuts(const Partition& cells) const {
  Vector lastChange = Vector::Zero(cells.size());
  for (int k = 0; k < cells.size(); ++k) {
    for (const int row : cells[k]) lastChange[k] += lastChange_[row];
    lastChange[k] /= static_cast<double>(cells[k].size());
  }
  std::vector<Cut> cuts;
  for (int tried = 0; tried < rule_.shortlist;) {
    const std::optional<Index> cell = firstLeast(lastChange);
    if (!cell) break;
    lastChange[*cell] = infinity;
    const std::size_t before = cuts.size();
    for (int j = 0; j < std::ssize(order_); ++j) addCuts(static_cast<int>(*cell), j, cuts);
    if (cuts.size() > before) ++tried;
  }
  return cuts;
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
  int origin = 0;
  for (Index c = 0; c < std::ssize(cuts); ++c) {
    const Cut& cut = cuts[c];
    if (cut.cell != last.cell) {
      origin = moments.originOf(cells[cut.cell]);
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
  // Sorted here, and not at the start, so that a time limit can interrupt it.
  for (Index j = std::ssize(order_); j < fitter_.problem().inputs(); ++j) {
    if (progress.expired()) return std::nullopt;
    const Vector column = fitter_.problem().x.col(j);
    byCell_.push_back(
        order_.emplace_back(ascendingOrder({column.data(), column.data() + column.size()})));
  }
  if (!sortCells(fit.cells, progress)) return std::nullopt;
  if (lastChange_.size() == 0) lastChange_.setZero(fitter_.problem().rows());
  const std::vector<Cut> cuts = findCuts(fit.cells);
  if (cuts.empty()) return std::nullopt;
  const std::optional<Planes> sides = fitSides(fit.cells, cuts, progress);
  if (!sides) return std::nullopt;
  Scores scores(fit.planes, *sides, cuts);
  addRows(fitter_.problem(), scores, progress);
  const std::optional<Index> best = firstLeast(scores.changes());
  if (!best || progress.expired()) return std::nullopt;

  double least = infinity;
  for (Index c = 0; c < std::ssize(cuts); ++c) {
    least = std::min(least, scores.changes()[c]);
    if (c + 1 < std::ssize(cuts) && cuts[c + 1].cell == cuts[c].cell) continue;
    for (const int row : fit.cells[cuts[c].cell]) lastChange_[row] = least;
    least = infinity;
  }

  const Cut& cut = cuts[*best];
  Indices labels = fit.cells.groupOf();
  for (const int row : sorted(cut.cell, cut.input).first(cut.rows)) labels[row] = fit.cells.size();
  return Partition::byLabel(labels);
}

void checkSplitWork(const Problem& problem, std::string_view method, double mostWork) {
  const auto inputs = static_cast<double>(problem.inputs());
  if (static_cast<double>(problem.rows()) * inputs * inputs <= mostWork && inputs <= mostCellInputs)
    return;
  fail(
      ErrorCode::TooLarge,
      {"method '", method, "' takes at most ", mostCellInputs, " inputs, and rows × inputs² up to ",
       mostWork, ", but x has ", problem.rows(), " rows of ", inputs,
       " inputs. Use method 'lspa' with a few planes, or choose inputs with fitAdditive first."});
}

}  // namespace convexreg
