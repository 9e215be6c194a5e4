#include "convert.hpp"

namespace convexreg::bindings {
namespace {

// Each in the order of its enum.
constexpr std::array<std::string_view, 2> shapeNames{"convex", "concave"};
constexpr std::array<std::string_view, 3> monotoneNames{"none", "increasing", "decreasing"};
constexpr std::array<std::string_view, 3> lossNames{"squared", "expectile", "quantile"};
constexpr std::array<std::string_view, 3> cutsNames{"weighted", "agcp", "greedy"};

template <class Choice>
std::optional<Choice> choice(const val& options, const char* name,
                             std::span<const std::string_view> names) {
  const val text = options[name];
  if (text.isUndefined()) return std::nullopt;
  return static_cast<Choice>(toChoice(text, name, names));
}

void readSlopeLimits(const val& from, Options& to) {
  if (const val monotone = from["monotone"]; monotone.isArray()) {
    std::vector<Monotone> each(monotone["length"].as<int>());
    for (int j = 0; j < std::ssize(each); ++j) {
      each[j] =
          static_cast<Monotone>(toChoice(monotone[j], join({"monotone[", j, "]"}), monotoneNames));
    }
    to.monotone = each;
  } else {
    to.monotone = choice<Monotone>(from, "monotone", monotoneNames).value_or(Monotone::None);
  }
  if (const val lipschitz = from["lipschitz"]; lipschitz.isNumber()) {
    to.lipschitz = lipschitz.as<double>();
  } else if (lipschitz.isString()) {
    to.lipschitz = CrossValidated{};
  } else if (!lipschitz.isUndefined()) {
    to.lipschitz = toVector(lipschitz);
  }
}

}  // namespace

Options toOptions(const val& options) {
  Options to;
  to.method = choice<Method>(options, "method", methodNames).value_or(to.method);
  to.shape = choice<Shape>(options, "shape", shapeNames).value_or(to.shape);
  readSlopeLimits(options, to);
  if (const auto range = field<val>(options, "range")) {
    to.range = {(*range)[0].as<double>(), (*range)[1].as<double>()};
  }
  if (const auto domain = field<val>(options, "domain")) {
    to.domain = {toVector((*domain)["lower"]), toVector((*domain)["upper"])};
  }
  if (const auto weights = field<val>(options, "weights")) to.weights = toVector(*weights);
  to.loss = choice<LossKind>(options, "loss", lossNames).value_or(to.loss);
  to.level = field<double>(options, "level");
  to.ridge = field<double>(options, "ridge").value_or(to.ridge);
  if (const val cells = options["cells"]; cells.isNumber()) {
    to.cells = cells.as<int>();
  } else if (!cells.isUndefined()) {
    to.cells = toIndices(cells);
  }
  to.planes = field<int>(options, "planes");
  to.restarts = field<int>(options, "restarts");
  to.cuts = choice<Cuts>(options, "cuts", cutsNames);
  to.seed = toSeed(options["seed"]);
  to.tolerance = field<double>(options, "tolerance");
  to.timeLimit = field<double>(options, "timeLimit");
  to.onProgress = toListener(options["onProgress"]);
  to.trace = field<bool>(options, "trace").value_or(to.trace);
  return to;
}

}  // namespace convexreg::bindings
