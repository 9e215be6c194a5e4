#include "exact/cutting/pruning.hpp"

#include <algorithm>

#include "exact/cutting/scanner.hpp"
#include "model/kernel.hpp"

namespace convexreg::exact {
namespace {

/// The multiplications that a fit can spend on its planes after time is up: some hundredths of a
/// second.
constexpr double quickWork = 1e8;

Planes unpadded(const Cells& cells, Planes planes) {
  planes.slopes = planes.slopes.leftCols(cells.inputs()).eval();
  return planes;
}

bool touchesWholeCell(const Indices& touched, const Cell& cell) {
  const auto first = std::ranges::lower_bound(touched, cell.firstPoint);
  return std::lower_bound(first, touched.end(), cell.endPoint) - first ==
         cell.endPoint - cell.firstPoint;
}

/// The points that each plane touches, ascending. A plane that repeats an earlier one gets none,
/// which keeps a flat fit from taking quadratic time and memory.
std::vector<Indices> touchedPoints(const Cells& cells, const Planes& planes, const Vector& fit,
                                   double touching, const Clock& clock) {
  Scanner scanner(cells, fit);
  scanner.refresh();
  std::vector<Indices> touched(cells.size());
  std::vector<bool> repeats(cells.size());
  std::vector<Excess> found;
  Indices batch;
  for (int next = 0; next < cells.size();) {
    for (batch.clear(); next < cells.size() && batch.size() < Scanner::batchSize; ++next) {
      if (!repeats[next]) batch.push_back(next);
    }
    if (batch.empty()) break;
    scanner.screen(batch, planes);
    for (int lane = 0; lane < std::ssize(batch); ++lane) {
      const int k = batch[lane];
      clock.beatAt(k);
      if (repeats[k]) continue;
      scanner.listAbove(lane, -touching, found);
      Indices& points = touched[k];
      points.reserve(found.size() + cells[k].endPoint - cells[k].firstPoint);
      for (const Excess& excess : found) points.push_back(excess.point);
      const auto own = points.insert(std::ranges::lower_bound(points, cells[k].firstPoint),
                                     cells[k].endPoint - cells[k].firstPoint, 0);
      std::iota(own, own + (cells[k].endPoint - cells[k].firstPoint), cells[k].firstPoint);
      for (const Excess& excess : found) {
        const int other = cells.cellOfPoint()[excess.point];
        if (other < k || repeats[other]) continue;
        repeats[other] =
            (planes.slopes.row(other) - planes.slopes.row(k)).norm() <= 10 * touching &&
            touchesWholeCell(points, cells[other]);
      }
    }
  }
  return touched;
}

}  // namespace

Planes essentialPlanes(const Cells& cells, const Planes& planes, const Vector& fit, double touching,
                       const Clock& clock) {
  const std::vector<Indices> touched = touchedPoints(cells, planes, fit, touching, clock);
  std::vector<bool> covered(cells.size());
  for (int cover = 0; cover < cells.size(); ++cover) {
    clock.beatAt(cover);
    const Indices& points = touched[cover];
    for (const int point : points) {
      const int k = cells.cellOfPoint()[point];
      if (point != cells[k].firstPoint || covered[k]) continue;
      const bool larger =
          points.size() > touched[k].size() || (points.size() == touched[k].size() && cover < k);
      covered[k] = larger && std::ranges::includes(points, touched[k]);
    }
  }
  Indices kept;
  for (int k = 0; k < cells.size(); ++k) {
    if (!covered[k] && !touched[k].empty()) kept.push_back(k);
  }
  return unpadded(cells, planes.subset(kept));
}

Planes lowerOntoFit(const Cells& cells, const Planes& planes, const Vector& fit) {
  const double work =
      static_cast<double>(cells.size()) * static_cast<double>(cells.points().size());
  Indices kept;
  for (int k = 0; k < cells.size(); k += 1 + static_cast<int>(work / quickWork)) kept.push_back(k);
  Planes lowered = planes.subset(kept);
  lowered.intercepts =
      -highest({.slopes = cells.points(), .intercepts = -fit}, lowered.slopes).value;
  lowered.intercepts.array() += (fit - highest(lowered, cells.points()).value).mean();
  return unpadded(cells, std::move(lowered));
}

}  // namespace convexreg::exact
