#pragma once

#include <emscripten/val.h>

#include <optional>
#include <span>
#include <string>

#include "convexreg/types.hpp"

// Plain JavaScript data, copied each way, so that callers have nothing to free. `val` calls into
// JavaScript five times for each property, which costs more than a small fit. These call
// values.js once.
namespace convexreg::bindings {

using emscripten::val;

/// A property's name. values.js remembers it by its address, so it must be a literal.
struct Name {
  consteval Name(const char* literal) : text(literal) {}
  const char* text;
};

/// Describes a value for values.js to make. It refers to its argument, so use it at once.
class Value {
 public:
  Value(double number) : kind_(Kind::Number), number_(number) {}
  Value(int number) : Value(static_cast<double>(number)) {}
  Value(bool truth) : kind_(Kind::Boolean), number_(truth ? 1 : 0) {}
  Value(std::string_view text) : Value(Kind::Text, text) {}
  Value(const std::string& text) : Value(Kind::Text, text) {}
  Value(const char* text) : Value(std::string_view(text)) {}
  Value(const val& made) : kind_(Kind::Handle), data_(made.as_handle()) {}
  /// As a Float64Array, and as an Int32Array.
  Value(const Vector& numbers) : Value(Kind::Doubles, numbers) {}
  Value(const RowMatrix& numbers) : Value(Kind::Doubles, numbers) {}
  Value(const Indices& numbers) : Value(Kind::Integers, numbers) {}
  template <class Item>
  Value(const std::optional<Item>& item) : Value(item ? Value(*item) : Value()) {}

  /// As a plain array.
  static Value list(const Vector& numbers) { return {Kind::DoubleList, numbers}; }
  static Value list(const std::vector<double>& numbers) { return {Kind::DoubleList, numbers}; }
  static Value list(const Indices& numbers) { return {Kind::IntegerList, numbers}; }

  /// An absent value leaves its property out.
  Value() = default;
  Value onlyIf(bool present) const { return present ? *this : Value(); }
  Value unlessEmpty() const { return onlyIf(number_ > 0); }

 private:
  /// In the order of `makers` in values.js.
  enum class Kind {
    Absent,
    Number,
    Boolean,
    Text,
    Handle,
    Doubles,
    Integers,
    DoubleList,
    IntegerList
  };

  template <class Items>
  Value(Kind kind, const Items& items)
      : kind_(kind), data_(items.data()), number_(static_cast<double>(items.size())) {}

  [[maybe_unused]] Kind kind_ = Kind::Absent;
  [[maybe_unused]] const void* data_ = nullptr;
  /// Of text or a list: its length.
  double number_ = 0;
};

struct Property {
  Name name;
  Value value;
};

val make(const Value& value);
val object(std::initializer_list<Property> properties);

template <class Items, class Convert>
val fromEach(const Items& items, Convert convert) {
  val array = val::array();
  int at = 0;
  for (const auto& item : items) array.set(at++, convert(item));
  return array;
}

/// As { data, columns }.
val fromMatrix(const RowMatrix& matrix);

// wasm/src has checked the types of what these read.
val get(const val& object, Name name);
int lengthOf(const val& array);
Vector toVector(const val& numbers);
Indices toIndices(const val& numbers);
/// From { data, columns }.
RowMatrix toMatrix(const val& matrix);

/// An optional property.
template <class Item>
std::optional<Item> field(const val& object, Name name) {
  const val value = get(object, name);
  return value.isUndefined() ? std::nullopt : std::optional(value.as<Item>());
}

/// `convert` takes an item and its place.
template <class Convert>
auto toEach(const val& array, Convert convert) {
  std::vector<decltype(convert(array, 0))> items;
  const int count = lengthOf(array);
  items.reserve(count);
  for (int at = 0; at < count; ++at) items.push_back(convert(array[at], at));
  return items;
}

}  // namespace convexreg::bindings
