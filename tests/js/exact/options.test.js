import { fit } from 'convex-regression';
import { expect, test } from 'vitest';
import {
  dot,
  expectClose,
  expectRefusal,
  paperBounds,
  sample,
  sum,
  times,
} from '../support/samples.js';

const { x, y } = sample('full', 60, 2);
const lse = (options) => fit(x, y, { method: 'lse', ...options });

test.each([
  [[1, Number.NaN], [1, 2], {}, /x\[1\] is NaN/],
  [
    [
      [1, 2],
      [3, Infinity],
    ],
    [1, 2],
    {},
    /x\[1\]\[1\] is Infinity/,
  ],
  [[1, 2], [1, -Infinity], {}, /y\[1\] is -Infinity/],
  [[1, 2], [1], {}, /y has length 1, but x has 2 rows/],
  [[], [], {}, /x has no rows/],
  [[1, 2], [1, 2], { weights: [1, -1] }, /weights\[1\] is -1/],
  [[1, 2], [1, 2], { weights: [0, 0] }, /weights are all 0/],
  [[0, 1e-300], [0, 1e300], {}, /beyond the range of a double/],
])('x = %j, y = %j, %j is refused', (points, values, options, words) => {
  expectRefusal(() => fit(points, values, { method: 'lse', ...options }), 'invalid-data', words);
});

test.each([
  [{ range: [2, 1] }, /range is \[2, 1\]/],
  [{ range: [Number.NaN, 1] }, /range is \[NaN, 1\]/],
  [{ lipschitz: [1, -2] }, /lipschitz\[1\] is -2/],
  [{ lipschitz: [1] }, /lipschitz has length 1, but x has 2 inputs/],
  [{ monotone: ['none', 'up'] }, /monotone\[1\] is 'up'/],
  [{ domain: { lower: [-2, 3], upper: [2, 2] } }, /domain.lower\[1\] is 3/],
  [{ domain: { lower: [-2, 0], upper: [2, 2] } }, /x\[\d+\]\[1\] is -.*outside the domain/],
  [{ level: 0.9 }, /level has no meaning for the squared loss/],
  [{ loss: 'quantile', level: 1 }, /level is 1/],
  [{ ridge: -1 }, /ridge is -1/],
  [{ method: 'plse', cells: 0 }, /cells is 0/],
  [{ method: 'plse', cells: [1, 2] }, /cells has length 2/],
  [{ tolerance: 0 }, /tolerance is 0/],
  [{ timeLimit: -1 }, /timeLimit is -1/],
])('%j is refused', (options, words) => expectRefusal(() => lse(options), 'invalid-option', words));

test('an option that a method cannot honour names the methods that can', () => {
  expectRefusal(() => lse({ cells: 3 }), 'unsupported-option', /cells.*'plse'/);
  expectRefusal(
    () => lse({ method: 'cap', monotone: 'increasing' }),
    'unsupported-option',
    /monotone.*'lse'/,
  );
});

test('sizes past the limits name a method that works', () => {
  const tall = sample('full', 100_001, 2);
  expectRefusal(() => fit(tall.x, tall.y, { method: 'lse' }), 'too-large', /100000.*'auto'/);
  const wide = sample('full', 3, 1001);
  expectRefusal(() => fit(wide.x, wide.y, { method: 'linear' }), 'too-large', /fitAdditive/);
});

test("a PLSE's cells follow its seed, or the caller's labels", () => {
  const plse = (options) => lse({ method: 'plse', ...options });
  expect(plse({ seed: 5 }).planes).toEqual(plse({ seed: 5 }).planes);
  expect(plse({ seed: 5 }).planes).not.toEqual(plse({ seed: 6 }).planes);
  const halves = plse({ cells: x.map(([a]) => (a < 0 ? 'left' : 'right')) });
  expect(halves.planes).toHaveLength(2);
  const weights = x.map(([a]) => (a < 0 ? 1 : 0));
  expectClose(fit(x, halves.fitted, { method: 'linear', weights }).report.objective, 0);
});

test.each([{ loss: 'quantile' }, { loss: 'expectile' }, { loss: 'quantile', ridge: 0.01 }])(
  'on noise alone, %o takes about as many rounds as least squares',
  (options) => {
    const noise = sample(() => 0, 300, 3);
    const reportOf = (more) =>
      fit(noise.x, noise.y, { method: 'lse', monotone: 'increasing', ...more }).report;
    const report = reportOf({ ...options, level: 0.95 });
    expect(report.status).toBe('optimal');
    expect(report.rounds).toBeLessThan(2.5 * reportOf({}).rounds);
  },
);

test('a loose tolerance takes fewer rounds, and stays near the optimum', () => {
  const [loose, tight] = [lse({ tolerance: 1e-3 }).report, lse().report];
  expect(loose.rounds).toBeLessThan(tight.rounds);
  expect(loose.lowerBound).toBeLessThanOrEqual(tight.objective);
  expectClose(loose.objective / tight.objective, 1, 1e-3);
});

test.each(['weighted', 'agcp', 'greedy'])(
  'the trace of the %s loop describes its rounds',
  (cuts) => {
    const options = {
      ...paperBounds(2),
      cuts,
      shape: 'concave',
      weights: y.map((_, i) => (i ? 1 : 0)),
    };
    const mirrored = y.map((value) => -value);
    const model = fit(x, mirrored, { ...options, method: 'lse', trace: true });
    const { trace, report } = model;
    expect(model.planes).toEqual(fit(x, mirrored, { ...options, method: 'lse' }).planes);
    expect(trace.map((step) => step.step)).toEqual(times(report.rounds, (round) => round + 1));
    for (const { planes, cellOf, violated } of trace) {
      expect(cellOf[0]).toBe(-1);
      const height = (k, i) => planes[k].intercept + dot(planes[k].slope, x[i]);
      for (const { cell, rows } of violated)
        expect(height(cell, rows[0])).toBeLessThan(height(cellOf[rows[0]], rows[0]));
    }
    expect(trace[0].added.length).toBeGreaterThan(0);
    expect(trace.at(-1)).toMatchObject({
      added: [],
      violated: [],
      constraints: report.constraints,
    });
    expectClose(trace.at(-1).objective, report.objective, 1e-6);
    expect(report.constraints).toBeLessThan((59 * 58) / 4);
  },
);

test('AGCP starts from one aggregate per row, and greedy from nothing', () => {
  const [agcp, greedy] = ['agcp', 'greedy'].map((cuts) => lse({ cuts, trace: true }).trace);
  expect([agcp[0].constraints, greedy[0].constraints]).toEqual([60, 0]);
  expect(greedy.at(-1).constraints).toBe(sum(greedy, (step) => step.added.length));
  // Each round solves a tighter relaxation.
  for (const trace of [agcp, greedy]) {
    trace.slice(1).forEach((step, before) => {
      expect(step.objective).toBeGreaterThan(trace[before].objective - 1e-7);
    });
  }
});

test('the domain constraints come last, and all at once', () => {
  const domain = { lower: [-4, -4], upper: [4, 4] };
  const { trace } = lse({ cuts: 'agcp', range: [-Infinity, 8], domain, trace: true });
  const rounds = trace.filter(({ added }) => added.some(({ rows }) => rows.length === 0));
  expect(rounds).toHaveLength(1);
  expect(rounds[0].added).toHaveLength(60);
  expect(rounds[0].violated).toEqual([]);
});
