#include "exact/cutting/hull.hpp"

#include <array>

namespace convexreg::exact {
namespace {

/// Quickhull: appends the corners that lie to the left of the line from one row to another.
void appendCornersBetween(const RowMatrix& x, int from, int to, std::span<const int> rows,
                          Indices& outline) {
  const double alongX = x(to, 0) - x(from, 0);
  const double alongY = x(to, 1) - x(from, 1);
  const double fromX = x(from, 0);
  const double fromY = x(from, 1);
  Indices outside(rows.size());
  std::size_t count = 0;
  int corner = -1;
  double farthest = 0;
  for (const int i : rows) {
    const double* position = x.data() + 2 * static_cast<Index>(i);
    const double distance = alongX * (position[1] - fromY) - alongY * (position[0] - fromX);
    // Without a branch, which would be mispredicted half the time.
    outside[count] = i;
    count += distance > 0 ? 1 : 0;
    if (distance > farthest && i != to) {
      farthest = distance;
      corner = i;
    }
  }
  outside.resize(count);
  std::erase(outside, to);
  if (corner < 0) return;
  appendCornersBetween(x, from, corner, outside, outline);
  outline.push_back(corner);
  appendCornersBetween(x, corner, to, outside, outline);
}

}  // namespace

void appendOutline(const RowMatrix& x, std::span<const int> rows, Indices& outline) {
  if (x.cols() > 2 || rows.size() <= 2) {
    outline.insert(outline.end(), rows.begin(), rows.end());
    return;
  }
  const auto position = [&](int i) { return std::array{x(i, 0), x(i, x.cols() - 1)}; };
  int first = rows[0];
  int last = rows[0];
  for (const int i : rows) {
    if (position(i) < position(first)) first = i;
    if (position(i) > position(last)) last = i;
  }
  outline.push_back(first);
  if (first == last) return;
  if (x.cols() == 2) appendCornersBetween(x, first, last, rows, outline);
  outline.push_back(last);
  if (x.cols() == 2) appendCornersBetween(x, last, first, rows, outline);
}

}  // namespace convexreg::exact
