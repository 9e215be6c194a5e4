// Fits that cross-validate, the model's members, and refusals.
import { fitAdditive } from 'convex-regression';
import { expect, test } from 'vitest';
import {
  expectClose,
  expectRefusal,
  mean,
  meanSquaredError,
  sample,
  sum,
  times,
} from '../support/samples.js';

const { x, y } = sample('additive', 150, 20);
const model = fitAdditive(x, y);

test('the default finds the four true inputs among 200', () => {
  const fresh = sample('additive', 1000, 200, { seed: 999 });
  const models = times(10, (k) => {
    const data = sample('additive', 200, 200, { seed: k + 1 });
    return fitAdditive(data.x, data.y);
  });
  expect(models.filter(({ support }) => `${support}` === '0,1,2,3').length).toBeGreaterThanOrEqual(
    8,
  );
  expect(mean(models, (one) => meanSquaredError(one.predict(fresh.x), fresh.truth))).toBeLessThan(
    0.15,
  );
});

test('on pure noise it usually chooses nothing, even if every row is there twice', () => {
  for (const copies of [1, 2]) {
    const supports = times(10, (k) => {
      const data = sample(() => 0, 100, 30, { seed: k + 1 });
      const repeated = (values) => times(copies, () => values).flat();
      return fitAdditive(repeated(data.x), repeated(data.y)).support;
    });
    expect(supports.filter(({ length }) => length === 0).length).toBeGreaterThanOrEqual(7);
  }
});

test('a single flag is found, whether y is continuous or a flag too', () => {
  const flag = times(80, (i) => i % 2);
  const noise = sample(() => 0, 80, 1).y;
  const shifted = fitAdditive(
    flag,
    flag.map((value, i) => 3 * value + noise[i]),
  );
  expectClose(shifted.at(1) - shifted.at(0), 3, 0.6);
  const flipped = fitAdditive(
    flag,
    flag.map((value, i) => (i % 7 === 0 ? 1 - value : value)),
  );
  expectClose(flipped.predict([0, 1]), [1 / 7, 6 / 7], 0.1);
});

test('one row, equal rows and a constant y give the mean', () => {
  expect(fitAdditive([[1, 2]], [3]).at([0, 0])).toBe(3);
  expect(fitAdditive([5, 5, 5], [1, 2, 6]).at(0)).toBeCloseTo(3, 12);
  expect(
    fitAdditive(
      x,
      y.map(() => 7),
    ),
  ).toMatchObject({ support: [], intercept: 7 });
});

test('a tall table is fitted closely', () => {
  const tall = sample('additive', 4000, 5);
  const fitted = fitAdditive(tall.x, tall.y);
  expect(fitted.support).toEqual([0, 1, 2, 3]);
  expect(meanSquaredError(fitted.fitted, tall.truth)).toBeLessThan(0.015);
});

test('units change nothing', () => {
  const converted = x.map((row) => row.map((value, j) => 10 ** (j - 8) * (value + j)));
  const scaled = fitAdditive(
    converted,
    y.map((value) => 1e9 * (value + 5)),
  );
  expectClose(
    scaled.fitted.map((value) => value / 1e9 - 5),
    model.fitted,
    1e-6,
  );
  expectClose(scaled.report.sparsity / 1e9, model.report.sparsity, 1e-8);
});

test('the path starts empty, and each point is the fit at its penalties', () => {
  const { path, report } = model;
  expect(path[0].support).toEqual([]);
  for (const [k, { sparsity, smoothness, support, sizes, heldOutError }] of path.entries()) {
    const direct = fitAdditive(x, y, { sparsity, smoothness });
    expect(direct.support).toEqual(support);
    expectClose(
      support.map((j) => direct.sizes[j]),
      sizes,
      1e-3,
    );
    expect(heldOutError).toBeGreaterThan(0.5);
    if (k > 0) expect(sparsity).toBeLessThan(path[k - 1].sparsity);
  }
  const chosen = path.find(({ sparsity }) => sparsity === report.sparsity);
  expect(chosen).toMatchObject({ support: model.support, refitError: report.heldOutError });
});

test('whatever is given stays fixed, and the rest is tuned', () => {
  for (const given of [
    { sparsity: 0.7 },
    { sparsity: 0 },
    { smoothness: 0.003 },
    { smoothness: 0 },
    { refit: false },
    { refit: true },
  ]) {
    const tuned = fitAdditive(x, y, given);
    expect(tuned.report).toMatchObject({ ...given, status: 'optimal' });
    expect(tuned.support).toEqual(expect.arrayContaining([0, 1, 2, 3]));
    expect(tuned.report.heldOutError).toBeLessThan(2);
  }
  const listed = fitAdditive(x, y, { sparsity: [0.3, 30, 0.7], smoothness: 0.002 });
  expect(listed.path.map(({ sparsity }) => sparsity)).toEqual([30, 0.7, 0.3]);
});

test('the model is its intercept plus its components', () => {
  const points = sample('additive', 9, 20, { seed: 2 }).x.map((row) =>
    row.map((value) => 1.2 * value),
  );
  const sums = points.map(
    (point) => model.intercept + sum(point, (value, j) => model.component(j, [value])[0]),
  );
  expectClose(model.predict(points), sums, 1e-12);
  expectClose(
    model.predict(points),
    points.map((point) => model.at(point)),
    0,
  );
  expectClose(model.fitted, model.predict(x), 0);
  expectClose(
    model.residuals,
    y.map((value, i) => value - model.fitted[i]),
    0,
  );
  expect(model.predict([])).toHaveLength(0);
});

test('the summary names the chosen inputs, as text', () => {
  const names = times(20, (j) => (j === 1 ? 'a\n\u001b[31m' : `input ${j}`));
  const summary = String(fitAdditive(x, y, { names }));
  expect(summary).toMatch(/^Additive model using 4 of 20 inputs, fitted to 150 rows/);
  expect(summary).toMatch(/a\\n\\u001b\[31m \(size [\d.]+\): falls, then rises/);
  expect(summary).toMatch(/input 2 \(size [\d.]+\): rises\n/);
  expect(summary).toMatch(/R² +0\.\d+ fitted, 0\.\d+ held out/);
});

test('progress is reported, and a time limit keeps the best fit so far', () => {
  const phases = new Set();
  fitAdditive(x, y, { onProgress: ({ phase }) => phases.add(phase) });
  expect([...phases]).toEqual(['path', 'round']);

  const onProgress = ({ step, seconds }) => {
    const until = performance.now() + (step === 12 ? 1000 * (1.05 - seconds) : 0);
    while (performance.now() < until);
  };
  const stopped = fitAdditive(x, y, { timeLimit: 1, onProgress });
  expect(stopped.report.status).toBe('time-limit');
  expect(stopped.support).toEqual([0, 1, 2, 3]);
  const { report, support } = fitAdditive(x, y, { timeLimit: 1e-9 });
  expect([report.status, report.gap, support]).toEqual(['time-limit', report.objective, []]);
});

test.each([{}, { sparsity: 0.01, smoothness: 0.001 }])(
  'wherever time cuts %o short, the model keeps its shapes , and is no worse than the mean',
  (options) => {
    const large = sample('additive', 40_000, 4);
    const places = times(41, (k) => k / 10 - 2);
    for (const timeLimit of [1e-9, 0.01, 0.03, 0.1]) {
      const cut = fitAdditive(large.x, large.y, { ...options, monotone: 'increasing', timeLimit });
      expect(cut.fitted).toEqual(cut.predict(large.x));
      expect(cut.report.rSquared).toBeGreaterThan(-1e-3);
      for (const input of cut.support) {
        const values = cut.component(input, places);
        expect(values.every((value, k) => k === 0 || value >= values[k - 1] - 1e-9)).toBe(true);
      }
    }
  },
);

test.each([
  [{ kernel: 'cubic' }, 'invalid-option', /kernel is 'cubic'.*'sobolev2'/],
  [{ degree: 2 }, 'unsupported-option', /degree.*'polynomial'/],
  [{ kernel: 'linear', bandwidth: 1 }, 'unsupported-option', /bandwidth.*'gaussian'/],
  [{ kernel: 'polynomial', degree: 0 }, 'invalid-option', /degree is 0/],
  [{ kernel: 'gaussian', bandwidth: 0 }, 'invalid-option', /bandwidth is 0/],
  [{ sparsity: -1 }, 'invalid-option', /sparsity is -1/],
  [{ sparsity: [1, Number.NaN] }, 'invalid-option', /sparsity\[1\] is NaN/],
  [{ sparsity: [] }, 'invalid-option', /sparsity/],
  [{ smoothness: Infinity }, 'invalid-option', /smoothness is Infinity/],
  [{ rank: 0 }, 'invalid-option', /rank is 0/],
  [{ lipschitz: 1 }, 'invalid-option', /lipschitz is not an option/],
  [{ weights: [1] }, 'invalid-data', /weights has length 1/],
])('%o is refused', (options, code, words) => {
  expectRefusal(() => fitAdditive(x, y, options), code, words);
});

test('bad data and too high a rank are refused', () => {
  expectRefusal(
    () =>
      fitAdditive(
        [
          [1, 2],
          [3, Number.NaN],
        ],
        [1, 2],
      ),
    'invalid-data',
    /x\[1\]\[1\]/,
  );
  expectRefusal(() => fitAdditive([-1e308, 1e308], [1, 2]), 'invalid-data', /Column 0/);
  expectRefusal(() => model.predict([[1, 2]]), 'invalid-data', /20 input/);
  expectRefusal(() => model.at([1]), 'invalid-data', /point/);
  for (const j of [-1, 20, 0.5, '1'])
    expectRefusal(() => model.component(j, [0]), 'invalid-data', /0 to 19/);
  expectRefusal(() => model.component(0, [0, Infinity]), 'invalid-data', /values\[1\]/);
  const long = times(10_000, (i) => i);
  expectRefusal(
    () => fitAdditive(long, long, { rank: 10_000 }),
    'too-large',
    /rank can be at most/,
  );
});
