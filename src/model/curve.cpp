#include "convexreg/curve.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/error.hpp"
#include "model/envelope.hpp"
#include "model/minimise.hpp"

namespace convexreg {
namespace {

constexpr int mostPoints = 1'000'000;
/// Kinks nearer than this share of their size are one, apart from rounding.
constexpr double sameKink = 1e-13;
/// A stretch that is this share of the axis, squared, is split as if the curve strayed that far
/// from it. So straight parts get points too, and a wiggle cannot hide between two.
constexpr double evenness = 0.25;
/// In shares of its level. A curve that is flat but for rounding has no height to stray by.
constexpr double leastHeight = 1e-9;

Rows asRow(const Vector& point) {
  return Eigen::Map<const RowMatrix>(point.data(), 1, point.size());
}

void checkLine(const Vector& at, int input, int points) {
  if (input < 0 || input >= at.size()) {
    fail(ErrorCode::InvalidOption,
         {"input is ", input, ". Give one from 0 to ", at.size() - 1, "."});
  }
  checkFinite(Eigen::Map<const RowMatrix>(at.data(), at.size(), 1), "at");
  checkAtLeast(points, 2, "points");
  if (points > mostPoints) {
    fail(ErrorCode::TooLarge, {"points is ", points, ". Ask for at most ", mostPoints, "."});
  }
}

/// The function of one input, with the others fixed.
ConvexFunction sectionOf(const ConvexFunction& function, const Vector& at, int input) {
  ConvexFunction section;
  for (const auto& [planes, softness] : function.terms) {
    Planes lines{RowMatrix(planes.size(), 1), planes.intercepts};
    for (Index k = 0; k < planes.size(); ++k) {
      lines.slopes(k, 0) = planes.slopes(k, input);
      for (Index j = 0; j < at.size(); ++j) {
        if (j != input) lines.intercepts[k] += planes.slopes(k, j) * at[j];
      }
    }
    section.terms.push_back({std::move(lines), softness});
  }
  return section;
}

/// Adds the places, one on each side of its minimum at most, where a section meets the floor.
void addFloorKinks(const ConvexFunction& section, double floor, Interval range,
                   std::vector<double>& kinks) {
  const auto only = [](double x) -> Vector { return Vector::Constant(1, x); };
  const auto isBelow = [&](double x) { return section.values(asRow(only(x)))[0] < floor; };
  const double lowest =
      minimiseOnBox(section.terms, {only(range.low), only(range.high)}, only(range.low))[0];
  if (!isBelow(lowest)) return;
  for (double above : {range.low, range.high}) {
    if (isBelow(above)) continue;
    double below = lowest;
    for (int halving = 0; halving < std::numeric_limits<double>::max_exponent; ++halving) {
      const double middle = below / 2 + above / 2;
      if (middle == below || middle == above) break;
      (isBelow(middle) ? below : above) = middle;
    }
    kinks.push_back(below);
  }
}

/// A point of the curve, and the middle of the stretch that it begins.
struct Node {
  double x;
  double y;
  std::optional<double> middleY{};
  /// How much that stretch needs splitting.
  double need = 0;
};

/// The share of the axis that a stretch takes, on a linear or a logarithmic one.
double shareOfAxis(double from, double to, Interval range) {
  const double linear = (to - from) / (range.high - range.low);
  if (range.low <= 0) return linear;
  return std::max(linear, std::log(to / from) / std::log(range.high / range.low));
}

/// Splits up to `most` of the stretches that need it most, and returns how many.
int splitNeediest(std::vector<Node>& nodes, int most) {
  std::vector<double> needs(nodes.size());
  for (std::size_t k = 0; k < nodes.size(); ++k) needs[k] = nodes[k].need;
  std::ranges::sort(needs);
  // Splitting a smooth stretch divides its need by 4.
  const double least =
      std::max(needs.back() / 4, needs[std::max<Index>(std::ssize(needs) - most, 0)]);
  const auto needier = needs.end() - std::ranges::upper_bound(needs, least);
  Index tiesLeft = most - needier;
  std::vector<Node> split;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const Node& node = nodes[k];
    split.push_back(node);
    if (node.need == 0 || node.need < least || (node.need == least && tiesLeft-- <= 0)) continue;
    split.back().middleY.reset();
    split.push_back({node.x / 2 + nodes[k + 1].x / 2, *node.middleY});
  }
  const auto count = static_cast<int>(split.size() - nodes.size());
  nodes = std::move(split);
  return count;
}

/// A function along one input, with the others fixed.
struct Line {
  const std::function<Vector(const Rows&)>& predict;
  const Vector& at;
  int input;

  std::vector<double> valuesAt(const std::vector<double>& places) const {
    // In blocks, as a model may have many inputs and the curve many points.
    constexpr Index blockRows = 4096;
    std::vector<double> values;
    for (Index first = 0; first < std::ssize(places); first += blockRows) {
      RowMatrix rows(std::min(blockRows, std::ssize(places) - first), at.size());
      for (Index i = 0; i < rows.rows(); ++i) {
        for (Index j = 0; j < at.size(); ++j) rows(i, j) = j == input ? places[first + i] : at[j];
      }
      for (const double value : predict(rows)) values.push_back(value);
    }
    return values;
  }
};

/// The ends of the range, and the distinct kinks between them.
std::vector<Node> cornersOf(const Line& line, Interval range, std::vector<double> kinks) {
  std::ranges::sort(kinks);
  std::vector<double> places{range.low};
  for (const double kink : kinks) {
    const double margin = sameKink * std::abs(kink);
    if (kink > places.back() + margin && kink < range.high - margin) places.push_back(kink);
  }
  if (range.high > range.low) places.push_back(range.high);
  std::vector<Node> nodes;
  for (const double value : line.valuesAt(places)) nodes.push_back({places[nodes.size()], value});
  return nodes;
}

void evaluateNewMiddles(const Line& line, std::vector<Node>& nodes) {
  std::vector<double> places;
  for (std::size_t k = 0; k + 1 < nodes.size(); ++k) {
    if (!nodes[k].middleY) places.push_back(nodes[k].x / 2 + nodes[k + 1].x / 2);
  }
  const std::vector<double> values = line.valuesAt(places);
  for (std::size_t k = 0, next = 0; k + 1 < nodes.size(); ++k) {
    if (!nodes[k].middleY) nodes[k].middleY = values[next++];
  }
}

void assessNeeds(std::vector<Node>& nodes, Interval range) {
  Interval heights{infinity, -infinity};
  for (const Node& node : nodes) {
    const double middle = node.middleY.value_or(node.y);
    heights = {std::min({heights.low, node.y, middle}), std::max({heights.high, node.y, middle})};
  }
  const double height = heights.high - heights.low + leastHeight * std::abs(heights.high);
  for (std::size_t k = 0; k + 1 < nodes.size(); ++k) {
    Node& from = nodes[k];
    const Node& to = nodes[k + 1];
    const double middle = from.x / 2 + to.x / 2;
    const double stray = std::abs(from.y / 2 + to.y / 2 - *from.middleY);
    const double share = shareOfAxis(from.x, to.x, range);
    from.need = (stray > 0 ? stray / height : 0) + evenness * share * share;
    if (!(middle > from.x && middle < to.x)) from.need = 0;
  }
}

}  // namespace

Curve traceCurve(const std::function<Vector(const Rows&)>& predict, const Vector& at, int input,
                 Interval range, std::vector<double> kinks, int points) {
  checkLine(at, input, points);
  const Line line{predict, at, input};
  std::vector<Node> nodes = cornersOf(line, range, std::move(kinks));
  for (int left = points - 2, added = 1; left > 0 && added > 0; left -= added) {
    evaluateNewMiddles(line, nodes);
    assessNeeds(nodes, range);
    added = splitNeediest(nodes, left);
  }

  Curve result{Vector(std::ssize(nodes)), Vector(std::ssize(nodes))};
  for (Index k = 0; const Node& node : nodes) {
    result.x[k] = node.x;
    result.y[k++] = node.y;
  }
  return result;
}

Curve curve(const Model& model, int input, const Vector& at, int points) {
  if (at.size() != model.inputs()) {
    fail(ErrorCode::InvalidOption,
         {"at has ", at.size(), " values. Give one per input: ", model.inputs(), "."});
  }
  checkLine(at, input, points);
  const Interval range{model.domain.lower[input], model.domain.upper[input]};
  const ConvexFunction section = sectionOf(model.convex, at, input);
  std::vector<double> kinks;
  for (const Term& term : section.terms) {
    if (term.softness > 0) continue;
    const Envelope envelope(term.planes);
    for (const double start : envelope.starts()) kinks.push_back(start);
  }
  if (model.convex.floor > -infinity && !section.isMaxAffine()) {
    addFloorKinks(section, model.convex.floor, range, kinks);
  }
  return traceCurve([&](const Rows& rows) { return model.predict(rows); }, at, input, range,
                    std::move(kinks), points);
}

}  // namespace convexreg
