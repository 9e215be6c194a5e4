import { expect, test } from 'vitest';
import { failures } from './check.js';

test('every method keeps its promises on awkward data', () => {
  expect([...failures(1, 1000)]).toEqual([]);
});
