import { expect, test } from 'vitest';
import { batchesOf } from '../../scripts/batches.mjs';

const hiding = (line) => `namespace convexreg {\nnamespace {\n\n${line}\n\n}  // namespace\n}\n`;
const batches = (texts, headers = [], size = 40) =>
  batchesOf(new Map(Object.entries(texts)), headers, size);

test.each([
  'constexpr int mostRows = 4;',
  'constexpr std::array widths{1, 2};',
  'std::optional<double> lengthOf(const Vector& values) {',
  'struct Entry {',
  'using Lanes = Points::Lanes;',
])('two files that each hide %s are read apart', (line) => {
  expect(batches({ a: hiding(line), b: hiding(line), c: hiding('int other();') })).toEqual([
    ['a', 'c'],
    ['b'],
  ]);
});

test("a file that hides a header's type is read alone", () => {
  const texts = { a: hiding('struct Entry {'), b: '', c: '' };
  expect(batches(texts, ['class Entry {'])).toEqual([['b', 'c'], ['a']]);
});

test('every file is in one batch, of a limited size', () => {
  expect(batches({ a: '', b: '', c: '' }, [], 2)).toEqual([['a', 'b'], ['c']]);
});
