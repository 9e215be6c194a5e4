#include <emscripten/bind.h>

#include "convert.hpp"

namespace convexreg::bindings {
namespace {

val fitModel(const val& x, const val& y, const val& options) {
  return guarded([&] {
    const Fit found = fit(toMatrix(x), toVector(y), toOptions(options));
    return object({{"model", fromModel(found.model)},
                   {"fitted", found.fitted},
                   {"residuals", found.residuals},
                   {"planeOf", Value(found.planeOf).unlessEmpty()},
                   {"report", fromReport(found.report)}});
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(fit) { emscripten::function("fit", &fitModel); }

}  // namespace convexreg::bindings
