#include <emscripten/bind.h>

#include "additive.hpp"
#include "convexreg/check_shape.hpp"
#include "convexreg/prediction_band.hpp"

namespace convexreg::bindings {
namespace {

val fromScore(const ShapeScore& score) {
  return object({{"error", score.error}, {"standardError", score.standardError}});
}

val findShape(const val& x, const val& y, const val& options) {
  return guarded([&] {
    // In the order of Verdict.
    static constexpr std::array verdicts{"linear", "convex", "concave", "neither"};
    const ShapeCheck found = checkShape(toMatrix(x), toVector(y), toOptions(options));
    const val scores = object({{"linear", fromScore(found.linear)},
                               {"convex", fromScore(found.convex)},
                               {"concave", fromScore(found.concave)},
                               {"free", fromScore(found.free)}});
    return object({{"verdict", verdicts[static_cast<int>(found.verdict)]},
                   {"scores", scores},
                   {"status", fromStatus(found.status)}});
  });
}

val findPredictionBand(const val& x, const val& y, const val& points, const val& options) {
  return guarded([&] {
    const double confidence = field<double>(options, "confidence").value_or(0.9);
    const PredictionBand band = predictionBand(toMatrix(x), toVector(y), toMatrix(points),
                                               toCandidate(options), confidence);
    return object({{"estimate", band.estimate},
                   {"lower", band.lower},
                   {"upper", band.upper},
                   {"confidence", confidence},
                   {"status", fromStatus(band.status)}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(shape) {
  emscripten::function("checkShape", &findShape);
  emscripten::function("predictionBand", &findPredictionBand);
}

}  // namespace convexreg::bindings
