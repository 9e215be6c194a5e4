import { fit, loadModel } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import { maximumOf, saved, savedForms, tangents } from '../support/models.js';
import { expectClose, expectRefusal, meanSquaredError, sample, times } from '../support/samples.js';

const fresh = sample('full', 4000, 2, { seed: 7 }).x;
const corners = [
  [-2, -2],
  [-2, 2],
  [2, -2],
  [2, 2],
];
const rms = (a, b, points) => Math.sqrt(meanSquaredError(a.predict(points), b.predict(points)));

test.each(savedForms(2))('%s: more planes add less error, and it is reported', (_, json) => {
  const model = loadModel(json);
  const points = [...fresh, ...corners];
  const errors = [1, 3, 8].map((planes) => {
    const simple = model.toMaxAffine({ planes });
    const { maxError, rmsError } = simple.report.approximation;
    const gaps = simple.predict(points).map((value, i) => Math.abs(value - model.at(points[i])));
    expect(simple.planes.length).toBeLessThanOrEqual(planes);
    expect(simple.shape).toBe(model.shape);
    expectClose(rmsError / rms(simple, model, fresh), 1, 0.15);
    expect(maxError).toBeGreaterThan(0.999 * Math.max(...gaps));
    expect(maxError).toBeLessThan(1.3 * Math.max(...gaps));
    return rmsError;
  });
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
});

test.each([2, 5, 12])('%i planes for a parabola are nearly as good as the best', (planes) => {
  const knots = times(401, (k) => k / 100 - 2);
  const parabola = maximumOf(knots.map((at) => [-at * at - 1e-9 * at, 2 * at + 1e-9]));
  // Least-squares lines on equal intervals of length h miss x² by h²/√180.
  const best = (4 / planes) ** 2 / Math.sqrt(180);
  expect(rms(parabola.toMaxAffine({ planes }), parabola, knots)).toBeLessThan(1.1 * best);
});

test('a model that has few enough pieces comes back exactly', () => {
  const model = maximumOf([
    [0, 1, 2],
    [1, -1, 0],
  ]);
  const same = model.toMaxAffine({ planes: 2 });
  expect(same.planes).toEqual(model.planes);
  expect(same.report.approximation).toEqual({ maxError: 0, rmsError: 0 });

  const sum = loadModel(
    saved([1, 2].map((seed) => ({ softness: 0, planes: tangents(2, 2, seed) }))),
  );
  const simple = sum.toMaxAffine({ planes: 1_000_000 });
  expect(simple.planes.length).toBeLessThanOrEqual(4);
  expect(simple.report.approximation.maxError).toBeLessThan(1e-12);
});

describe.each(['lse', 'auto'])('of a fit by %s', (method) => {
  const { x, y } = sample('half', 150, 2);

  test.each(['convex', 'concave'])('keeps monotone, lipschitz and range, if %s', (shape) => {
    const sign = shape === 'convex' ? 1 : -1;
    const range = [-7.5 * sign, -1 * sign].sort((a, b) => a - b);
    const monotone = sign > 0 ? 'increasing' : 'decreasing';
    const domain = { lower: [-2, -2], upper: [2, 2] };
    const options = { method, shape, monotone, lipschitz: [3, 2], range, domain };
    const model = fit(
      x,
      y.map((value) => sign * value),
      options,
    );
    for (const planes of [1, 2, 3, 6]) {
      const simple = model.toMaxAffine({ planes });
      expect(simple.planes.length).toBeLessThanOrEqual(planes);
      for (const { slope } of simple.planes) {
        expect(Math.min(sign * slope[0], sign * slope[1]) + 0).toBeGreaterThanOrEqual(0);
        expect(Math.max(sign * slope[0] - 3, sign * slope[1] - 2)).toBeLessThan(1e-12);
      }
      const values = simple.predict([...fresh, ...corners]);
      expect(Math.min(...values)).toBeGreaterThan(range[0] - 1e-8);
      expect(Math.max(...values)).toBeLessThan(range[1] + 1e-8);
    }
  });

  test('is a whole model', () => {
    const simple = fit(x, y, { method, names: ['a', 'b'] }).toMaxAffine({ planes: 5 });
    expect(simple.names).toEqual(['a', 'b']);
    expect(simple.fitted).toEqual(simple.predict(x));
    expectClose(
      simple.residuals,
      y.map((value, i) => value - simple.fitted[i]),
      0,
    );
    expect(simple.gradient(x)).toEqual(Array.from(simple.planeOf, (k) => simple.planes[k].slope));
    expect(loadModel(JSON.stringify(simple)).planes).toEqual(simple.planes);
    expect(simple.export('lp')).toContain('plane4:');
  });
});

test('it spends its planes where the rows are, or where it is told to', () => {
  const model = loadModel(saved([{ softness: 0.05, planes: tangents(200, 2, 3) }]));
  const diagonal = fresh.slice(0, 300).map(([a, b]) => [a, a + 0.01 * b]);
  const near = model.toMaxAffine({ planes: 8, points: diagonal });
  const everywhere = model.toMaxAffine({ planes: 8 });
  expect(rms(near, model, diagonal)).toBeLessThan(0.5 * rms(everywhere, model, diagonal));

  const far = model.toMaxAffine({ planes: 1, points: [[4, 4]] });
  expectClose(far.gradientAt([2, 2]), model.gradientAt([2, 2]), 1e-6);

  const fitted = fit(diagonal, model.predict(diagonal), { method: 'cap' });
  expect(fitted.toMaxAffine({ planes: 3 }).planes).toEqual(
    fitted.toMaxAffine({ planes: 3, points: diagonal }).planes,
  );
});

test('units, rows of weight 0, and later changes to the arguments do not matter', () => {
  const { x, y } = sample('full', 300, 2);
  const simplify = (model) => model.toMaxAffine({ planes: 4 });
  const expected = simplify(fit(x, y, { method: 'cap' })).predict(fresh);

  const convert = ([a, b]) => [1e6 * a + 1e8, 1e-6 * b];
  const scaled = simplify(
    fit(
      x.map(convert),
      y.map((value) => 1e-9 * value),
      { method: 'cap' },
    ),
  );
  expectClose(
    scaled.predict(fresh.map(convert)).map((value) => 1e9 * value),
    expected,
    1e-6,
  );

  const data = Float64Array.from([...x, [0, 0], [50, 50]].flat());
  const weights = [...y.map(() => 1), 0, 0];
  const model = fit({ data, columns: 2 }, [...y, 1, 1], { method: 'cap', weights });
  data.fill(0);
  expectClose(simplify(model).predict(fresh), expected, 1e-9);
});

test('a domain of no width, in one input or all, is no obstacle', () => {
  for (const upper of [
    [2, 1],
    [1, 1],
  ]) {
    const json = { ...savedForms(2)[1][1], domain: { lower: [1, 1], upper } };
    const simple = loadModel(json).toMaxAffine({ planes: 6 });
    expect(simple.report.approximation.maxError).toBeLessThan(0.02);
  }
});

test('wrong options are refused', () => {
  const model = loadModel(savedForms(2)[1][1]);
  const refuses = (options, code, words) =>
    expectRefusal(() => model.toMaxAffine(options), code, words);
  refuses(undefined, 'invalid-option', /planes is undefined.*planes: 30/);
  refuses(5, 'invalid-option', /options is 5/);
  refuses({ planes: 0 }, 'invalid-option', /planes is 0/);
  refuses({ planes: 2.5 }, 'invalid-option', /planes is 2.5/);
  refuses({ planes: 2, plains: 1 }, 'invalid-option', /plains is not an option/);
  refuses({ planes: 2, points: [[0, Number.NaN]] }, 'invalid-data', /points\[0\]\[1\]/);
});
