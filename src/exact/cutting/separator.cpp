#include "exact/cutting/separator.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "model/kernel.hpp"

namespace convexreg::exact {
namespace {

/// Planes that turn are scanned again, or they would hold up the last rounds. But while more than
/// this share do, the fit is still rough, and they go on in the next round under a better one.
constexpr double rescannedShare = 0.25;
constexpr int scansPerRound = 20;
constexpr int cutsPerPinnedCell = 4;
/// Among fewer cells than this, in all or per orthant, all are neighbours.
constexpr double fewCells = 100;
constexpr double fewPerOrthant = 4;
/// A neighbourhood, in squared distances of the farthest row that a scan lists as near.
constexpr double neighbourhoodSize = 0.2;
/// And at least this, per squared distance from the origin, or a bend would be mostly rounding.
constexpr double leastNeighbourhood = 1e-8;

}  // namespace

Separator::Separator(const Cells& cells, const Program& program)
    : cells_(cells),
      pointValues_(Vector::Zero(cells.points().rows())),
      constraints_(cells, program.problem.bounds, pointValues_),
      search_(cells, constraints_, program.resolution),
      scanner_(cells, pointValues_),
      scannedSlopes_(RowMatrix::Zero(cells.size(), cells.stride())),
      scannedBends_(Vector::Zero(cells.size())),
      ceilings_(Vector::Constant(cells.size(), infinity)),
      radius_(cells.points().rowwise().norm().maxCoeff()),
      seenBy_(cells.points().rows(), -1) {
  states_.reserve(cells.size());
  for (int k = 0; k < cells.size(); ++k) {
    states_.emplace_back(cells.searched(k)).active.reserve(std::min(cells.searched(k), 8));
  }
}

void Separator::findNeighbours(const Clock& clock) {
  const double few = std::max(fewCells, std::ldexp(fewPerOrthant, cells_.inputs()));
  if (cells_.size() < few || cells_.points().rows() > cells_.size()) return;
  // Against a fit of 0, a level plane that is bent exceeds the nearest points the most.
  scanner_.refresh();
  const std::vector<double> bends(cells_.size(), 1);
  Indices batch;
  for (int next = 0; next < cells_.size() && !clock.expired();) {
    for (batch.clear(); next < cells_.size() && batch.size() < Scanner::batchSize; ++next) {
      batch.push_back(next);
    }
    scanner_.screen(batch, search_.planes(), bends);
    for (int lane = 0; lane < std::ssize(batch); ++lane) {
      const int k = batch[lane];
      const double farthest = -scanner_.listLargest(lane, found_);
      states_[k].neighbourhood =
          std::max(neighbourhoodSize * farthest,
                   leastNeighbourhood * (cells_.squaredNorms()[k] + leastNeighbourhood));
      for (const Excess& near : found_) states_[k].watched.push_back(near.point);
    }
  }
}

bool Separator::isClearOfUnwatched(int k) const {
  const Planes& planes = search_.planes();
  const double turn = (planes.slopes.row(k) - scannedSlopes_.row(k)).norm();
  const double unbending =
      4 * radius_ * radius_ * std::max(0.0, scannedBends_[k] - states_[k].bend);
  return ceilings_[k] + planes.intercepts[k] + fall_ + radius_ * turn + unbending <=
         states_[k].relaxation + search_.allowance(k);
}

bool Separator::watchLargest(int k, int lane) {
  SlopeState& state = states_[k];
  const Planes& planes = search_.planes();
  ceilings_[k] = scanner_.listLargest(lane, found_) - planes.intercepts[k] - fall_;
  scannedSlopes_.row(k) = planes.slopes.row(k);

  // Some points that were watched before stay so, as the plane may well turn back to them.
  const Indices before = std::move(state.watched);
  state.watched.clear();
  const std::size_t most = found_.size() + cells_.inputs();
  state.watched.reserve(most + cells_.inputs() + 1);
  const auto keep = [&](int point) {
    if (point >= 0 && std::exchange(seenBy_[point], k) != k) state.watched.push_back(point);
  };
  double largest = -infinity;
  for (const auto [value, point] : found_) {
    keep(point);
    largest = std::max(largest, value);
  }
  for (const int id : state.active.ids()) keep(id);
  for (const Share& share : state.conflict) keep(share.id);
  for (const int point : before) {
    if (state.watched.size() < most) keep(point);
  }
  for (const int point : state.watched) seenBy_[point] = -1;
  return largest > state.relaxation + search_.allowance(k);
}

Indices Separator::scan(const Indices& cells, const Progress& progress) {
  Indices again;
  for (std::size_t first = 0; first < cells.size(); first += Scanner::batchSize) {
    if (progress.expired()) return cells;
    const auto batch = std::span(cells).subspan(
        first, std::min<std::size_t>(Scanner::batchSize, cells.size() - first));
    for (const int k : batch) scannedBends_[k] = states_[k].bend;
    scanner_.screen(batch, search_.planes(), {scannedBends_.data(), states_.size()});

    for (int lane = 0; lane < std::ssize(batch); ++lane) {
      const int k = batch[lane];
      if (!watchLargest(k, lane)) continue;
      search_.resume(k, states_[k]);
      // A bent plane has a cut for this round already.
      if (states_[k].bend == 0 && !isClearOfUnwatched(k)) again.push_back(k);
    }
  }
  return again;
}

void Separator::examine(PinnedPlanes fit, double least, const Progress& progress) {
  const Vector before = pointValues_;
  search_.setFit(std::move(fit), least, pointValues_);
  fall_ += std::max(0.0, (before - pointValues_).maxCoeff());
  scanner_.refresh();
  unchecked_.clear();
  for (int k = 0; k < cells_.size(); ++k) {
    if (progress.expiredAt(k)) return unchecked_.push_back(k);
    search_.restart(k, states_[k]);
    if (scanning_ && !isClearOfUnwatched(k)) unchecked_.push_back(k);
  }
  for (int wave = 0; wave < scansPerRound && !unchecked_.empty(); ++wave) {
    unchecked_ = scan(unchecked_, progress);
    if (static_cast<double>(unchecked_.size()) > rescannedShare * cells_.size()) break;
  }
}

void Separator::listConflicts(int k, std::vector<Share>& singles) {
  // Without free slopes each violated constraint is a cut. Take the worst of several neighbours.
  singles = states_[k].conflict;
  found_.clear();
  for (const int point : states_[k].watched) {
    const double excess = search_.excess(k, point);
    if (excess > 0.1 * states_[k].depth) found_.push_back({excess, point});
  }
  std::ranges::sort(found_, [](const Excess& a, const Excess& b) {
    return a.value > b.value || (a.value == b.value && a.point < b.point);
  });
  const Indices& cellOf = cells_.cellOfPoint();
  for (const Excess& excess : found_) {
    if (std::ssize(singles) >= cutsPerPinnedCell) break;
    const auto sameCell = [&](const Share& other) {
      return other.id >= 0 && cellOf[other.id] == cellOf[excess.point];
    };
    if (std::ranges::none_of(singles, sameCell)) singles.push_back({excess.point, 1});
  }
}

void Separator::listTurns(int k, std::vector<Share>& shares) const {
  const auto& active = states_[k].active;
  const double total = std::accumulate(active.duals().begin(), active.duals().end(), 0.0);
  shares.clear();
  for (int j = 0; j < active.size() && total > 0; ++j)
    shares.push_back({active.ids()[j], active.duals()[j] / total});
}

CutDepths Separator::addCuts(CutBook& book, double least, std::vector<TracedConstraint>* added) {
  CutDepths depths;
  const auto add = [&](int k, std::span<const Share> shares) {
    const double violation = book.add(k, shares, search_.planes().slopes.row(k).norm(), least);
    depths.worst = std::max(depths.worst, violation);
    if (violation <= least) return false;
    depths.mean += violation / cells_.size();
    if (added) added->push_back({k, constraints_.rowsOf(k, shares)});
    return true;
  };
  std::vector<Share> shares;
  const auto addEach = [&](int k) {
    bool any = false;
    for (const Share& share : shares) any = add(k, std::array{Share{share.id, 1}}) || any;
    return any;
  };
  for (int k = 0; k < cells_.size(); ++k) {
    const SlopeState& state = states_[k];
    if (state.depth > least && cells_.searched(k) > 0) {
      add(k, state.conflict);
    } else if (state.depth > least) {
      listConflicts(k, shares);
      addEach(k);
    } else if (cells_[k].softSlope) {
      // Constraints that nearly conflict can force a long turn, though each is barely violated.
      listTurns(k, shares);
      if (!addEach(k) && shares.size() > 1) add(k, shares);
    }
  }
  return depths;
}

void Separator::watch(int k, int point) {
  SlopeState& state = states_[k];
  state.watched.push_back(point);
  if (constraints_.aggregates.empty() || std::erase(constraints_.aggregates[k], point) == 0) return;
  // The aggregate has changed, so the factor may no longer describe it.
  state.active = SlopeState(cells_.searched(k)).active;
}

std::vector<Violation> Separator::mostViolatedPoints() const {
  const Planes& planes = search_.planes();
  const Highest top =
      highest({.slopes = cells_.points(), .intercepts = -pointValues_}, planes.slopes);
  std::vector<Violation> violations(cells_.size(), {Constraints::none, 0});
  for (int k = 0; k < cells_.size(); ++k) {
    const double excess = top.value[k] + planes.intercepts[k];
    if (excess > search_.allowance(k) && cells_.cellOfPoint()[top.plane[k]] != k) {
      violations[k] = {top.plane[k], excess};
    }
  }
  return violations;
}

}  // namespace convexreg::exact
