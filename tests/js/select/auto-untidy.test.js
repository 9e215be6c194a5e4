import { confidenceBand, fit } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import { designs, drawDesign, freshRows, relativeError } from '../support/realistic.js';
import { expectClose, mean, meanSquaredError, sample, sum, times } from '../support/samples.js';

const fitDesign = (name, options, seed = 1) => {
  const drawn = drawDesign(designs[name], seed);
  return { ...drawn, model: fit(drawn.x, drawn.y, { ...designs[name].options, ...options }) };
};
const largest = (values) => Math.max(...values.map(Math.abs));

test.each(Object.keys(designs))('%s: the error is far below the noise, in one formula', (name) => {
  const { model } = fitDesign(name);
  // Rows far beyond the largest would measure extrapolation instead.
  const fresh = freshRows(designs[name], 1000, model.domain);
  expect(relativeError(model, fresh)).toBeLessThan(0.3);
  expect(model.export('spreadsheet').length).toBeLessThanOrEqual(8192);
});

test('a power law over many decades is never taken for another shape', () => {
  const design = {
    ...designs['learning curve'],
    rows: 150,
    truth: ([made]) => made ** 0.8,
    spread: (value) => 0.2 * value,
    noise: 'skewed',
  };
  for (const seed of times(40, (k) => k + 1)) {
    const { x, y } = drawDesign(design, seed);
    const { learners } = fit(x, y, { shape: 'concave' }).report;
    expect(learners.filter(({ name }) => name.startsWith('unweighted'))).toEqual([]);
  }
});

describe('noise', () => {
  test.each([
    ['hospital costs', /^grows with the fit$/],
    ['harvests', /^grows with the fit/],
    ['a widening cone', /^grows with input 0$/],
    ['mistyped readings', /^even; heavy tails$/],
    ['a far row', /^even$/],
  ])('is described: %s', (name, words) => {
    expect(fitDesign(name).model.report.noise).toMatch(words);
  });

  test('that is skewed leaves the fit at the mean, not the median', () => {
    const { x, y, truth } = sample('full', 2000, 1);
    const skewed = y.map((value, i) => truth[i] + Math.exp(0.8 * (value - truth[i])));
    const { fitted } = fit(x, skewed);
    expectClose(
      mean(fitted, (value, i) => value - truth[i]),
      Math.exp(0.32),
      0.1,
    );
  });

  test.each([
    ['yes or no', (value) => Number(value > 0)],
    ['mostly 0', (value) => Math.max(value - 1, 0)],
    ['mostly next to 0', (value, i) => Math.max(value - 1, 0) + 0.01 * Math.sin(i)],
  ])('does not swallow an output that is %s', (_, observe) => {
    const { x, y } = sample('full', 300, 2);
    const outputs = y.map(observe);
    const { report, fitted } = fit(x, outputs);
    expect(report.rSquared).toBeGreaterThan(0.5);
    expectClose(mean(fitted) / mean(outputs), 1, 0.15);
  });

  test('is not mistaken for the misfit of a shape that is rich and nearly noiseless', () => {
    const bowls = ([a, b]) => 60 * Math.max((a - 1) ** 2 + b * b, 2 * b * b + a + 2);
    for (const seed of [1, 2, 3]) {
      const { x, y, truth } = sample(bowls, 150, 2, { seed });
      const { report, fitted } = fit(x, y);
      expect(report.noise).toBe('even');
      expect(meanSquaredError(fitted, truth)).toBeLessThan(2);
    }
  });

  test('of rare, large claims is not given more trends than the rows can show', () => {
    const { x, y, truth } = sample(([a, b]) => Math.exp(0.6 * a - 0.3 * b), 600, 2);
    const claims = y.map((value, i) => {
      const chance = value - truth[i];
      return 0.02 * Math.sin(i) + (chance > 0.84 ? 8.9 * truth[i] * (chance - 0.84) : 0);
    });
    expect(fit(x, claims).report.noise).toMatch(/^grows with [a-z0-9 ]{7}; far from normal$/);
  });

  test('does not swallow a wall beside a bowl, in any of many samples', () => {
    const wall = ([a]) => a * a + 300 * Math.max(-a - 1.8, 0);
    for (const seed of times(12, (k) => k + 1)) {
      const { x, y, truth } = sample(wall, 200, 1, { seed, noise: 0.3 });
      expect(meanSquaredError(fit(x, y).fitted, truth)).toBeLessThan(0.1);
    }
  });

  test('does not swallow a steep bend at the edge', () => {
    const { x, y, truth } = sample(([a]) => 1000 * Math.max(a - 1.8, 0), 250, 2);
    const { report, fitted } = fit(x, y);
    expect(report.noise).toBe('even');
    expect(meanSquaredError(fitted, truth)).toBeLessThan(0.1);
  });

  test('and skewed inputs leave no trace of units or order', () => {
    const { x, y, model } = fitDesign('hospital costs');
    const convert = (row) => row.map((value, j) => value * 10 ** (4 * j - 3));
    const other = fit(x.map(convert).reverse(), y.map((value) => 7e5 * value).reverse());
    expectClose(
      other.predict(x.map(convert)).map((value) => value / 7e5),
      model.fitted,
      1e-7,
    );
  });
});

test('a far row is reached, and one that cannot be is ignored', () => {
  const { x, y, model } = fitDesign('a far row');
  expectClose(model.fitted[0], y[0], 2);
  const mistyped = fit(x, [3, ...y.slice(1)]);
  expect(relativeError(mistyped, freshRows(designs['a far row']))).toBeLessThan(0.4);
});

describe.each(['auto', 'softmax'])('%s', (method) => {
  test('keeps a median through one wild value', () => {
    const { x, y, truth } = sample('full', 150, 2, { noise: 0.3 });
    const { fitted } = fit(x, [-1e9, ...y.slice(1)], { method, loss: 'quantile' });
    expect(meanSquaredError(fitted.slice(1), truth.slice(1))).toBeLessThan(0.06);
  });

  test.each([0.0001, 0.9999])('makes the quantile %f an envelope that touches', (level) => {
    const { y, model } = fitDesign('harvests', { method, loss: 'quantile', level });
    const gaps = y.map((value, i) => (Math.sign(level - 0.5) * -model.residuals[i]) / value);
    expect(Math.min(...gaps)).toBeGreaterThan(-1e-5);
    expect(Math.min(...gaps)).toBeLessThan(0.05);
    expect(gaps.toSorted((a, b) => a - b)[125]).toBeLessThan(1.5);
  });

  test('learns from light rows between overwhelming ones', () => {
    const { x, y, truth } = sample('full', 30, 1, { noise: 0.3 });
    const weights = [1e9, 1e9, ...y.map(() => 1)];
    const { fitted } = fit([[-2.5], [2.5], ...x], [17, 17, ...y], { method, weights });
    expectClose(fitted.slice(0, 2), [17, 17], 1e-3);
    expect(meanSquaredError(fitted.slice(2), truth)).toBeLessThan(0.1);
  });

  test('passes through a small table without noise', () => {
    const x = times(12, (i) => [i % 4, Math.floor(i / 4)]);
    const y = x.map(([a, b]) => Math.exp(0.7 * a - b) + (a - b) ** 2);
    expect(largest(fit(x, y, { method }).residuals)).toBeLessThan(0.02);
  });
});

test('a high quantile follows the noise at the small end as at the large', () => {
  const { model } = fitDesign('harvests', { loss: 'quantile', level: 0.9 });
  const { x, y, truth } = freshRows(designs.harvests, 4000);
  const frontier = model.predict(x);
  for (const isSmall of [true, false]) {
    const rows = times(4000, (i) => i).filter((i) => truth[i] < 1 === isSmall);
    expectClose(
      mean(rows, (i) => Number(y[i] < frontier[i])),
      0.9,
      0.05,
    );
  }
});

test('three points on a plane give that plane', () => {
  const x = times(3, (i) => [i, i * i]);
  expect(fit(x, [1, 4, 2]).toJSON().terms[0].planes).toHaveLength(1);
});

describe('among 200 inputs', () => {
  test('a few that curve are found', () => {
    const target = (point) => (point[5] - point[170]) ** 2 + 2 * Math.abs(point[60]);
    const { x, y } = sample(target, 300, 200, { noise: 0.5 });
    const fresh = sample(target, 300, 200, { seed: 2 });
    expect(meanSquaredError(fit(x, y).predict(fresh.x), fresh.truth)).toBeLessThan(0.1);
  });

  test('many weak ones still add up', () => {
    const target = (point) => point[0] ** 2 + 0.06 * sum(point);
    const { x, y } = sample(target, 600, 200, { noise: 0.5 });
    const fresh = sample(target, 300, 200, { seed: 2 });
    // Without them the error would be 0.96.
    expect(meanSquaredError(fit(x, y).predict(fresh.x), fresh.truth)).toBeLessThan(0.35);
  });
});

test('a band is as narrow at the small end as the noise there allows', () => {
  const { x, y } = drawDesign(designs.harvests, 1);
  const points = [0.15, 1, 7].map((size) => [size, size]);
  const { lower, upper } = confidenceBand(x, y, points, { shape: 'concave', replicates: 39 });
  points.map(designs.harvests.truth).forEach((value, i) => {
    expect((upper[i] - lower[i]) / value).toBeLessThan(0.35);
    expectClose((upper[i] + lower[i]) / 2, value, upper[i] - lower[i]);
  });
});

test('a steep wall at the edge of the rows is seldom taken for blunders', () => {
  const noises = times(30, (k) => {
    const { x, y } = sample(([a]) => 1 / (2.05 - a) + a * a, 60, 1, { seed: k + 1 });
    return fit(x, y).report.noise;
  });
  expect(noises.filter((noise) => noise.includes('heavy tails')).length).toBeLessThan(3);
});
