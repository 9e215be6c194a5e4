// Fits whose right answer is known.
import { fit } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import {
  dot,
  expectClose,
  paperBounds,
  random,
  sample,
  sum,
  times,
  voronoiCells,
} from '../support/samples.js';

const lse = (x, y, options) => fit(x, y, { method: 'lse', ...options });

// The optima of the full quadratic programs, by Clarabel 0.11.
test.each([
  ['full', 200, 1, 0, 202.9698068],
  ['full', 150, 2, 0, 109.0000073],
  ['half', 200, 8, 0, 11.71335582],
  ['full', 10000, 2, 22, 13853.3009],
  ['half', 400, 8, 55, 283.6850941],
  ['full', 300, 4, 100, 109.1704657],
])('%s, %i × %i with %i cells, under every loop', (target, rows, inputs, count, optimum) => {
  const { x, y } = sample(target, rows, inputs);
  const method = count ? { method: 'plse', cells: voronoiCells(x, count) } : { method: 'lse' };
  for (const cuts of ['weighted', 'agcp', 'greedy']) {
    const { report } = fit(x, y, { ...paperBounds(inputs), ...method, cuts });
    expect(report.status).toBe('optimal');
    expectClose([report.objective / optimum, report.lowerBound / optimum], [1, 1], 1e-8);
    expect(report.maxViolation).toBeLessThan(1e-8);
  }
});

test.each([
  ['full', 3, { ridge: 0.1 }, 228.1178497],
  ['full', 2, { loss: 'expectile', level: 0.8 }, 25.93133138],
  ['half', 2, { loss: 'quantile', level: 0.9 }, 14.9376571],
])('%s, 120 × %i, with %o', (target, inputs, options, optimum) => {
  const { x, y } = sample(target, 120, inputs);
  expectClose(lse(x, y, options).report.objective / optimum, 1, 1e-8);
});

describe.each(['weighted', 'greedy'])('by hand, with %s cuts', (cuts) => {
  test.each([
    ['ties take their mean', [1, 1, 2, 2], [1, 3, 4, 8], {}, [2, 2, 6, 6]],
    ['near ties do too', [0, 1, 1 + 1e-12, 2], [2, 0, 1, 2], {}, [2, 0.5, 0.5, 2]],
    ['a peak is flattened', [0, 1, 2], [0, 6, 0], {}, [2, 2, 2]],
    ['a concave peak stays', [0, 1, 2], [0, 6, 0], { shape: 'concave' }, [0, 6, 0]],
    ['weights pull', [0, 1, 2], [0, 6, 0], { weights: [1, 4, 1] }, [4, 4, 4]],
    ['a fall is pooled', [0, 1, 2], [2, 0, 5], { monotone: 'increasing' }, [1, 1, 5]],
    ['slopes are capped', [0, 1], [0, 10], { lipschitz: 2 }, [4, 6]],
    ['the floor holds', [0, 1, 2], [3, -2, 3], { range: [1, Infinity] }, [3, 1, 3]],
    [
      'the ceiling holds at the far end of the domain',
      [0, 1],
      [0, 1],
      { range: [-Infinity, 1], domain: { lower: [0], upper: [2] } },
      [0.2, 0.6],
    ],
    ['a range of one value', [0, 1, 2], [3, -2, 7], { range: [1, 1] }, [1, 1, 1]],
    [
      'a median ignores an outlier',
      [0, 1, 2, 3, 4],
      [0, 1, 50, 3, 4],
      { loss: 'quantile' },
      [0, 1, 2, 3, 4],
    ],
    ['an expectile leans up', [0, 0, 1], [0, 10, 9], { loss: 'expectile', level: 0.9 }, [9, 9, 9]],
    ['a ridge costs once per row', [0, 1], [0, 3], { ridge: 1 }, [1, 2]],
  ])('%s', (_, x, y, options, fitted) =>
    expectClose(lse(x, y, { ...options, cuts }).fitted, fitted, 1e-8),
  );

  test('a line is one plane, and goes on beyond the data', () => {
    const x = times(20, (i) => [i % 5, Math.floor(i / 5)]);
    const model = lse(
      x,
      x.map(([a, b]) => 1 + 2 * a + 3 * b),
      { cuts },
    );
    expect(model.planes).toHaveLength(1);
    expectClose(model.at([-10, -10]), -49, 1e-7);
  });
});

test('slopes have the least norm on standardised inputs', () => {
  // Any slope with 2·a + 200·b = 4 fits. Each input gets half of the rise.
  const model = lse(
    [
      [0, 0],
      [2, 200],
    ],
    [0, 4],
  );
  expectClose(
    model.planes.map((plane) => plane.slope),
    [[1, 0.01]],
  );
});

test.each([0, 1e-30, 7])('a constant output of %f is returned exactly', (value) => {
  const model = lse([1, 2, 4], [value, value, value], { loss: 'quantile', level: 0.9 });
  expect([model.at(100), model.report.objective]).toEqual([value, 0]);
});

test('one row, and more inputs than rows', () => {
  expect(lse([[4, 5]], [6]).at([0, 9])).toBe(6);
  const { x, y } = sample('full', 6, 20);
  expectClose(lse(x, y).fitted, y);
});

describe('the result does not depend on', () => {
  const { x, y } = sample('norm', 80, 3);
  const points = sample('norm', 40, 3, { seed: 2 }).x;
  const expected = lse(x, y).predict(points);

  test('row order', () =>
    expectClose(lse(x.toReversed(), y.toReversed()).predict(points), expected, 1e-6));

  test.each([1e-150, 1e-9, 1e12, 1e150])('units of %f', (unit) => {
    const convert = ([a, b, c]) => [unit * (a + 100), b / unit, c];
    const model = lse(
      x.map(convert),
      y.map((value) => value * Math.sqrt(unit)),
    );
    expectClose(
      model.predict(points.map(convert)).map((value) => value / Math.sqrt(unit)),
      expected,
      1e-6,
    );
  });

  test('constant inputs', () => {
    const widen = (row) => [8, ...row];
    expectClose(lse(x.map(widen), y).predict(points.map(widen)), expected);
  });

  test('rows of weight 0, even outside the domain', () => {
    const options = { weights: [0, ...y.map(() => 3)], domain: paperBounds(3).domain };
    expectClose(lse([[99, 99, 99], ...x], [1e9, ...y], options).predict(points), expected, 1e-6);
  });

  test('whether a row is repeated or weighted', () => {
    const weighted = lse(x, y, { weights: y.map((_, i) => (i < 9 ? 2 : 1)) });
    const repeated = lse([...x, ...x.slice(0, 9)], [...y, ...y.slice(0, 9)]);
    expectClose(weighted.predict(points), repeated.predict(points), 1e-6);
  });
});

test.each([0, 1e-15, 1e-13])('inputs collinear to %f fit as one input', (error) => {
  const { x, y } = sample('full', 60, 1);
  const next = random(3);
  const model = lse(
    x.map(([t]) => [t, 0.3 * t + error * next(), 1 - t]),
    y,
  );
  expectClose(model.fitted, lse(x, y).fitted, 1e-7);
});

test.each([
  ['a grid', times(196, (i) => [0.1 * (i % 14), 0.1 * Math.floor(i / 14)])],
  [
    'twins 10⁻⁷ apart',
    sample('full', 60, 2).x.flatMap(([a, b]) => [
      [a, b],
      [a + 1e-7 * b, b],
    ]),
  ],
  ['powers of one input', sample('full', 80, 1).x.map(([t]) => times(5, (j) => t ** (j + 1)))],
  [
    'sizes from 1 to 10⁷',
    sample('full', 90, 3).x.map((row) => row.map((v) => Math.exp(4 * (v + 2)))),
  ],
])('on %s, no hinge would fit the residuals', (_, x) => {
  const next = random(4);
  const y = x.map((row) => Math.log(1 + Math.hypot(...row)) ** 2 + 2 * next());
  const { residuals, fitted, report } = lse(x, y);
  expect(report.status).toBe('optimal');
  expectClose(dot(residuals, fitted) / dot(y, y), 0, 1e-7);
  for (const corner of x) {
    const direction = corner.map(() => next() - 0.5);
    const hinge = x.map((row) => Math.max(0, dot(direction, row) - dot(direction, corner)));
    expect(dot(residuals, hinge)).toBeLessThanOrEqual(1e-6 * Math.hypot(...hinge));
  }
});

test.each([
  [20000, 1],
  [300, 2],
])('a quantile fit at %i × %i has its share of rows below it', (rows, inputs) => {
  const { x, y } = sample('full', rows, inputs);
  const { residuals } = lse(x, y, { loss: 'quantile', level: 0.9 });
  expect(sum(residuals, (r) => (r < -1e-5 ? 1 : 0))).toBeLessThanOrEqual(0.9 * rows);
  expect(sum(residuals, (r) => (r < 1e-5 ? 1 : 0))).toBeGreaterThanOrEqual(0.9 * rows);
});

test('a faint ridge on data of the wrong shape ends near the fit without it', () => {
  const x = sample('full', 200, 3).x.map(([a, b, c]) => [
    2 + a,
    90 * (3 + a + 0.4 * b),
    150 * Math.exp(0.5 * (a + c)),
  ]);
  const next = random(5);
  const y = x.map(([a, b, c]) => (a * b * c) ** 0.25 + 3 * next());
  const [ridged, plain] = [1e-3, 0].map(
    (ridge) => lse(x, y, { monotone: 'increasing', ridge }).report,
  );
  expect(ridged.status).toBe('optimal');
  expect(ridged.objective).toBeGreaterThan(plain.objective);
  expectClose(ridged.objective / plain.objective, 1, 0.05);
});

test('one input without noise is interpolated, by as many planes as that takes', () => {
  const { x, y } = sample('full', 20000, 1, { noise: 0 });
  expectClose(lse(x, y).fitted, y, 1e-7);
});
