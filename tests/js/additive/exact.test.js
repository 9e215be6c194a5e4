// Fits with both penalties given, against answers that do not come from the package.
import { fitAdditive } from 'convex-regression';
import { expect, test } from 'vitest';
import { dot, expectClose, mean, sample, sum, times } from '../support/samples.js';

const { x, y } = sample('additive', 100, 12);
const column = (j) => x.map((row) => row[j]);

/** Optima of the full cone programs, by Clarabel 0.11. */
const optima = [
  [{ kernel: 'sobolev1', sparsity: 0.4, smoothness: 0.02 }, 3.040411455],
  [{ kernel: 'sobolev2', sparsity: 0.4, smoothness: 0.002 }, 2.961735959],
  [{ kernel: 'polynomial', degree: 3, sparsity: 0.5, smoothness: 0.002 }, 3.493165985],
];

test.each(optima)(
  '%o reaches the optimum, and the default rank is within 1%',
  (options, optimum) => {
    const exact = fitAdditive(x, y, { ...options, rank: 100 });
    expectClose(exact.report.objective, optimum, 1e-7);
    expect(exact.support).toEqual([0, 1, 2, 3, 4, 8]);
    expect(exact.report).toMatchObject({ status: 'optimal', refit: false });
    expect(exact.report.gap).toBeLessThan(1e-7);
    expect(exact.path).toBeUndefined();
    expectClose(fitAdditive(x, y, options).report.objective / optimum, 1.005, 0.005 + 1e-8);
  },
);

const formulas = {
  sobolev1: Math.min,
  sobolev2: (s, t) => s * t + (Math.min(s, t) ** 2 * (3 * Math.max(s, t) - Math.min(s, t))) / 6,
  polynomial: (s, t) => (1 + s * t) ** 3,
  linear: (s, t) => s * t,
  gaussian: (s, t) => Math.exp(-((s - t) ** 2) / 0.08),
};

// The gradient of the objective along each K(·, x_i) is 0 for a chosen input. For one left out,
// with no sparsity penalty, the residual's dual norm is at most half the smoothness.
test.each(Object.keys(formulas))('a weighted %s fit meets the optimality conditions', (kernel) => {
  const K = formulas[kernel];
  const weights = y.map((_, i) => 1 + (i % 4));
  const average = (term) => sum(weights, (weight, i) => weight * term(i)) / sum(weights);
  for (const [sparsity, smoothness] of [
    [0.3, 0.01],
    [0, 0.1],
  ]) {
    const model = fitAdditive(x, y, { kernel, sparsity, smoothness, weights, rank: 100 });
    const { residuals, domain } = model;
    let objective = average((i) => residuals[i] ** 2);
    for (let j = 0; j < 12; j++) {
      const s = column(j).map((v) => (v - domain.lower[j]) / (domain.upper[j] - domain.lower[j]));
      const pull = (values) => s.map((t) => average((i) => values[i] * K(s[i], t)));
      const part = model.toJSON().components.find(({ input }) => input === j);
      const pulled = pull(residuals);
      if (!part) {
        const dualNorm = Math.sqrt(average((i) => residuals[i] * pulled[i]));
        if (sparsity === 0) expect(dualNorm).toBeLessThanOrEqual(smoothness / 2);
        continue;
      }
      const raw = (t) => sum(part.knots, (knot, k) => part.coefficients[k] * K(t, knot));
      const f = model.component(j, column(j));
      const norm = Math.sqrt(dot(part.coefficients, part.knots.map(raw)));
      const size = Math.sqrt(average((i) => f[i] ** 2));
      expectClose(
        f,
        s.map((t) => part.offset + raw(t)),
        1e-8,
      );
      expectClose([average((i) => f[i]), model.sizes[j]], [0, size], 1e-8);
      const slopes = pull(f).map(
        (value, i) => (sparsity * value) / size + (smoothness * raw(s[i])) / norm - 2 * pulled[i],
      );
      // The free constant leaves a multiplier, the same along every direction.
      expectClose(
        slopes,
        slopes.map(() => slopes[0]),
        1e-6,
      );
      objective += smoothness * norm + sparsity * size;
    }
    expectClose(model.report.objective, objective, 1e-7);
  }
});

test('the linear kernel without smoothness is the lasso on standardised inputs', () => {
  const model = fitAdditive(x, y, { kernel: 'linear', sparsity: 0.6, smoothness: 0 });
  const correlations = times(12, (j) => {
    const centred = column(j).map((value, _, all) => value - mean(all));
    return Math.abs(dot(centred, model.residuals)) / Math.sqrt(100 * dot(centred, centred));
  });
  expect(times(12, (j) => j).filter((j) => correlations[j] > 0.3 - 1e-7)).toEqual(model.support);
  expectClose(Math.max(...correlations), 0.3, 1e-7);
});

test('without penalties it is least squares, also on strongly correlated inputs', () => {
  const correlated = x.map((row) => row.slice(0, 5).map((value) => value + 20 * row[11]));
  const model = fitAdditive(correlated, y, {
    kernel: 'polynomial',
    degree: 2,
    sparsity: 0,
    smoothness: 0,
  });
  expect(model.report.status).toBe('optimal');
  expect(model.report.gap).toBeLessThan(1e-7);
  for (const power of [0, 1, 2]) {
    const moments = times(5, (j) =>
      mean(correlated, (row, i) => (row[j] / 40) ** power * model.residuals[i]),
    );
    expectClose(moments, [0, 0, 0, 0, 0], 1e-8);
  }
});

test('a refit is the fit of the chosen inputs without sparsity', () => {
  const options = { sparsity: 0.8, smoothness: 0.002 };
  const { support } = fitAdditive(x, y, options);
  const chosen = x.map((row) => support.map((j) => row[j]));
  const refitted = fitAdditive(x, y, { ...options, refit: true });
  expectClose(refitted.fitted, fitAdditive(chosen, y, { ...options, sparsity: 0 }).fitted, 1e-6);
  expect(refitted.report).toMatchObject({ refit: true, refitSmoothness: 0.002, sparsity: 0.8 });
});

test('whole weights act as copies of rows, and a weight of 0 as none', () => {
  const weights = y.map((_, i) => i % 3);
  const copies = (values) => values.flatMap((value, i) => times(weights[i], () => value));
  const spoiled = x.map((row, i) => (weights[i] === 0 ? row.map((value) => 100 * value) : row));
  const options = { sparsity: 0.4, smoothness: 0.002 };
  const weighted = fitAdditive(spoiled, y, { ...options, weights });
  expectClose(weighted.predict(x), fitAdditive(copies(x), copies(y), options).predict(x), 1e-6);
});

test('constant and repeated columns change nothing, and are left out', () => {
  const options = { sparsity: 0.4, smoothness: 0.002 };
  const flagged = x.map((row) => [...row.slice(0, 3), Number(row[3] > 0)]);
  const padded = flagged.map((row) => [...row, 7, row[1], 1.8 * row[0] + 32, 1 - row[3]]);
  const model = fitAdditive(padded, y, options);
  expect(model.support).toEqual([0, 1, 2, 3]);
  expectClose(model.fitted, fitAdditive(flagged, y, options).fitted);
});

test.each(Object.keys(formulas))('%s components go on as straight lines', (kernel) => {
  const model = fitAdditive(x, y, { kernel, sparsity: 0.2, smoothness: 0.002 });
  const flat = kernel === 'sobolev1' || kernel === 'gaussian';
  for (const [end, outward] of [
    [model.domain.lower[3], -1],
    [model.domain.upper[3], 1],
  ]) {
    const [inside, at, near, far] = model.component(
      3,
      [-1e-6, 0, 1, 50].map((step) => end + outward * step),
    );
    const slope = flat ? 0 : (at - inside) / 1e-6;
    expectClose([near - at, (far - at) / 50], [slope, slope], 1e-4);
  }
});
