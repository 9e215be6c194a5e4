#pragma once

#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>

namespace convexreg {

enum class ErrorCode {
  InvalidData,
  InvalidOption,
  UnsupportedOption,
  InvalidModel,
  TooLarge,
  SolverFailed,
  Aborted
};

/// What the library throws. The message names the argument, the place, and the way out.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// Text or a number in a message. Streams and std::format would double the WebAssembly's size.
struct Phrase {
  Phrase(const char* words) : text(words) {}
  Phrase(std::string_view words) : text(words) {}
  Phrase(std::string words) : text(std::move(words)) {}
  Phrase(double number);
  Phrase(std::integral auto number) : Phrase(static_cast<double>(number)) {}
  std::string text;
};

std::string join(std::initializer_list<Phrase> phrases);
[[noreturn]] void fail(ErrorCode code, std::initializer_list<Phrase> message);

}  // namespace convexreg
