#pragma once

#include <algorithm>

#include "problem/progress.hpp"

// How an additive fit keeps its time limit.
namespace convexreg::additive {

struct OutOfTime {};

/// For a step whose unfinished result is of no use. `finishes` must be among its callers.
inline void stopIfExpired(const Clock* clock) {
  if (clock && clock->expired()) throw OutOfTime{};
}

/// Runs a step, and tells whether it ended in time.
template <class Call>
bool finishes(Call step) {
  try {
    step();
    return true;
  } catch (const OutOfTime&) {
    return false;
  }
}

/// For a last stage that makes the model. At least `share` of the limit is then left, and never
/// under a tenth of a second.
inline Progress overtimeOf(const Progress& progress, double share) {
  constexpr double leastSeconds = 0.1;
  return progress.withLimit([&](double limit) {
    return std::max(limit, progress.seconds() + std::max(share * limit, leastSeconds));
  });
}

}  // namespace convexreg::additive
