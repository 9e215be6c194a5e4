#include <emscripten/bind.h>
#include <malloc.h>

#include "convert.hpp"
#include "convexreg/approximate.hpp"
#include "convexreg/gradient.hpp"
#include "model/validity.hpp"
#include "problem/checks.hpp"

namespace convexreg::bindings {
namespace {

/// A model that stays in the module between calls, with room for one point. Copying a model in
/// costs far more than evaluating it once. wasm/src/convex/cache.ts says which is in each slot.
struct CachedModel {
  Model model;
  RowMatrix point;
};

std::vector<CachedModel> cache;

/// Returns a view of the slot's point, which is stale once memory grows.
val keepModel(int slot, const val& model) {
  return guarded([&] {
    if (slot >= std::ssize(cache)) cache.resize(slot + 1);
    CachedModel& cached = cache[slot];
    cached.model = toModel(model);
    cached.point.resize(1, cached.model.inputs());
    return val(emscripten::typed_memory_view(cached.point.size(), cached.point.data()));
  });
}

const RowMatrix& checkedPoint(const CachedModel& cached) {
  const RowMatrix& point = cached.point;
  checkFinite(Eigen::Map<const RowMatrix>(point.data(), point.size(), 1), "point");
  return point;
}

val valueAt(int slot) {
  return guarded([&] {
    const CachedModel& cached = cache[slot];
    return val(cached.model.predict(checkedPoint(cached))[0]);
  });
}

val gradientAt(int slot) {
  return guarded([&] {
    const CachedModel& cached = cache[slot];
    return fromMatrix(gradient(cached.model, checkedPoint(cached)));
  });
}

val values(int slot, const val& x) {
  return guarded([&] { return make(cache[slot].model.predict(toMatrix(x))); });
}

val gradients(int slot, const val& x) {
  return guarded([&] {
    const CachedModel& cached = cache[slot];
    return fromMatrix(gradient(cached.model, toMatrix(x)));
  });
}

val approximate(int slot, int planes, const val& points, const val& fitted) {
  return guarded([&] {
    const Model& model = cache[slot].model;
    const RowMatrix near = toMatrix(points);
    const Approximation found = fitted.isUndefined()
                                    ? toMaxAffine(model, planes, near)
                                    : toMaxAffine(model, planes, near, toMatrix(get(fitted, "x")),
                                                  toOptions(get(fitted, "options")));
    return object({{"model", fromModel(found.model)},
                   {"maxError", found.maxError},
                   {"rmsError", found.rmsError}});
  });
}

val onTrainingRows(int slot, const val& x, const val& y) {
  return guarded([&] {
    const Model& model = cache[slot].model;
    const RowMatrix rows = toMatrix(x);
    const Vector fitted = model.predict(rows);
    return object({{"fitted", fitted},
                   {"residuals", Vector(toVector(y) - fitted)},
                   {"planeOf", planeOf(model, rows)}});
  });
}

val checkLoaded(const val& model) {
  return guarded([&] {
    checkModel(toModel(model));
    return val::undefined();
  });
}

/// Lets a test see a leak that is too small to grow the memory.
double bytesInUse() { return static_cast<double>(mallinfo().uordblks); }

}  // namespace

const Model& cachedModel(int slot) { return cache[slot].model; }

EMSCRIPTEN_BINDINGS(model) {
  emscripten::function("keepModel", &keepModel);
  emscripten::function("valueAt", &valueAt);
  emscripten::function("gradientAt", &gradientAt);
  emscripten::function("values", &values);
  emscripten::function("gradients", &gradients);
  emscripten::function("toMaxAffine", &approximate);
  emscripten::function("onTrainingRows", &onTrainingRows);
  emscripten::function("checkModel", &checkLoaded);
  emscripten::function("bytesInUse", &bytesInUse);
}

}  // namespace convexreg::bindings
