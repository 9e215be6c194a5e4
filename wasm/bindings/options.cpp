#include "convert.hpp"

namespace convexreg::bindings {
namespace {

// Each in the order of its enum.
constexpr std::array<std::string_view, 3> shapeNames{"convex", "concave", "auto"};
constexpr std::array<std::string_view, 3> monotoneNames{"none", "increasing", "decreasing"};
constexpr std::array<std::string_view, 3> cutsNames{"weighted", "agcp", "greedy"};

decltype(Options::lipschitz) toLipschitz(const val& given) {
  if (given.isNumber()) return given.as<double>();
  if (given.isString()) return CrossValidated{};
  return toVector(given);
}

Interval toInterval(const val& pair) { return {pair[0].as<double>(), pair[1].as<double>()}; }

decltype(Options::slopes) toSlopes(const val& given) {
  if (!given.isArray()) return toInterval(given);
  return toEach(given, [](const val& pair, int) { return toInterval(pair); });
}

decltype(Options::cells) toCells(const val& given) {
  if (given.isNumber()) return given.as<int>();
  return toIndices(given);
}

Box toBox(const val& given) {
  const auto end = [](const val& ends) { return ends.isUndefined() ? Vector() : toVector(ends); };
  return {end(get(given, "lower")), end(get(given, "upper"))};
}

Observations toObservations(const val& given) {
  return {toMatrix(get(given, "x")), toVector(get(given, "y"))};
}

}  // namespace

decltype(Options::monotone) toMonotone(const val& options) {
  return choices<Monotone>(options, "monotone", monotoneNames);
}

Options toOptions(const val& options) {
  Options to;
  // This fails to compile once Options has a member that is not named here.
  auto& [method, shape, monotone, lipschitz, range, domain, weights, loss, level, ridge, cells,
         planes, restarts, cuts, seed, tolerance, timeLimit, onProgress, trace, through, between,
         slopes, homogeneous, covariates] = to;
  const auto read = [&](Name name, auto& member, auto convert) {
    if (const val given = get(options, name); !given.isUndefined()) member = convert(given);
  };
  method = choice<Method>(options, "method", methodNames).value_or(method);
  shape = choice<Shape>(options, "shape", shapeNames).value_or(shape);
  monotone = toMonotone(options);
  read("lipschitz", lipschitz, toLipschitz);
  read("range", range, toInterval);
  read("domain", domain, toBox);
  read("weights", weights, toVector);
  loss = choice<LossKind>(options, "loss", lossNames).value_or(loss);
  level = field<double>(options, "level");
  ridge = field<double>(options, "ridge").value_or(ridge);
  read("cells", cells, toCells);
  planes = field<int>(options, "planes");
  restarts = field<int>(options, "restarts");
  cuts = choice<Cuts>(options, "cuts", cutsNames);
  seed = toSeed(get(options, "seed"));
  tolerance = field<double>(options, "tolerance");
  timeLimit = field<double>(options, "timeLimit");
  onProgress = toListener(get(options, "onProgress"));
  trace = field<bool>(options, "trace").value_or(trace);
  read("through", through, toObservations);
  read("between", between, toBox);
  read("slopes", slopes, toSlopes);
  homogeneous = field<bool>(options, "homogeneous").value_or(homogeneous);
  read("covariates", covariates, toIndices);
  return to;
}

}  // namespace convexreg::bindings
