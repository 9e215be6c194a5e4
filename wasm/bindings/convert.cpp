#include "convert.hpp"

namespace convexreg::bindings {
namespace {

val failure(std::string_view code, std::string_view message) {
  return object({{"failure", object({{"code", code}, {"message", message}})}});
}

Covariate toCovariate(const val& from, int /*place*/) {
  return {.input = get(from, "input").as<int>(),
          .coefficient = get(from, "coefficient").as<double>(),
          .standardError = field<double>(from, "standardError"),
          .origin = field<double>(from, "origin").value_or(0)};
}

Term toTerm(const val& from, int /*place*/) {
  return {{toMatrix(get(from, "slopes")), toVector(get(from, "intercepts"))},
          get(from, "softness").as<double>()};
}

val fromTerm(const Term& term) { return fromPlanes(term.planes, term.softness); }

}  // namespace

std::uint64_t toSeed(const val& number) {
  if (number.isUndefined()) return defaultSeed;
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(number.as<double>()));
}

int positionOf(const val& text, Name option, Names names, std::optional<int> place) {
  const auto chosen = text.as<std::string>();
  const auto found = std::ranges::find(names, chosen);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  std::string all;
  for (const std::string_view name : names) all += join({all.empty() ? "'" : ", '", name, "'"});
  fail(ErrorCode::InvalidOption, {option.text, place ? join({"[", *place, "]"}) : "", " is '",
                                  chosen, "'. Use one of ", all, "."});
}

Model toModel(const val& model) {
  const val covariates = get(model, "covariates");
  return {.shape = get(model, "concave").isTrue() ? Shape::Concave : Shape::Convex,
          .convex = {.terms = toEach(get(model, "terms"), toTerm),
                     .floor = get(model, "floor").as<double>()},
          .domain = {toVector(get(model, "lower")), toVector(get(model, "upper"))},
          .covariates =
              covariates.isUndefined() ? std::vector<Covariate>() : toEach(covariates, toCovariate),
          .multiplicative = get(model, "multiplicative").isTrue(),
          .kinkTolerance = get(model, "kinkTolerance").as<double>()};
}

val fromPlanes(const Planes& planes, Value softness) {
  return object({{"slopes", fromMatrix(planes.slopes)},
                 {"intercepts", planes.intercepts},
                 {"softness", softness}});
}

val fromCovariates(const std::vector<Covariate>& covariates) {
  if (covariates.empty()) return val::undefined();
  return fromEach(covariates, [](const Covariate& covariate) {
    return object({{"input", covariate.input},
                   {"coefficient", covariate.coefficient},
                   {"origin", covariate.origin},
                   {"standardError", covariate.standardError}});
  });
}

val fromModel(const Model& model) {
  return object({{"concave", model.shape == Shape::Concave},
                 {"floor", model.convex.floor},
                 {"lower", model.domain.lower},
                 {"upper", model.domain.upper},
                 {"kinkTolerance", model.kinkTolerance},
                 {"covariates", fromCovariates(model.covariates)},
                 {"multiplicative", Value(true).onlyIf(model.multiplicative)},
                 {"terms", fromEach(model.convex.terms, fromTerm)}});
}

val guarded(const std::function<val()>& call) {
  // In the order of ErrorCode.
  static constexpr std::array codes{"invalid-data",  "invalid-option", "unsupported-option",
                                    "invalid-model", "too-large",      "solver-failed",
                                    "aborted"};
  constexpr std::string_view outOfMemory = "There is not enough memory. Use fewer rows or inputs.";
  try {
    return call();
  } catch (const Error& error) {
    return failure(codes[static_cast<int>(error.code())], error.what());
  } catch (const std::bad_alloc&) {
    return failure("out-of-memory", outOfMemory);
  } catch (const std::length_error&) {
    return failure("out-of-memory", outOfMemory);
  } catch (const std::exception& error) {
    return failure("solver-failed", error.what());
  }
}

}  // namespace convexreg::bindings
