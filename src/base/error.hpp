#pragma once

#include <concepts>
#include <string_view>
#include <variant>

#include "convexreg/error.hpp"

namespace convexreg {

/// Text or a number in a message. Streams and std::format would double the WebAssembly's size. It
/// only refers to its text, so a message that is never joined costs next to nothing.
struct Phrase {
  Phrase(const char* words) : part(words) {}
  Phrase(std::string_view words) : part(words) {}
  Phrase(const std::string& words) : part(words) {}
  Phrase(double number) : part(number) {}
  Phrase(std::integral auto number) : part(static_cast<double>(number)) {}
  std::variant<std::string_view, double> part;
};

std::string join(std::initializer_list<Phrase> phrases);
[[noreturn]] void fail(ErrorCode code, std::initializer_list<Phrase> message);

}  // namespace convexreg
