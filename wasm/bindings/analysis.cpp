#include "analysis.hpp"

#include <emscripten/bind.h>

#include "convexreg/efficiency.hpp"
#include "model/influence.hpp"

namespace convexreg::bindings {
namespace {

// Each in the order of its enum.
constexpr std::array<std::string_view, 2> frontierNames{"production", "cost"};
constexpr std::array<std::string_view, 3> efficiencyMethodNames{"moments", "likelihood", "ratios"};

val findEfficiency(const val& y, const val& fitted, const val& fitOptions, const val& options) {
  return guarded([&] {
    EfficiencyOptions how;
    how.frontier = choice<Frontier>(options, "frontier", frontierNames);
    how.method =
        choice<EfficiencyMethod>(options, "method", efficiencyMethodNames).value_or(how.method);
    const Efficiency found = efficiency(toVector(y), toVector(fitted), toOptions(fitOptions), how);
    return object({{"method", efficiencyMethodNames[static_cast<int>(found.method)]},
                   {"sigmaU", found.sigmaU},
                   {"sigmaV", found.sigmaV},
                   {"meanInefficiency", found.meanInefficiency},
                   {"skewnessP", found.skewnessP},
                   {"inefficiency", found.inefficiency},
                   {"scores", found.scores},
                   {"frontier", found.frontier},
                   {"note", Value(found.note).unlessEmpty()}});
  });
}

val findOptimum(const val& slot, const val& lower, const val& upper) {
  return guarded([&] {
    return fromOptimum(optimum(cachedModel(slot.as<int>()), {toVector(lower), toVector(upper)}));
  });
}

val findCurve(const val& slot, const val& input, const val& at, const val& points) {
  return guarded([&] {
    const int count = points.isUndefined() ? defaultCurvePoints : points.as<int>();
    return fromCurve(curve(cachedModel(slot.as<int>()), input.as<int>(), toVector(at), count));
  });
}

val findMedians(const val& x, const val& weights) {
  return guarded([&] { return make(medians(toMatrix(x), toVector(weights))); });
}

}  // namespace

val fromCurve(const Curve& curve) { return object({{"x", curve.x}, {"y", curve.y}}); }

val fromOptimum(const Optimum& optimum) {
  return object({{"point", optimum.point}, {"value", optimum.value}});
}

EMSCRIPTEN_BINDINGS(analysis) {
  emscripten::function("efficiency", &findEfficiency);
  emscripten::function("optimum", &findOptimum);
  emscripten::function("curve", &findCurve);
  emscripten::function("medians", &findMedians);
}

}  // namespace convexreg::bindings
