import { fit } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import { designs, drawDesign, freshRows, relativeError } from '../support/realistic.js';
import {
  expectClose,
  expectRefusal,
  expectShape,
  meanSquaredError,
  sample,
  times,
} from '../support/samples.js';

const truthAt = ([a, b]) => 2 * a + Math.hypot(a, 2 * b, 1);
const { x, y, truth } = sample(truthAt, 150, 2, { noise: 0.4 });
const fresh = sample(truthAt, 600, 2, { seed: 7 });
const errorOf = (model) => meanSquaredError(model.predict(fresh.x), fresh.truth);
const farPoints = fresh.x.slice(0, 50).map((point) => point.map((value) => 40 * value));

describe.each(['auto', 'softmax'])('%s', (method) => {
  const free = errorOf(fit(x, y, { method }));
  const fitTrue = (options) => {
    const model = fit(x, y, { method, ...options });
    expectShape(model, fresh.x);
    expect(errorOf(model)).toBeLessThan(1.15 * free);
    return model;
  };

  test('passes through true points, inside the data and beyond, at no cost', () => {
    const points = [
      [0, 0],
      [1, -1],
      [3, 3],
    ];
    const through = { x: points, y: points.map(truthAt) };
    expectClose(fitTrue({ through }).predict(points), through.y, 1e-6);
  });

  test('stays in a narrow corridor about the truth', () => {
    const between = {
      lower: truth.map((value) => value - 0.1),
      upper: truth.map((value) => value + 0.1),
    };
    expectClose(fitTrue({ between }).fitted, truth, 0.1 + 1e-6);
  });

  test('keeps true slopes that do not hold 0', () => {
    const slopes = [
      [1, 3],
      [-2, 2],
    ];
    for (const [a, b] of fitTrue({ slopes }).gradient(farPoints)) {
      expectClose(a, 2, 1 + 1e-9);
      expectClose(b, 0, 2 + 1e-9);
    }
  });

  test('keeps a true range', () => {
    const corners = times(4, (k) => [k % 2 ? 2 : -2, k < 2 ? 2 : -2]);
    const domain = { lower: [-2, -2], upper: [2, 2] };
    const model = fitTrue({ range: [-1.8, truthAt([2, 2])], domain });
    expect(Math.max(...model.predict(corners))).toBeLessThan(truthAt([2, 2]) + 1e-6);
  });

  test('makes an envelope that touches the rows', () => {
    expectClose(Math.max(...fit(x, y, { method, between: { lower: y } }).residuals), 0, 1e-6);
  });

  test('passes through points that the rows deny, and names those that nothing can meet', () => {
    const points = times(3, (k) => [k - 1, 0]);
    const through = { x: points, y: [5, -3, 5] };
    expectClose(fit(x, y, { method, through }).predict(points), through.y, 1e-6);
    const peak = { x: points, y: [0, 1, 0] };
    expectRefusal(() => fit(x, y, { method, through: peak }), 'invalid-option', /through/);
  });

  test('finds a covariate, with a standard error that holds the truth', () => {
    const rows = x.map((row, i) => [...row, i % 2]);
    const outputs = y.map((value, i) => value + 1.5 * (i % 2));
    const [{ coefficient, standardError }] = fit(rows, outputs, {
      method,
      covariates: [2],
    }).covariates;
    expectClose(standardError, (2 * 0.4) / Math.sqrt(150), 0.02);
    expectClose(coefficient, 1.5, 3 * standardError);
  });

  test('under the log loss, fits small rows as well as large, and covariates multiply', () => {
    const design = designs.harvests;
    const drawn = drawDesign(design, 1);
    const model = fit(
      drawn.x.map((row, i) => [...row, i % 2]),
      drawn.y.map((value, i) => value * Math.exp(0.5 * (i % 2))),
      { method, ...design.options, loss: 'log', covariates: [2] },
    );
    expectClose(model.covariates[0].coefficient, 0.5, 0.07);
    const rows = freshRows(design);
    expect(relativeError(model, { ...rows, x: rows.x.map((row) => [...row, 0]) })).toBeLessThan(
      0.2,
    );
  });
});

test.each([2, 4])('true constant returns in %i inputs are kept, at no cost', (inputs) => {
  const design = {
    ...designs.harvests,
    draw: (next) => times(inputs / 2, () => designs.harvests.draw(next)).flat(),
    truth: (row) => row.reduce((product, value) => product * value ** (1 / inputs), 1),
  };
  const drawn = drawDesign(design, 1);
  const rows = freshRows(design);
  const model = fit(drawn.x, drawn.y, { ...design.options, homogeneous: true });
  const scaled = rows.x.map((row) => row.map((value) => value / 1000));
  expectClose(
    model.predict(scaled).map((value) => 1000 * value),
    model.predict(rows.x),
  );
  const free = relativeError(fit(drawn.x, drawn.y, design.options), rows);
  expect(relativeError(model, rows)).toBeLessThan(1.25 * free);
});

test('a point that the rows slightly deny moves a soft maximum only slightly', () => {
  for (const seed of [1, 2, 3]) {
    const drawn = sample(truthAt, 150, 2, { noise: 0.4, seed });
    const through = { x: [[0, 0]], y: [0.5] };
    expect(errorOf(fit(drawn.x, drawn.y, { method: 'softmax', through }))).toBeLessThan(0.15);
  }
});

test('softmax stays one smooth maximum under constraints, and refuses absurd sizes', () => {
  const through = { x: [[0, 0]], y: [0.5] };
  const { terms } = fit(x, y, { method: 'softmax', through }).toJSON();
  expect(terms).toHaveLength(1);
  expect(terms[0].softness).toBeGreaterThan(0.01);
  expectRefusal(() => fit(x, y, { method: 'softmax', planes: 100_000 }), 'too-large', /planes/);
});

test('an envelope of many rows is as smooth as the default, and falls back on no exact fit', () => {
  const drawn = sample('full', 1000, 3);
  const model = fit(drawn.x, drawn.y, { between: { upper: drawn.y } });
  expectClose(Math.min(...model.residuals), 0, 1e-6);
  expect(model.planes).toBeUndefined();
});

test.each(['auto', 'softmax'])('%s gives up on a corridor that it has no time for', (method) => {
  const drawn = sample('full', 3000, 8);
  const between = {
    lower: drawn.truth.map((value) => value - 0.001),
    upper: drawn.truth.map((value) => value + 0.001),
  };
  const model = fit(drawn.x, drawn.y, { method, between, lipschitz: 3, timeLimit: 1e-9 });
  expect(model.report.status).toBe('time-limit');
  expectShape(model, drawn.x.slice(0, 200));
  for (const slopes of model.gradient(drawn.x.slice(0, 200))) {
    expectClose(
      slopes,
      times(8, () => 0),
      3 + 1e-9,
    );
  }
});
