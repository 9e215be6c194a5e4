#include "additive.hpp"

#include <emscripten/bind.h>

#include "analysis.hpp"
#include "convexreg/additive_explore.hpp"

namespace convexreg::bindings {
namespace {

additive::KernelChoice toKernelChoice(const val& from) {
  additive::KernelChoice choice{.degree = field<int>(from, "degree"),
                                .bandwidth = field<double>(from, "bandwidth")};
  choice.name = field<std::string>(from, "kernel").value_or(choice.name);
  return choice.completed();
}

additive::Options toAdditiveOptions(const val& from) {
  // In the order of additive::Shape.
  static constexpr std::array<std::string_view, 4> shapeNames{"any", "convex", "concave", "linear"};
  additive::Options to{.kernel = additive::makeKernel(toKernelChoice(from)),
                       .smoothness = field<double>(from, "smoothness"),
                       .rank = field<int>(from, "rank"),
                       .refit = field<bool>(from, "refit"),
                       .seed = toSeed(get(from, "seed")),
                       .timeLimit = field<double>(from, "timeLimit"),
                       .onProgress = toListener(get(from, "onProgress")),
                       .shape = choices<additive::Shape>(from, "shape", shapeNames),
                       .monotone = toMonotone(from)};
  if (const auto sparsity = field<val>(from, "sparsity")) {
    const Vector values = toVector(*sparsity);
    to.sparsity.assign(values.begin(), values.end());
  }
  if (const auto weights = field<val>(from, "weights")) to.weights = toVector(*weights);
  if (const auto covariates = field<val>(from, "covariates"))
    to.covariates = toIndices(*covariates);
  return to;
}

additive::Model toAdditiveModel(const val& from) {
  const val lower = get(get(from, "domain"), "lower");
  const val upper = get(get(from, "domain"), "upper");
  additive::Model model{.kernel = additive::makeKernel(toKernelChoice(from)),
                        .inputs = lengthOf(lower),
                        .intercept = get(from, "intercept").as<double>(),
                        .concave = get(from, "concave").isTrue()};
  const val components = get(from, "components");
  for (int k = 0, count = lengthOf(components); k < count; ++k) {
    const val part = components[k];
    const int input = get(part, "input").as<int>();
    additive::Component& added = model.components.emplace_back(
        additive::Component{.input = input,
                            .offset = get(part, "offset").as<double>(),
                            .size = get(part, "size").as<double>()});
    if (const auto slopes = field<val>(part, "slopes")) {
      added.form = additive::Spline{toVector(get(part, "knots")), toVector(*slopes)};
    } else {
      added.form = additive::KernelSum{{lower[input].as<double>(), upper[input].as<double>()},
                                       toVector(get(part, "knots")),
                                       toVector(get(part, "coefficients"))};
    }
  }
  return model;
}

/// Converting takes far longer than a value at one point, and wasm/src never changes a model.
const additive::Model& lastUsed(const val& from) {
  static val source;
  static additive::Model model;
  if (!from.strictlyEquals(source)) {
    model = toAdditiveModel(from);
    source = from;
  }
  return model;
}

val fromComponent(const additive::Component& part) {
  const auto* spline = std::get_if<additive::Spline>(&part.form);
  const auto* sum = std::get_if<additive::KernelSum>(&part.form);
  return object({{"input", part.input},
                 {"size", part.size},
                 {"offset", part.offset},
                 {"knots", Value::list(spline ? spline->knots : sum->knots)},
                 spline ? Property{"slopes", Value::list(spline->slopes)}
                        : Property{"coefficients", Value::list(sum->coefficients)}});
}

val fromAdditiveModel(const additive::Fit& found, const additive::KernelChoice& kernel) {
  const auto& [lower, upper] = found.domain;
  return object({{"kernel", kernel.name},
                 {"degree", kernel.degree},
                 {"bandwidth", kernel.bandwidth},
                 {"domain", object({{"lower", Value::list(lower)}, {"upper", Value::list(upper)}})},
                 {"intercept", found.model.intercept},
                 {"components", fromEach(found.model.components, fromComponent)},
                 {"covariates", fromCovariates(found.model.covariates)},
                 {"concave", Value(true).onlyIf(found.model.concave)}});
}

val fromAdditiveReport(const additive::Report& report, const additive::KernelChoice& kernel) {
  return object({{"method", "additive"},
                 {"kernel", kernel.name},
                 {"status", fromStatus(report.status)},
                 {"objective", report.objective},
                 {"gap", report.gap},
                 {"seconds", report.seconds},
                 {"sweeps", report.sweeps},
                 {"rank", report.rank},
                 {"sparsity", report.sparsity},
                 {"smoothness", report.smoothness},
                 {"refit", report.adaptive || report.refitSmoothness},
                 {"adaptive", Value(true).onlyIf(report.adaptive)},
                 {"refitSmoothness", report.refitSmoothness},
                 {"heldOutError", report.heldOutError},
                 {"rSquared", report.rSquared},
                 {"heldOutRSquared", report.heldOutRSquared}});
}

val fromPathPoint(const additive::PathPoint& point) {
  return object({{"sparsity", point.sparsity},
                 {"smoothness", point.smoothness},
                 {"support", Value::list(point.support)},
                 {"sizes", Value::list(point.sizes)},
                 {"heldOutError", point.heldOutError},
                 {"refitError", point.refitError}});
}

val fitAdditive(const val& x, const val& y, const val& options) {
  return guarded([&] {
    const additive::KernelChoice kernel = toKernelChoice(options);
    const additive::Fit found = additive::fit(toMatrix(x), toVector(y), toAdditiveOptions(options));
    return object({{"model", fromAdditiveModel(found, kernel)},
                   {"fitted", found.fitted},
                   {"residuals", found.residuals},
                   {"report", fromAdditiveReport(found.report, kernel)},
                   {"path", found.path.empty() ? val() : fromEach(found.path, fromPathPoint)}});
  });
}

val additiveValues(const val& model, const val& x) {
  return guarded([&] { return make(lastUsed(model).predict(toMatrix(x))); });
}

val additiveGradients(const val& model, const val& x) {
  return guarded([&] { return fromMatrix(lastUsed(model).gradient(toMatrix(x))); });
}

val additiveComponent(const val& model, const val& input, const val& values) {
  return guarded(
      [&] { return make(lastUsed(model).component(input.as<int>(), toVector(values))); });
}

val additiveCurve(const val& model, const val& input, const val& at, const val& points) {
  return guarded([&] {
    const Interval range{get(get(model, "domain"), "lower")[input].as<double>(),
                         get(get(model, "domain"), "upper")[input].as<double>()};
    const int count = points.isUndefined() ? defaultCurvePoints : points.as<int>();
    return fromCurve(additive::curve(lastUsed(model), input.as<int>(), range, toVector(at), count));
  });
}

val additiveOptimum(const val& model, const val& lower, const val& upper, const val& maximise) {
  return guarded([&] {
    const additive::Model& read = lastUsed(model);
    const bool upward = maximise.isUndefined() ? read.concave : maximise.as<bool>();
    return fromOptimum(additive::optimum(read, {toVector(lower), toVector(upper)}, upward));
  });
}

val checkAdditive(const val& model) {
  return guarded([&] {
    try {
      toAdditiveModel(model).check();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::InvalidModel) throw;
      fail(ErrorCode::InvalidModel, {"The model's ", error.what()});
    }
    return val::undefined();
  });
}

}  // namespace

CandidateOptions toCandidate(const val& options) {
  if (field<std::string>(options, "method") == "additive") return toAdditiveOptions(options);
  return toOptions(options);
}

EMSCRIPTEN_BINDINGS(additive) {
  emscripten::function("fitAdditive", &fitAdditive);
  emscripten::function("additiveValues", &additiveValues);
  emscripten::function("additiveGradients", &additiveGradients);
  emscripten::function("additiveComponent", &additiveComponent);
  emscripten::function("additiveCurve", &additiveCurve);
  emscripten::function("additiveOptimum", &additiveOptimum);
  emscripten::function("checkAdditive", &checkAdditive);
}

}  // namespace convexreg::bindings
