#include "additive/search.hpp"

#include <algorithm>

#include "additive/refit.hpp"
#include "additive/screen.hpp"

namespace convexreg::additive {
namespace {

/// Penalties to try in turn, from the sparsest fit on.
struct Route {
  std::vector<Penalties> stops;
  /// Whether it is ours, starting at the empty fit and ending once it gains no more.
  bool automatic = true;
  /// How many stops without a gain end it.
  int patience = 0;
};

/// The geometric mean, over the inputs, of the roughness of their k-th smoothest function.
std::optional<double> typicalRoughness(const Design& design, Index k) {
  double logs = 0;
  int count = 0;
  for (int block = 0; block < design.blocks(); ++block) {
    const Frame& frame = design[block].frames.back();
    if (frame.size() == 0) continue;
    logs += std::log(frame.roughness[std::min(k, frame.size()) - 1]);
    ++count;
  }
  return count > 0 ? std::optional(std::exp(logs / count)) : std::nullopt;
}

/// Values of ρ/μ. Both penalties should grow with the noise, so a path keeps their ratio. With the
/// k-th function's roughness as its inverse, that function pays as much to the one as to the other.
std::vector<double> smoothnessRatios(const Design& design) {
  constexpr double leastStep = 1.5;
  std::vector<double> ratios;
  for (const Index k : {5, 2, 10}) {
    const double ratio = 1 / typicalRoughness(design, k).value_or(1);
    const auto near = [&](double other) {
      return ratio < leastStep * other && other < leastStep * ratio;
    };
    if (std::ranges::none_of(ratios, near)) ratios.push_back(ratio);
  }
  return ratios;
}

Route routeAlong(const ScreenedDescent& empty, Penalties base, Penalties direction) {
  constexpr double reach = 1e-7;
  // The error moves slowly with the smoothness alone, and can rest before the next wiggle is
  // fitted.
  const bool bySparsity = direction.sparsity > 0;
  const double factor = bySparsity ? 0.85 : 0.6;
  Route route{.patience = bySparsity ? 3 : 8};
  const double top = empty.emptyFrom(base, direction);
  double t = top;
  do {
    route.stops.push_back(base.plus(t, direction));
    t *= factor;
  } while (t > reach * top);
  return route;
}

std::vector<Route> routesFor(const Design& design, const ScreenedDescent& empty,
                             const Given& given) {
  const bool oneSparsity = given.sparsity.size() == 1;
  if (oneSparsity && !given.smoothness) {
    return {routeAlong(empty, {.sparsity = given.sparsity[0]}, {.smoothness = 1})};
  }
  const Penalties base{.smoothness = given.smoothness.value_or(0)};
  std::vector<Route> routes;
  for (const double ratio : given.smoothness ? std::vector{0.0} : smoothnessRatios(design)) {
    const Penalties direction{.sparsity = 1, .smoothness = ratio};
    if (given.sparsity.size() == 0) {
      routes.push_back(routeAlong(empty, base, direction));
      if (given.screening) break;
      continue;
    }
    Route& route = routes.emplace_back(Route{.automatic = false});
    for (const double sparsity : given.sparsity)
      route.stops.push_back(base.plus(sparsity, direction));
  }
  return routes;
}

/// Takes all folds along a route side by side, so that it can end when their error stops falling.
class PathFollower {
 public:
  PathFollower(const Design& design, const Given& given, Index rows, const Progress& progress)
      : design_(design),
        given_(given),
        leastGain_(0.1 / static_cast<double>(rows)),
        progress_(progress) {
    empty_.reserve(design.folds() + 1);
    for (int fold = 0; fold <= design.folds(); ++fold) empty_.emplace_back(design, fold);
  }

  const ScreenedDescent& empty() const { return empty_.back(); }

  std::vector<Stop> follow(const Route& route) {
    // A short path would show the caller too little.
    constexpr int leastStops = 8;
    std::vector<ScreenedDescent> fits = empty_;
    std::optional<Refitter> refitter;
    if (given_.refit.value_or(true)) refitter.emplace(design_, given_.smoothness, leastGain_);
    std::vector<Stop> path;
    double bestError = infinity;
    int lastGain = 0;
    for (const Penalties& penalties : route.stops) {
      Stop stop = visit(fits, penalties, route.automatic && path.empty());
      if (refitter && !refitter->overgrown()) refitter->refit(supportsOf(fits), stop, progress_);
      // A stop that time cut short has errors that mean nothing.
      if (progress_.expired() && !path.empty()) break;
      const double error = stop.penalised.errors.sum();
      path.push_back(std::move(stop));
      progress_.report({.phase = "path", .step = ++steps_});
      const auto stops = static_cast<int>(path.size());
      if (error < (1 - leastGain_) * bestError) {
        bestError = error;
        lastGain = stops;
      }
      if (route.automatic && stops >= std::max(leastStops, lastGain + route.patience)) break;
    }
    return path;
  }

 private:
  static std::vector<Indices> supportsOf(const std::vector<ScreenedDescent>& fits) {
    std::vector<Indices> supports;
    supports.reserve(fits.size());
    for (const ScreenedDescent& fit : fits) supports.push_back(fit.descent().solution().blocks);
    return supports;
  }

  /// Where the fit to all rows is empty, the folds' stay so too: they stand in for it.
  Stop visit(std::vector<ScreenedDescent>& fits, const Penalties& penalties, bool stayEmpty) const {
    std::vector<const Descent*> descents;
    for (ScreenedDescent& fit : fits) {
      const StoppingRule rule = &fit == &fits.back() ? pathRule : foldRule;
      if (!stayEmpty) fit.minimise(penalties, rule, progress_);
      descents.push_back(&fit.descent());
    }
    return {.penalties = penalties, .penalised = candidateOf(descents)};
  }

  const Design& design_;
  const Given& given_;
  double leastGain_;
  const Progress& progress_;
  std::vector<ScreenedDescent> empty_;
  int steps_ = 0;
};

struct PlacedCandidate {
  const Candidate* candidate = nullptr;
  int path = 0;
  int stop = 0;
  bool refit = false;

  double error() const { return candidate->errors.sum(); }
};

std::vector<PlacedCandidate> candidatesOf(const std::vector<std::vector<Stop>>& paths,
                                          std::optional<bool> refit) {
  std::vector<PlacedCandidate> candidates;
  for (int p = 0; p < std::ssize(paths); ++p) {
    for (int s = 0; s < std::ssize(paths[p]); ++s) {
      const Stop& stop = paths[p][s];
      if (!refit.value_or(false)) candidates.push_back({&stop.penalised, p, s, false});
      if (stop.refitted) candidates.push_back({&*stop.refitted, p, s, true});
    }
  }
  return candidates;
}

/// Of the sum of the folds' shares.
double standardError(const Vector& shares) {
  const auto count = static_cast<double>(shares.size());
  return std::sqrt((shares.array() - shares.mean()).square().sum() * count / (count - 1));
}

/// The fit with the fewest inputs whose error is within a standard error of the least, after
/// allowing for luck: the best of many useless inputs fits a few rows' worth of noise on any folds.
PlacedCandidate choose(const std::vector<PlacedCandidate>& candidates, Index rows) {
  constexpr double luckyRows = 3;
  const PlacedCandidate& best = *std::ranges::min_element(candidates, {}, &PlacedCandidate::error);
  const Vector& least = best.candidate->errors;
  const double luck = luckyRows / static_cast<double>(rows) * best.error();
  PlacedCandidate chosen = best;
  for (const PlacedCandidate& other : candidates) {
    // One wild row makes a difference as uncertain as it is large, hence the second bound.
    const double noise =
        std::min(standardError(other.candidate->errors - least), standardError(least));
    if (other.error() > best.error() + noise + luck) continue;
    if (std::pair(other.candidate->complexity, other.error()) <
        std::pair(chosen.candidate->complexity, chosen.error())) {
      chosen = other;
    }
  }
  return chosen;
}

/// The penalties are given, or all rows are equal and any will do, or there is no time to choose.
Choice onlyChoice(const Given& given) {
  Stop stop{.penalties = {given.sparsity.size() > 0 ? given.sparsity[0] : 0,
                          given.smoothness.value_or(0)}};
  stop.refitted.emplace();
  stop.refitSmoothness = stop.penalties.smoothness;
  return {.path = {stop}, .refit = given.refit.value_or(false)};
}

}  // namespace

Choice choosePenalties(const Design& design, const Given& given, Index rows,
                       const Progress& progress) {
  if (design.folds() == 0 || progress.expired()) return onlyChoice(given);
  PathFollower follower(design, given, rows, progress);
  std::vector<std::vector<Stop>> paths;
  for (const Route& route : routesFor(design, follower.empty(), given)) {
    paths.push_back(follower.follow(route));
    if (progress.expired()) break;
  }
  const PlacedCandidate chosen = choose(candidatesOf(paths, given.refit), rows);
  return {.path = std::move(paths[chosen.path]), .stop = chosen.stop, .refit = chosen.refit};
}

}  // namespace convexreg::additive
