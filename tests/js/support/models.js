// Models written down directly, with a plain evaluation to check the package against.
import { loadModel } from 'convex-regression';
import { dot, normal, random, sum, times } from './samples.js';

/** A saved model on [−2, 2]^d. Each term is `{ softness, planes }`. */
export function saved(terms, fields = {}) {
  const inputs = terms[0].planes[0].slope.length;
  const maxAffine = terms.length === 1 && terms[0].softness === 0;
  return {
    format: 'convex-regression',
    version: 1,
    kind: 'convex',
    shape: 'convex',
    names: times(inputs, (j) => `x${j}`),
    domain: { lower: times(inputs, () => -2), upper: times(inputs, () => 2) },
    terms,
    kinkTolerance: 0,
    report: { method: maxAffine ? 'lse' : 'auto', status: 'converged', objective: 1, seconds: 0 },
    ...fields,
  };
}

/** From rows of [intercept, …slope]. */
export function maximumOf(rows, fields) {
  const planes = rows.map(([intercept, ...slope]) => ({ intercept, slope }));
  return loadModel(saved([{ softness: 0, planes }], fields));
}

/** Tangents of ‖x‖² at random points, or of its negative. */
export function tangents(count, inputs, seed, sign = 1) {
  const next = random(seed);
  return times(count, () => {
    const point = times(inputs, () => normal(next));
    return { intercept: -sign * dot(point, point), slope: point.map((value) => 2 * sign * value) };
  });
}

/** One saved model of each form, for each shape. */
export function savedForms(inputs) {
  return ['convex', 'concave'].flatMap((shape) => {
    const sign = shape === 'convex' ? 1 : -1;
    const term = (softness, count, seed) => ({
      softness,
      planes: tangents(count, inputs, seed, sign),
    });
    const mixed = [term(0.3, 5, 2), term(0, 3, 3), term(1e-3, 2, 4), term(2, 1, 5)];
    return [
      [`${shape} planes`, saved([term(0, 12, 1)], { shape })],
      [`${shape} soft terms`, saved(mixed, { shape })],
      [`${shape} soft terms with a limit`, saved(mixed, { shape, limit: sign * 3 })],
    ];
  });
}

/** A saved model's value, by the formula in docs/model-format.md. */
export function plainValue({ shape, terms, limit }, point) {
  const [extreme, sign] = shape === 'convex' ? [Math.max, 1] : [Math.min, -1];
  const total = sum(terms, ({ softness, planes }) => {
    const values = planes.map(({ intercept, slope }) => intercept + dot(slope, point));
    const top = extreme(...values);
    if (softness === 0) return top;
    const spread = Math.log(sum(values, (value) => Math.exp((sign * (value - top)) / softness)));
    return top + sign * softness * spread;
  });
  return extreme(total, limit ?? total);
}
