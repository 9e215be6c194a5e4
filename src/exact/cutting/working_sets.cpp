#include "exact/cutting/working_sets.hpp"

#include <algorithm>

namespace convexreg::exact {

WorkingSets::WorkingSets(const Cells& cells, const Bounds& bounds, Separator& separator,
                         bool aggregate)
    : cells_(cells), bounds_(bounds), separator_(separator) {
  separator.stopScanning();
  separator.constraints().wholeDomain = false;
  if (aggregate) aggregateNeighbours();
}

void WorkingSets::aggregateNeighbours() {
  std::vector<Indices>& aggregates = separator_.constraints().aggregates;
  aggregates.resize(cells_.size());
  std::vector<std::pair<double, int>> sorted(cells_.points().rows());
  for (int j = 0; j < cells_.inputs(); ++j) {
    for (int point = 0; point < std::ssize(sorted); ++point)
      sorted[point] = {cells_.points()(point, j), point};
    std::ranges::sort(sorted);
    for (int k = 0; k < cells_.size(); ++k) {
      const auto takeFirstOther = [&](const auto& begin, const auto& end) {
        const auto other = std::find_if(
            begin, end, [&](const auto& entry) { return cells_.cellOfPoint()[entry.second] != k; });
        if (other == end || std::ranges::count(aggregates[k], other->second) > 0) return;
        aggregates[k].push_back(other->second);
      };
      const auto equal =
          std::ranges::equal_range(sorted, cells_.centre(k)[j], {}, &std::pair<double, int>::first);
      takeFirstOther(std::make_reverse_iterator(equal.begin()), sorted.rend());
      takeFirstOther(equal.end(), sorted.end());
    }
  }
}

double WorkingSets::domainExcess() const {
  const SlopeSearch& search = separator_.search();
  const Vector peaks = search.unpaddedPlanes().peaks(bounds_.domain);
  double worst = 0;
  for (int k = 0; k < cells_.size(); ++k) {
    const double excess = peaks[k] - bounds_.range.high;
    if (excess > search.allowance(k)) worst = std::max(worst, excess);
  }
  return worst;
}

double WorkingSets::grow(std::vector<TracedConstraint>& added) {
  const std::vector<Violation> violations = separator_.mostViolatedPoints();
  double worst = 0;
  for (int k = 0; k < cells_.size(); ++k) {
    const auto [point, amount] = violations[k];
    if (point == Constraints::none) continue;
    const SlopeState& state = separator_.state(k);
    if (amount <= state.relaxation + separator_.search().allowance(k)) continue;
    if (std::ranges::count(state.watched, point) > 0) continue;
    separator_.watch(k, point);
    added.push_back({k, {cells_.rowOfPoint()[point]}});
    worst = std::max(worst, amount);
  }
  if (worst > 0 || separator_.constraints().wholeDomain) return worst;

  worst = domainExcess();
  if (worst == 0) return 0;
  separator_.constraints().wholeDomain = true;
  for (int k = 0; k < cells_.size(); ++k) added.push_back({k, {}});
  return worst;
}

int WorkingSets::constraintCount() const {
  const Constraints& constraints = separator_.constraints();
  std::size_t count = constraints.wholeDomain ? cells_.size() : 0;
  for (int k = 0; k < cells_.size(); ++k) count += separator_.state(k).watched.size();
  for (const Indices& aggregate : constraints.aggregates) count += aggregate.empty() ? 0 : 1;
  return static_cast<int>(count);
}

}  // namespace convexreg::exact
