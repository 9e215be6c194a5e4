#include "base/error.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace convexreg {
namespace {

std::string spell(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.15g", number);
  return digits.data();
}

}  // namespace

std::string join(std::initializer_list<Phrase> phrases) {
  std::string text;
  for (const auto& [part] : phrases) {
    if (const auto* words = std::get_if<std::string_view>(&part)) text += *words;
    if (const auto* number = std::get_if<double>(&part)) text += spell(*number);
  }
  return text;
}

void fail(ErrorCode code, std::initializer_list<Phrase> message) {
  throw Error(code, join(message));
}

}  // namespace convexreg
