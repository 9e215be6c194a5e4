#include <emscripten/bind.h>

#include "additive.hpp"
#include "convexreg/additive_band.hpp"
#include "convexreg/cross_validate.hpp"

namespace convexreg::bindings {
namespace {

val fromScore(const CrossValidationScore& score) {
  return object({{"error", score.error},
                 {"standardError", score.standardError},
                 {"foldErrors", Value::list(score.foldErrors)},
                 {"predictions", score.predictions},
                 {"seconds", score.seconds}});
}

val scoreCandidates(const val& x, const val& y, const val& candidates, const val& options) {
  return guarded([&] {
    const auto each = toEach(candidates, [](const val& one, int) { return toCandidate(one); });
    CrossValidationOptions how{.seed = toSeed(get(options, "seed")),
                               .onProgress = toListener(get(options, "onProgress"))};
    how.folds = field<int>(options, "folds").value_or(how.folds);
    return fromEach(crossValidate(toMatrix(x), toVector(y), each, how), fromScore);
  });
}

val findBand(const val& x, const val& y, const val& points, const val& options) {
  return guarded([&] {
    BandOptions how;
    how.confidence = field<double>(options, "confidence").value_or(how.confidence);
    how.replicates = field<int>(options, "replicates").value_or(how.replicates);
    const RowMatrix rows = toMatrix(x);
    const Vector values = toVector(y);
    const RowMatrix at = toMatrix(points);
    const CandidateOptions given = toCandidate(options);
    const auto* convex = std::get_if<Options>(&given);
    const ConfidenceBand band =
        convex
            ? confidenceBand(rows, values, at, *convex, how)
            : additive::confidenceBand(rows, values, at, std::get<additive::Options>(given), how);
    return object({{"estimate", band.estimate},
                   {"lower", band.lower},
                   {"upper", band.upper},
                   {"confidence", how.confidence},
                   {"replicates", band.replicates},
                   {"status", fromStatus(band.status)}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(select) {
  emscripten::function("crossValidate", &scoreCandidates);
  emscripten::function("confidenceBand", &findBand);
}

}  // namespace convexreg::bindings
