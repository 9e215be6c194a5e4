import { expect, test } from 'vitest';
import { failures } from './check.js';

test('every method keeps its promises on awkward data', () => {
  expect([...failures(1, 1000)]).toEqual([]);
});

test.each([
  ['a quantile fit that creeps along very light rows', 56490],
  ['planes of rank-deficient cells that tie on a grid', 97091],
  ['cliffs between near twins', 8412],
])('%s', (_, seed) => expect([...failures(seed, 1)]).toEqual([]));
