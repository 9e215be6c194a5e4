import { fit } from 'convex-regression';
import { describe, expect, test } from 'vitest';
import {
  expectClose,
  expectRefusal,
  expectShape,
  mean,
  meanSquaredError,
  paperBounds,
  sample,
  sum,
  targets,
  times,
} from '../support/samples.js';

const cone = (point) => 3 * targets.norm(point);
const { x, y } = sample(cone, 150, 2);
const points = sample(cone, 200, 2, { seed: 9 }).x;
const farPoints = points.map((point) => point.map((value) => 30 * value));

function testError(target, rows, inputs, options = {}, noise = 1) {
  const drawn = sample(target, rows, inputs, { noise });
  const fresh = sample(target, 1000, inputs, { seed: 99 });
  return meanSquaredError(fit(drawn.x, drawn.y, options).predict(fresh.x), fresh.truth);
}

describe.each(['auto', 'softmax'])('%s', (method) => {
  test('is convex, and grows linearly far from the data', () => {
    const model = fit(x, y, { method });
    expectShape(model, [...points, ...farPoints]);
    expectClose(model.at([2e6, -2e6]) / model.at([1e6, -1e6]), 2, 1e-3);
    expectClose(
      model.report.objective,
      sum(model.residuals, (r) => r * r),
      1e-6,
    );
  });

  test('does not depend on units or on the order of the rows', () => {
    const convert = ([a, b]) => [1e7 * a + 1e9, 1e-3 * b];
    const outputs = y.map((value) => 1e6 * value - 5);
    const model = fit(x.map(convert).reverse(), outputs.reverse(), { method });
    const back = model.predict(points.map(convert)).map((value) => (value + 5) / 1e6);
    expectClose(back, fit(x, y, { method }).predict(points), 1e-8);
  });

  test('keeps limits on its slopes everywhere', () => {
    const options = { method, monotone: ['increasing', 'none'], lipschitz: [2, 1] };
    for (const [a, b] of fit(x, y, options).gradient([...points, ...farPoints])) {
      expectClose(a, 1, 1 + 1e-9);
      expectClose(b, 0, 1 + 1e-9);
    }
  });

  test('puts nine fresh points in ten below the 0.9 quantile', () => {
    const drawn = sample('full', 600, 2);
    const fresh = sample('full', 4000, 2, { seed: 5 });
    const model = fit(drawn.x, drawn.y, { method, loss: 'quantile', level: 0.9 });
    const frontier = model.predict(fresh.x);
    expectClose(
      mean(fresh.y, (value, i) => Number(value < frontier[i])),
      0.9,
      0.03,
    );
  });

  test('follows the heavier rows', () => {
    const weights = y.map((_, i) => (i % 2 ? 1 : 1e-4));
    const spoilt = y.map((value, i) => (i % 2 ? value : value + 10));
    const model = fit(x, spoilt, { method, weights });
    expect(meanSquaredError(model.predict(points), points.map(cone))).toBeLessThan(0.5);
  });

  test.each([1, 2, 3, 5, 8, 20])('fits %i rows of any width', (rows) => {
    for (const inputs of [1, 3, 25]) {
      const drawn = sample('full', rows, inputs);
      const { residuals } = fit(drawn.x, drawn.y, { method });
      const spread = sum(drawn.y, (value) => (value - mean(drawn.y)) ** 2);
      expect(sum(residuals, (r) => r * r)).toBeLessThanOrEqual(1.01 * spread + 1e-12);
    }
  });

  test('returns a usable model when time is up', () => {
    const model = fit(x, y, { method, timeLimit: 1e-9 });
    expect(model.report.status).toBe('time-limit');
    expectShape(model, points);
  });

  test('counts its steps', () => {
    const steps = [];
    fit(x, y, { method, onProgress: (step) => steps.push(step) });
    expect(steps.map(({ step }) => step)).toEqual(times(steps[0].total, (k) => k + 1));
  });
});

describe('auto', () => {
  test.each([
    ['full', 400, 4],
    ['half', 400, 4],
    ['softplus', 400, 5],
    [cone, 400, 3],
  ])('beats AMAP (case %#)', (target, rows, inputs) => {
    const amap = testError(target, rows, inputs, { method: 'amap' });
    expect(testError(target, rows, inputs)).toBeLessThan(amap / 1.5);
  });

  test.each([
    ['full', 1],
    [cone, 1],
    [cone, 2],
    ['softplus', 3],
  ])('keeps up with the LSE without noise (case %#)', (target, inputs) => {
    const exact = testError(target, 150, inputs, { method: 'lse' }, 0);
    expect(testError(target, 150, inputs, {}, 0)).toBeLessThan(1.5 * exact + 1e-12);
  });

  test('stays accurate under bounds that the truth just keeps', () => {
    const exact = testError('full', 500, 4, { ...paperBounds(4), method: 'lse' });
    expect(testError('full', 500, 4, paperBounds(4))).toBeLessThan(exact / 3);
  });

  test('recovers a plane and a constant exactly', () => {
    const plane = ([a, b]) => 2 * a - b + 1;
    expectClose(fit(x, x.map(plane)).predict(points), points.map(plane), 1e-8);
    expectClose(
      fit(
        x,
        y.map(() => 7),
      ).predict(points),
      points.map(() => 7),
    );
  });

  test('sees a curve in few points, and in replicates at three settings', () => {
    expectClose(fit([-1, 0, 1], [1, 0, 1]).fitted, [1, 0, 1], 1e-6);
    expectClose(fit([-2, -1, 0, 1, 2], [4, 1, 0, 1, 4]).fitted, [4, 1, 0, 1, 4], 0.2);
    const doses = times(60, (i) => (i % 3) - 1);
    const responses = doses.map((dose, i) => 3 * dose * dose + 0.3 * Math.sin(7 * i));
    expectClose(fit(doses, responses).predict([-1, 0, 1]), [3, 0, 3], 0.2);
  });

  test.each([2, 12])('keeps a range on the whole domain, with %i inputs', (inputs) => {
    const drawn = sample('full', 150, inputs);
    const domain = { lower: times(inputs, () => -2), upper: times(inputs, () => 2) };
    const model = fit(drawn.x, drawn.y, { range: [-5, 1], domain });
    const corners = drawn.x.map((point) => point.map((value) => 2 * Math.sign(value)));
    for (const value of model.predict([...corners, ...drawn.x])) expectClose(value, -2, 3 + 1e-9);
  });

  test('reports its learners and an honest held-out error, also with every row doubled', () => {
    const { learners, heldOutError } = fit([...x, ...x], [...y, ...y]).report;
    expectClose(
      sum(learners, ({ weight }) => weight),
      1,
    );
    expectClose(heldOutError, 1.1, 0.3);
  });

  test('says so when, and only when, the opposite shape fits far better', () => {
    const wrong = fit(x, y, { shape: 'concave' }).report;
    expect(wrong.oppositeShapeError).toBeLessThan(wrong.heldOutError / 2);
    expect(fit(x, y).report.oppositeShapeError).toBeUndefined();
    const noise = sample(() => 0, 150, 2);
    expect(fit(noise.x, noise.y).report.oppositeShapeError).toBeUndefined();
  });

  test('passes through a row of overwhelming weight', () => {
    const steps = times(40, (i) => (i % 3) + 1e-11 * Math.sin(i));
    const weights = steps.map((_, i) => (i === 0 ? 1e12 : 1));
    expectClose(fit(steps, y.slice(0, 40), { weights }).fitted[0], y[0], 1e-3);
  });

  test('points wide tables to the additive model', () => {
    const wide = sample('full', 10, 501);
    expectRefusal(() => fit(wide.x, wide.y), 'too-large', /fitAdditive/);
  });
});

test('softmax recovers a soft maximum of the given size', () => {
  const target = ([a, b]) => Math.log(Math.exp(2 * a) + Math.exp(-a + b) + Math.exp(-2 * b));
  expect(testError(target, 200, 2, { method: 'softmax', planes: 3 }, 0)).toBeLessThan(1e-8);
});

test('inputs that act alike share one curve', () => {
  const { x, y, truth } = sample('half', 300, 6);
  const { report, fitted } = fit(x, y);
  expect(report.learners[0].name).toMatch(/pooled/);
  // Separate curves would take about three parameters each.
  expect(meanSquaredError(fitted, truth)).toBeLessThan(10 / 300);
});

test('a flat disc keeps its crease, in one formula', () => {
  const disc = (point) => 4 * Math.max(0, targets.norm(point) - 1.5);
  const drawn = sample(disc, 1000, 3);
  const model = fit(drawn.x, drawn.y);
  expect(meanSquaredError(model.fitted, drawn.truth)).toBeLessThan(0.025);
  expect(model.export('spreadsheet').length).toBeLessThanOrEqual(8192);
});

test('a sum of maxima is found as one', () => {
  const maxima = ([a, b, c, d, e]) => 2 * Math.max(a + b, -a, c) + 2 * Math.max(d - e, e, -1);
  const error = mean([101, 102, 103], (seed) => {
    const drawn = sample(maxima, 1000, 5, { seed });
    return meanSquaredError(fit(drawn.x, drawn.y).fitted, drawn.truth);
  });
  expect(error).toBeLessThan(0.025);
});

test('a pole at the edge is mostly fitted as well as a gentle curve', () => {
  const errors = times(9, (k) => {
    const drawn = sample(([a]) => 1 / (2.02 - a), 300, 1, { seed: k + 1 });
    return meanSquaredError(fit(drawn.x, drawn.y).fitted, drawn.truth);
  });
  expect(errors.sort((a, b) => a - b)[4]).toBeLessThan(10 / 300);
});
