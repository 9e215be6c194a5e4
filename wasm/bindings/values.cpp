#include "values.hpp"

namespace convexreg::bindings {

using emscripten::EM_VAL;

// values.js defines these.
extern "C" {
EM_VAL makeValue(const Value* value);
EM_VAL makeObject(const Property* properties, int count);
EM_VAL readProperty(EM_VAL object, const char* name);
int readLength(EM_VAL array);
void readDoubles(EM_VAL numbers, double* to);
void readIntegers(EM_VAL numbers, int* to);
}

static_assert(sizeof(Value) == 16 && sizeof(Property) == 24, "values.js reads this layout.");

val make(const Value& value) { return val::take_ownership(makeValue(&value)); }

val object(std::initializer_list<Property> properties) {
  return val::take_ownership(makeObject(properties.begin(), static_cast<int>(properties.size())));
}

val fromMatrix(const RowMatrix& matrix) {
  return object({{"data", matrix}, {"columns", static_cast<int>(matrix.cols())}});
}

val get(const val& object, Name name) {
  return val::take_ownership(readProperty(object.as_handle(), name.text));
}

int lengthOf(const val& array) { return readLength(array.as_handle()); }

Vector toVector(const val& numbers) {
  Vector vector(lengthOf(numbers));
  readDoubles(numbers.as_handle(), vector.data());
  return vector;
}

Indices toIndices(const val& numbers) {
  Indices indices(lengthOf(numbers));
  readIntegers(numbers.as_handle(), indices.data());
  return indices;
}

RowMatrix toMatrix(const val& matrix) {
  const val data = get(matrix, "data");
  const int columns = get(matrix, "columns").as<int>();
  RowMatrix rows(lengthOf(data) / columns, columns);
  readDoubles(data.as_handle(), rows.data());
  return rows;
}

}  // namespace convexreg::bindings
