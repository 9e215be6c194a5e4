#pragma once

#include <functional>
#include <span>

#include "base/error.hpp"
#include "convexreg/fit.hpp"
#include "values.hpp"

// The library's types, to and from JavaScript's.
namespace convexreg::bindings {

std::uint64_t toSeed(const val& number);
Model toModel(const val& model);
/// The model that wasm/src/convex/cache.ts put in this slot.
const Model& cachedModel(int slot);
Options toOptions(const val& options);
decltype(Options::monotone) toMonotone(const val& options);
/// The callback returns false to abort. It must not throw.
Listener toListener(const val& callback);

using Names = std::span<const std::string_view>;

/// The position of a string among `names`, or an Error that lists them. `place` is that of the
/// string in the option's list, if it has one.
int positionOf(const val& text, Name option, Names names, std::optional<int> place = {});

/// An optional property that names one of an enum's values. `names` are in the enum's order.
template <class Choice>
std::optional<Choice> choice(const val& options, Name option, Names names) {
  const val text = get(options, option);
  if (text.isUndefined()) return std::nullopt;
  return static_cast<Choice>(positionOf(text, option, names));
}

/// The same for all inputs, or for each. The default is the enum's first value.
template <class Choice>
std::variant<Choice, std::vector<Choice>> choices(const val& options, Name option, Names names) {
  const val given = get(options, option);
  if (given.isUndefined()) return Choice{};
  if (!given.isArray()) return static_cast<Choice>(positionOf(given, option, names));
  return toEach(given, [&](const val& text, int place) {
    return static_cast<Choice>(positionOf(text, option, names, place));
  });
}

val fromPlanes(const Planes& planes, Value softness = {});
/// Undefined if there are none.
val fromCovariates(const std::vector<Covariate>& covariates);
val fromModel(const Model& model);
Value fromStatus(Status status);
val fromReport(const Report& report);

/// The result of `call`, or { failure: { code, message } }. No C++ exception reaches JavaScript.
val guarded(const std::function<val()>& call);

}  // namespace convexreg::bindings
