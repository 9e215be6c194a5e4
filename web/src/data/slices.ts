// A model along one input at a time, with the others held at a base point. Runs in the worker.
import type { AdditiveModel, ConvexModel } from 'convex-regression';
import { quantileSorted, range, sort } from 'd3-array';
import type { Data } from './plan.js';

export type Model = ConvexModel | AdditiveModel;

export interface Slice {
  input: number;
  xs: number[];
  heights: Float64Array;
  /** The rows on show, moved onto the slice: its height at their x, plus their residual. */
  dots: [number, number][];
}

const MOST_SLICES = 12;
const STEPS = 50;

export const columnOf = ({ x, y }: Data, j: number): Float64Array =>
  y.map((_, i) => x.data[i * x.columns + j]);

export const evenly = (low: number, high: number, steps: number): number[] =>
  range(steps + 1).map((k) => Math.min(high, low + ((high - low) * k) / steps));

export const pointsAlong = (base: number[], input: number, xs: number[]): number[][] =>
  xs.map((x) => base.with(input, x));

function heightsAlong(model: Model, base: number[], input: number, xs: number[]): Float64Array {
  if (model.kind === 'convex') return model.predict(pointsAlong(base, input, xs));
  const others = model.at(base) - model.component(input, [base[input]])[0];
  return model.component(input, xs).map((height) => height + others);
}

/** The inputs that move the model most, in the table's order. */
function mainInputs(model: Model, base: number[]): number[] {
  const { lower, upper } = model.domain;
  const reach = (j: number) => {
    const heights = heightsAlong(model, base, j, evenly(lower[j], upper[j], 8));
    return Math.min(...heights) - Math.max(...heights);
  };
  const used = model.kind === 'additive' ? model.support : range(model.inputs);
  return sort(sort(used, reach).slice(0, MOST_SLICES));
}

export function slicesOf(model: Model, base: number[], data?: Data, shown: number[] = []): Slice[] {
  return mainInputs(model, base).map((input) => {
    const column = data && columnOf(data, input);
    const places = shown.map((i) => column?.[i] as number);
    // Closer steps where the rows are, since a fit bends only there.
    const sorted = sort(places);
    const quantiles = evenly(0, 1, STEPS).flatMap((share) => quantileSorted(sorted, share) ?? []);
    const even = evenly(model.domain.lower[input], model.domain.upper[input], STEPS);
    const xs = sort(new Set([...even, ...quantiles]));
    const under = places.length > 0 ? heightsAlong(model, base, input, places) : [];
    const dots = shown.map((i, k): [number, number] => [places[k], under[k] + model.residuals[i]]);
    return { input, xs, heights: heightsAlong(model, base, input, xs), dots };
  });
}
