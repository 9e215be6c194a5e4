#include <emscripten/bind.h>

#include "convert.hpp"

namespace convexreg::bindings {
namespace {

val predict(const val& model, const val& x) {
  return guarded([&] { return fromVector(toModel(model).predict(toMatrix(x))); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(model) { emscripten::function("predict", &predict); }

}  // namespace convexreg::bindings
