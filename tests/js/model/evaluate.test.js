import { fit, loadModel } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import { maximumOf, plainValue, saved, savedForms, tangents } from '../support/models.js';
import { dot, expectClose, expectRefusal, sample, times } from '../support/samples.js';

const points = sample('full', 37, 3, { seed: 9 }).x;

describe.each(savedForms(3))('%s', (_, json) => {
  const model = loadModel(json);

  test('predict follows the formula, and at gives the same bits', () => {
    const values = Array.from(model.predict(points));
    expectClose(
      values,
      points.map((point) => plainValue(json, point)),
      1e-12,
    );
    expect(points.map((point) => model.at(point))).toEqual(values);
  });

  test('gradient agrees with central differences, and gradientAt gives the same bits', () => {
    const step = 1e-7;
    const differences = points.map((point) =>
      point.map((value, j) => {
        const [above, below] = [step, -step].map((by) =>
          plainValue(json, point.with(j, value + by)),
        );
        return (above - below) / (2 * step);
      }),
    );
    const slopes = model.gradient(points);
    expectClose(slopes, differences, 1e-5);
    expect(points.map((point) => model.gradientAt(point))).toEqual(slopes);
  });
});

test('points may be numbers, rows, typed arrays or a flat matrix', () => {
  const model = maximumOf([
    [0, 1],
    [0, -2],
  ]);
  const forms = [
    [-1, 3],
    [[-1], [3]],
    Int8Array.of(-1, 3),
    { data: Float64Array.of(-1, 3), columns: 1 },
  ];
  for (const form of forms) {
    expect(model.predict(form)).toEqual(Float64Array.of(2, 3));
    expect(model.gradient(form)).toEqual([[-2], [1]]);
  }
  expect([model.at(-1), model.at([-1]), model.at(Float32Array.of(-1))]).toEqual([2, 2, 2]);
  expect(maximumOf([[0, 1, 1]]).predict([])).toHaveLength(0);
  expect(maximumOf([[0, 1, 1]]).gradient([])).toEqual([]);
});

test('a wrong point is refused by its place', () => {
  const model = maximumOf([[0, 4, 1]]);
  for (const call of [(point) => model.at(point), (point) => model.gradientAt(point)]) {
    expectRefusal(() => call([1, Number.NaN]), 'invalid-data', /point\[1\] is NaN/);
    expectRefusal(() => call([1, '2']), 'invalid-data', /point\[1\] is the text "2"/);
    expectRefusal(() => call([1, 2, 3]), 'invalid-data', /length 3.*per input: 2/);
    expectRefusal(() => call(1), 'invalid-data', /per input: 2/);
    expectRefusal(() => call(), 'invalid-data', /point is undefined/);
    expectRefusal(() => call([1e308, 0]), 'invalid-data', /range of a double/);
  }
  expectRefusal(() => model.predict([1, 2]), 'invalid-data', /1 value.*2 input/);
  expectRefusal(
    () =>
      model.gradient([
        [0, 0],
        [Infinity, 0],
      ]),
    'invalid-data',
    /x\[1\]\[0\]/,
  );
  expect(model.at([1, 2])).toBe(6);
});

describe('at a kink', () => {
  test('the gradient is the least-norm slope of the planes that meet, in any order', () => {
    const rows = [
      [0, 3, 0],
      [0, -1, 1],
      [0, 0, -2],
      [-1e-3, 0, 0],
    ];
    expect(maximumOf(rows).gradientAt([0, 0])).toEqual([-1, 1]);
    expect(maximumOf(rows.toReversed()).gradientAt([0, 0])).toEqual([-1, 1]);
  });

  test('planes meet within rounding, far from the origin too', () => {
    const at = 1e9 + 0.1;
    const domain = { lower: [at - 1], upper: [at + 1] };
    const model = maximumOf(
      [
        [-0.7 * at + 2e-7, 0.7],
        [0.3 * at, -0.3],
      ],
      { domain },
    );
    expect(model.gradient([at - 1e-3, at, at + 1e-3])).toEqual([[-0.3], [-0.3], [0.7]]);
  });

  test('a soft model is flat where it meets its limit', () => {
    const planes = [{ intercept: 0, slope: [1] }];
    const model = loadModel(saved([{ softness: 1, planes }], { limit: 1 }));
    expect(model.gradient([0, 1, 1.001])).toEqual([[0], [0], [1]]);
  });

  test.each([1e-9, 1, 1e9])(
    'the planes of an LSE meet at its rows, with y in units of %s',
    (unit) => {
      const { x, y } = sample('full', 60, 2);
      const model = fit(
        x,
        y.map((value) => value * unit),
        { method: 'lse' },
      );
      const meeting = x.map((point, i) =>
        model.planes
          .filter(
            ({ intercept, slope }) => intercept + dot(slope, point) > model.fitted[i] - 1e-8 * unit,
          )
          .map(({ slope }) => Math.hypot(...slope)),
      );
      expect(meeting.filter((norms) => norms.length > 1).length).toBeGreaterThan(10);
      const norms = model.gradient(x).map((slope) => Math.hypot(...slope));
      expect(norms).toEqual(meeting.map((found) => Math.min(...found)));
    },
  );
});

describe('models that are kept in the module', () => {
  const forms = times(40, (k) => saved([{ softness: 0, planes: tangents(5, 1 + (k % 3), k) }]));
  const models = forms.map((json) => loadModel(json));
  function checkAll() {
    for (const k of [...forms.keys(), 0, 1, 0, 39, 1]) {
      const point = points[k % 37].slice(0, models[k].inputs);
      expectClose(models[k].at(point), plainValue(forms[k], point), 1e-12);
    }
  }

  test('stay apart when many alternate', checkAll);

  test('survive the growth of memory', () => {
    const before = models[0].at(0.5);
    models[0].predict(new Float64Array(4e6));
    expect(models[0].at(-0.25)).toBe(models[0].predict([-0.25])[0]);
    expect(models[0].at(0.5)).toBe(before);
  });

  test('can be used inside onProgress, without disturbing the fit', () => {
    const { x, y } = sample('full', 200, 2);
    let calls = 0;
    const onProgress = () => {
      calls++;
      checkAll();
      fit(x.slice(0, 30), y.slice(0, 30), { method: 'cap' });
    };
    const model = fit(x, y, { method: 'cap', onProgress });
    expect(calls).toBeGreaterThan(1);
    expect(model.fitted).toEqual(fit(x, y, { method: 'cap' }).fitted);
  });
});

test('planes are built once, and changing what a model gives out does not change it', () => {
  const model = maximumOf(
    [
      [1, 2],
      [3, -4],
    ],
    { shape: 'concave' },
  );
  expect(model.planes).toEqual([
    { intercept: 1, slope: [2] },
    { intercept: 3, slope: [-4] },
  ]);
  expect(model.planes).toBe(model.planes);
  const before = JSON.stringify(model);
  model.planes[0].intercept = 9;
  model.domain.lower[0] = 1;
  expect(model.at(0)).toBe(1);
  expect(JSON.stringify(model)).toBe(before);
});

test('auto and softmax models have no planes, even where one maximum would do', () => {
  for (const method of ['auto', 'softmax']) {
    const model = fit([1, 1, 1], [1, 2, 3], { method });
    expect([model.planes, model.planeOf]).toEqual([undefined, undefined]);
    expect(model.toMaxAffine({ planes: 3 }).planes).toEqual([{ intercept: 2, slope: [0] }]);
  }
});
