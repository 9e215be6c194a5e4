import { fit } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import {
  dot,
  expectClose,
  expectRefusal,
  mean,
  meanSquaredError,
  random,
  sample,
  sum,
  times,
} from './support/samples.js';

const planeAt = ({ intercept, slope }, point) => intercept + dot(slope, point);
const top = (planes, point) => Math.max(...planes.map((plane) => planeAt(plane, point)));
const cellSizes = ({ planes, cellOf }) =>
  planes.map((_, k) => cellOf.filter((cell) => cell === k).length);
const { x, y } = sample('full', 300, 2);
const points = sample('full', 50, 2, { seed: 2 }).x;

/** Test errors of gabalz/cvxreg on the same samples, as the mean over seeds 1 to 3. */
const peer = [
  { target: 'full', rows: 1536, inputs: 8, cap: 1.5122, amap: 1.7749, lspa: 1.972 },
  { target: 'half', rows: 1536, inputs: 8, cap: 0.4837, amap: 0.6196, lspa: 0.6062 },
  { target: 'full', rows: 500, inputs: 2, cap: 0.1557, amap: 0.381, lspa: 0.3177 },
];

describe.each(['lspa', 'cap', 'amap'])('%s', (method) => {
  test('is as accurate as an independent implementation', () => {
    const logRatios = peer.map((problem) => {
      const { target, rows, inputs } = problem;
      const fresh = sample(target, 5000, inputs, { seed: 999 });
      const error = mean([1, 2, 3], (seed) => {
        const data = sample(target, rows, inputs, { seed });
        return meanSquaredError(fit(data.x, data.y, { method }).predict(fresh.x), fresh.truth);
      });
      return Math.log(error / problem[method]);
    });
    expect(Math.exp(mean(logRatios))).toBeLessThan(1.1);
  });

  test('recovers a line as one plane, and a noiseless kink as two', () => {
    const line = fit(
      x,
      x.map(([a, b]) => 1 + 2 * a - b),
      { method },
    );
    expect(line.planes).toHaveLength(1);
    expectClose(line.planes[0].slope, [2, -1], 1e-8);
    const kink = fit(
      x,
      x.map(([a]) => Math.abs(a)),
      { method },
    );
    expectClose(
      kink.predict(points),
      points.map(([a]) => Math.abs(a)),
      1e-3,
    );
  });

  test('fits data that bends the wrong way no worse than a plane', () => {
    const concave = y.map((value) => -value);
    const plane = fit(x, concave, { method: 'linear' }).report.objective;
    expect(fit(x, concave, { method }).report.objective).toBeLessThan(plane * (1 + 1e-9));
    const mirrored = fit(x, concave, { method, shape: 'concave' }).fitted.map((value) => -value);
    expectClose(mirrored, fit(x, y, { method }).fitted);
  });

  test('breaks the ties of a symmetric grid the same way in any units', () => {
    const convert = ([a, b]) => [0.1 * a + 7.3, 1e6 * b];
    for (const side of [9, 12, 23]) {
      const grid = times(side * side, (i) => [i % side, Math.floor(i / side)]);
      const values = grid.map((point) => sum(point, (value) => (value - (side - 1) / 2) ** 2));
      const scaled = fit(
        grid.map(convert),
        values.map((value) => value / 3 + 50),
        { method },
      );
      const restored = scaled.fitted.map((value) => 3 * (value - 50));
      expectClose(restored, fit(grid, values, { method }).fitted, 1e-5);
    }
  });

  test('honours weights', () => {
    const weights = y.map((_, i) => i % 3);
    const spoiled = y.map((value, i) => (weights[i] === 0 ? 1e6 : value));
    const model = fit(x, spoiled, { method, weights });
    const kept = (values) => values.filter((_, i) => weights[i] > 0);
    const without = fit(kept(x), kept(y), { method, weights: kept(weights) });
    expectClose(model.predict(points), without.predict(points));
    expectClose(
      model.report.objective,
      sum(model.residuals, (r, i) => weights[i] * r * r),
      1e-7,
    );
  });

  test('never fits small noisy samples worse than a plane, whatever the weights', () => {
    for (let seed = 1; seed <= 300; seed++) {
      const data = sample(() => 0, 10 + (seed % 40), 1 + (seed % 2), { seed });
      const next = random(seed + 1000);
      const weights = data.y.map(() => 10 ** ((seed % 3) * 12 * next()));
      const plane = fit(data.x, data.y, { method: 'lspa', planes: 1, weights }).report.objective;
      expect(fit(data.x, data.y, { method, weights }).report.objective).toBeLessThanOrEqual(plane);
    }
  });

  test('traces the least-squares planes of its cells, and returns one of its steps', () => {
    const model = fit(x, y, { method, trace: true });
    for (const { planes, cellOf, objective, planeCount } of model.trace) {
      expect(planes).toHaveLength(planeCount);
      expectClose(
        objective,
        sum(x, (point, i) => (y[i] - top(planes, point)) ** 2),
        1e-5,
      );
      const residual = (i) => y[i] - planeAt(planes[cellOf[i]], x[i]);
      expectClose(
        sum(x, (point, i) => residual(i) * point[0]),
        0,
        1e-4,
      );
    }
    const misses = model.trace.map(({ objective }) => Math.abs(objective - model.report.objective));
    expect(Math.min(...misses)).toBeLessThan(1e-5);
    expect(model.report.status).toBe('converged');
  });

  test('returns a usable fit when time runs out', () => {
    const model = fit(x, y, { method, timeLimit: 1e-9 });
    expect(model.report.status).toBe('time-limit');
    expect(model.report.steps).toBeLessThanOrEqual(2);
    expectClose(model.report.objective, dot(model.residuals, model.residuals), 1e-7);
  });

  test('refuses too many inputs, and names a way out', () => {
    const wide = sample('full', 3, 501);
    expectRefusal(() => fit(wide.x, wide.y, { method }), 'too-large', /500 inputs.*fitAdditive/);
  });
});

test('each LSPA iteration gives every row to its highest plane', () => {
  const { trace, planes, report } = fit(x, y, {
    method: 'lspa',
    planes: 5,
    restarts: 1,
    trace: true,
  });
  expect(trace[0].planeCount).toBe(5);
  expect(planes.length).toBeLessThanOrEqual(5);
  for (const [k, next] of trace.slice(1).entries()) {
    const before = trace[k].planes;
    const highest = x.map((point) =>
      before.findIndex((plane) => planeAt(plane, point) === top(before, point)),
    );
    const pairs = new Set(highest.map((plane, i) => `${plane} ${next.cellOf[i]}`));
    expect([pairs.size, new Set(highest).size]).toEqual([next.planeCount, next.planeCount]);
  }
  expectClose(report.objective, Math.min(...trace.map(({ objective }) => objective)), 1e-4);
});

test('more LSPA starts never fit worse, and a cell per row is allowed', () => {
  const errors = [1, 3, 10].map(
    (restarts) => fit(x, y, { method: 'lspa', restarts }).report.objective,
  );
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  expect(fit(x, y, { method: 'lspa', planes: 300 }).planes.length).toBeGreaterThan(1);
});

test.each([
  ['cap', 300 / (3 * Math.log(300))],
  ['amap', Math.log2(300)],
])('%s gains one cell per split, and keeps each large enough', (method, leastRows) => {
  const { trace } = fit(x, y, { method, trace: true });
  expect(trace.map(({ phase }) => phase)).toEqual(['start', ...trace.slice(1).map(() => 'split')]);
  expect(trace.map(({ planeCount }) => planeCount)).toEqual(times(trace.length, (k) => k + 1));
  expect(Math.min(...trace.flatMap(cellSizes))).toBeGreaterThanOrEqual(leastRows);
});

test('CAP splits a skewed input that no evenly spaced knot can', () => {
  const skewed = [...times(99, (i) => i / 98), 1000];
  const model = fit(
    skewed,
    skewed.map((value) => Math.abs(value - 0.5)),
    { method: 'cap' },
  );
  expectClose(model.predict([0, 0.5, 1]), [0.5, 0, 0.5], 0.02);
});

test('a plane that time cuts short is fitted to rows from all over the data', () => {
  const [rows, columns] = [20_000, 100];
  const next = random(1);
  const data = new Float64Array(rows * columns).map(next);
  // The rows are in the order of the first input, along which the best plane is flat.
  const heights = times(rows, (i) => {
    data[i * columns] = (2 * i) / rows - 1;
    return data[i * columns] ** 2;
  });
  const { planes, report } = fit({ data, columns }, heights, { method: 'cap', timeLimit: 1e-9 });
  expect([report.status, planes.length]).toEqual(['time-limit', 1]);
  expect(Math.abs(planes[0].slope[0])).toBeLessThan(0.05);
});

describe('lspa under limits on slopes', () => {
  test.each([1, 2, 3, 4, 5])('with one plane, is the exact bounded plane (sample %i)', (seed) => {
    const drawn = sample((row) => row[0] - 2 * row[1] + row[3], 40, 4, { seed });
    const x = drawn.x.map((row) => row.map((value) => value + row[2]));
    const limits = { monotone: ['decreasing', 'none', 'increasing', 'none'], lipschitz: 0.7 };
    const model = fit(x, drawn.y, { method: 'lspa', planes: 1, ...limits });
    expectClose(model.fitted, fit(x, drawn.y, { method: 'linear', ...limits }).fitted, 1e-6);
  });

  test('finds the best rising segments, within slopes that do not hold 0', () => {
    const x = times(41, (i) => i / 10 - 2);
    const y = x.map((value) => Math.max(0.5 * value, 2 * value));
    const rising = fit(x, y, { method: 'lspa', planes: 2, slopes: [0.5, 2] });
    expectClose(rising.fitted, y, 1e-6);
    const slopes = fit(x, y, { method: 'lspa', planes: 2, slopes: [0.8, 1.5] }).gradient([-9, 9]);
    expectClose(slopes, [[0.8], [1.5]], 1e-9);
  });
});
