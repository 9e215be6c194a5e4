// The JavaScript side of values.hpp, as an Emscripten library. Addresses are in bytes.
addToLibrary({
  $knownNames: {},
  $nameAt__deps: ['$knownNames', '$UTF8ToString'],
  $nameAt: (address) => (knownNames[address] ??= UTF8ToString(address)),

  // A loop is several times quicker than Array.from.
  $listOf: (heap, first, count) => {
    const list = [];
    for (let at = 0; at < count; at++) list.push(heap[first + at]);
    return list;
  },

  // In the order of Value::Kind.
  $makers__deps: ['$Emval', '$UTF8ToString', '$listOf'],
  $makers: [
    () => undefined,
    (_, number) => number,
    (_, number) => number !== 0,
    (data, length) => UTF8ToString(data, length),
    (handle) => Emval.toValue(handle),
    (data, length) => HEAPF64.slice(data / 8, data / 8 + length),
    (data, length) => HEAP32.slice(data / 4, data / 4 + length),
    (data, length) => listOf(HEAPF64, data / 8, length),
    (data, length) => listOf(HEAP32, data / 4, length),
  ],
  $valueAt__deps: ['$makers'],
  $valueAt: (address) =>
    makers[HEAP32[address / 4]](HEAPU32[address / 4 + 1], HEAPF64[address / 8 + 1]),

  makeValue__sig: 'pp',
  makeValue__deps: ['$Emval', '$valueAt'],
  makeValue: (value) => Emval.toHandle(valueAt(value)),

  makeObject__sig: 'ppi',
  makeObject__deps: ['$Emval', '$nameAt', '$valueAt'],
  makeObject: (properties, count) => {
    const propertyBytes = 24;
    const valueOffset = 8;
    const object = {};
    for (let at = properties; at < properties + count * propertyBytes; at += propertyBytes) {
      const value = valueAt(at + valueOffset);
      if (value !== undefined) object[nameAt(HEAPU32[at / 4])] = value;
    }
    return Emval.toHandle(object);
  },

  readProperty__sig: 'ppp',
  readProperty__deps: ['$Emval', '$nameAt'],
  readProperty: (object, name) => Emval.toHandle(Emval.toValue(object)[nameAt(name)]),

  readLength__sig: 'ip',
  readLength__deps: ['$Emval'],
  readLength: (array) => Emval.toValue(array).length,

  readDoubles__sig: 'vpp',
  readDoubles__deps: ['$Emval'],
  readDoubles: (numbers, to) => HEAPF64.set(Emval.toValue(numbers), to / 8),

  readIntegers__sig: 'vpp',
  readIntegers__deps: ['$Emval'],
  readIntegers: (numbers, to) => HEAP32.set(Emval.toValue(numbers), to / 4),
});
