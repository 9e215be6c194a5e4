// through, between, slopes, homogeneous, covariates and the log loss, where the answer is known.
import { fit } from 'convex-regression';
import loadHighs from 'highs';
import { describe, expect, test } from 'vitest';
import {
  dot,
  expectClose,
  expectRefusal,
  normal,
  random,
  sample,
  sum,
  times,
} from '../support/samples.js';

const lse = (x, y, options) => fit(x, y, { method: 'lse', ...options });

function firms(count, inputs, seed = 1) {
  const next = random(seed);
  const x = times(count, () => {
    const size = Math.exp(normal(next));
    return times(inputs, () => size * Math.exp(0.4 * normal(next)));
  });
  return { x, y: x.map((row) => Math.hypot(...row) * Math.exp(0.15 * normal(next))), next };
}

describe.each(['weighted', 'greedy'])('by hand, with %s cuts', (cuts) => {
  test.each([
    ['a point beyond the rows', [1, 2], [2, 2], { through: { x: [0], y: [0] } }, [1.2, 2.4]],
    ['a point on a row', [0, 1, 2], [1, 0, 1], { through: { x: [1], y: [2] } }, [2, 2, 2]],
    ['an envelope', [0, 1, 2], [0, 3, 1], { between: { upper: [0, 3, 1] } }, [0, 0.5, 1]],
    [
      'equal bounds',
      [0, 1, 2],
      [3, 0, 3],
      { between: { lower: [1, 1, 1], upper: [9, 1, 2] } },
      [3, 1, 2],
    ],
    ['slopes that exclude 0', [0, 1], [4, 0], { slopes: [2, 3] }, [1, 3]],
    ['one slope', [0, 1, 2], [0, 5, 4], { slopes: [1, 1] }, [2, 3, 4]],
    ['rays', [-1, 1, 2], [3, 2, 1.5], { homogeneous: true }, [3, 1, 2]],
    ['the geometric mean', [1, 1, 2], [1, 100, 7], { loss: 'log' }, [10, 10, 7]],
  ])('%s', (_, x, y, options, fitted) =>
    expectClose(lse(x, y, { ...options, cuts }).fitted, fitted, 1e-7),
  );
});

test('the concave, increasing envelope is the frontier of data envelopment analysis', async () => {
  const highs = await loadHighs();
  const { x, y } = firms(30, 3);
  const mix = (values) => values.map((value, k) => `+ ${value} share${k}`).join(' ');
  const frontier = x.map((row) => {
    const limits = row.map((most, j) => `${mix(x.map((other) => other[j]))} <= ${most}`);
    const program = [
      'Maximize',
      mix(y),
      'Subject To',
      `${mix(y.map(() => 1))} = 1`,
      ...limits,
      'End',
    ];
    return highs.solve(program.join('\n')).ObjectiveValue;
  });
  const options = { shape: 'concave', monotone: 'increasing', between: { lower: y } };
  expectClose(lse(x, y, options).fitted, frontier, 1e-7);
});

describe('the log loss', () => {
  test.each([1, 3])('on %i input(s), finds a factor and a function without noise', (inputs) => {
    const { x, next } = firms(60, inputs);
    const rows = x.map((row) => [...row, next()]);
    const y = rows.map((row, i) => sum(x[i]) * Math.exp(0.4 * row[inputs]));
    const model = lse(rows, y, { loss: 'log', homogeneous: true, covariates: [inputs] });
    expect(model.report.status).toBe('converged');
    expectClose(model.covariates[0].coefficient, 0.4, 1e-6);
    expectClose(model.fitted, y, 1e-6);
  });

  test.each([
    ['lse', 1],
    ['lse', 3],
    ['plse', 2],
    ['linear', 2],
  ])('by %s on %i input(s), ends where no convex change gains', (method, inputs) => {
    const { x, y, next } = firms(80, inputs);
    const z = times(80, next);
    const rows = x.map((row, i) => [...row, z[i]]);
    const { fitted, covariates } = fit(rows, y, { method, loss: 'log', covariates: [inputs] });
    const residuals = y.map((value, i) => Math.log(value / fitted[i]));
    const f = z.map((value, i) => fitted[i] / Math.exp(covariates[0].coefficient * value));
    const gainOf = (change) => sum(x, (row, i) => (residuals[i] * change(row)) / f[i]);
    expectClose(
      [sum(residuals), dot(residuals, z), gainOf(() => 1), gainOf((row) => row[0])],
      [0, 0, 0, 0],
      1e-5,
    );
    for (const corner of method === 'lse' ? x : []) {
      const direction = corner.map(() => normal(next));
      expect(
        gainOf((row) => Math.max(0, dot(direction, row) - dot(direction, corner))),
      ).toBeLessThan(1e-5);
    }
  });
});

describe.each([1, 2])('on %i input(s), constraints that conflict are named', (inputs) => {
  const { x, y } = sample('full', 30, inputs);
  const along = (t) => times(inputs, () => t);
  const refuses = (options, words) =>
    expectRefusal(() => lse(x, y, options), 'invalid-option', words);

  test.each(['squared', 'quantile'])('points on a peak, under the %s loss', (loss) => {
    const through = { x: [-3, -1, 0, 1].map(along), y: [50, 0, 1, 0] };
    refuses({ through, loss }, /points 1, 2 and 3\b/);
  });

  test('a row that must lie above the chord of two points', () => {
    const through = { x: [-0.5, 0.5].map((step) => x[7].map((value) => value + step)), y: [0, 0] };
    const lower = y.map((_, i) => (i === 7 ? 0.01 : -Infinity));
    refuses({ through, between: { lower } }, /row 7 .*points 0 and 1/);
  });

  test('points that need a steeper slope', () =>
    refuses({ through: { x: [0, 1].map(along), y: [0, 10] }, lipschitz: 1 }, /points 0 and 1/));
});

test.each([0.3, 0.01, 1e-4])('a point and a corridor of ±%d far from y are kept', (width) => {
  for (let seed = 1; seed <= 40; seed++) {
    const { x, y } = sample('full', 29, 1, { seed });
    const lifted = y.map((value, i) => value + ((7 * i) % 10));
    const { fitted } = lse(x, lifted);
    const row = seed % x.length;
    const model = lse(x, y, {
      through: { x: [x[row]], y: [fitted[row]] },
      between: { lower: fitted.map((f) => f - width), upper: fitted.map((f) => f + width) },
    });
    expect(model.report.status, `seed ${seed}`).toBe('optimal');
    expectClose(model.fitted, fitted, width + 1e-6);
  }
});

test('bounds on many rows of one input agree with the cutting planes', () => {
  const { x, y, truth } = sample('full', 400, 1);
  const between = { lower: truth.map((f) => f - 0.05), upper: truth.map((f) => f + 0.05) };
  const options = { between, through: { x: [[3]], y: [28] }, loss: 'expectile', level: 0.8 };
  const [knots, cuts] = [undefined, 'greedy'].map((cuts) => lse(x, y, { ...options, cuts }).report);
  expect([knots.status, cuts.status]).toEqual(['optimal', 'optimal']);
  expectClose(knots.objective / cuts.objective, 1, 1e-7);
});
