// Fits samples, and measures the fits against the truth. Runs in the worker.
import { type ConvexModel, type FitOptions, fit, type Report, type Step } from 'convex-regression';
import { mean } from 'd3-array';
import type { OnProgress } from '../work/progress.js';
import { quadratureOf, squaredDistance } from './box-mean.js';
import { drawRows, heightOf, inputsOf, type Recipe, type Row } from './rows.js';
import { type Surface, tangent } from './surface.js';
import { across, CURVE_PLACES, gridOf, type Inputs } from './targets.js';

/** Both are mean squared. */
export interface Errors {
  trainingError: number;
  /** Against the truth, over the whole box. */
  truthError: number;
}

export interface SampleFit extends Errors {
  surface: Surface;
  seconds: number;
  report: Report;
  steps: Step[];
}

export const meanOf = <Item>(
  items: Iterable<Item>,
  value: (item: Item, i: number) => number,
): number => mean(items, value) as number;

export function fitRows(rows: Row[], options: FitOptions): ConvexModel {
  try {
    return fit(rows.map(inputsOf), rows.map(heightOf), options);
  } catch (cause) {
    // The package names the points in conflict by their places in an option, which no reader sees.
    if (!/\bthrough\b/.test((cause as Error).message)) throw cause;
    const message = `No ${options.shape ?? 'convex'} fit of this kind passes through every pin. Move or free a pin, or loosen a bound.`;
    throw new Error(message, { cause });
  }
}

export function surfaceOf(model: ConvexModel): Surface {
  const concave = model.shape === 'concave';
  const { planes } = model;
  if (planes) return { planes, concave, smooth: false };
  const points = gridOf(across(model.inputs === 1 ? 121 : 31), model.inputs as Inputs);
  const heights = model.predict(points);
  const tangents = model.gradient(points).map((slope, i) => tangent(points[i], heights[i], slope));
  return { planes: tangents, concave, smooth: true };
}

export interface Spread {
  /** Each sample's fit, at evenly spaced x₁ from edge to edge, along x₂ = 0. */
  curves: Float64Array[];
  meanCurve: Float64Array;
  /** Each fit's mean squared error against the truth. Their mean is bias² + variance. */
  errors: number[];
  biasSquared: number;
  variance: number;
}

const pointwiseMean = (all: Float64Array[]): Float64Array =>
  all[0].map((_, i) => all.reduce((sum, one) => sum + one[i], 0) / all.length);

/** Fits `count` samples from one recipe. Each seed stands for a run of seeds of its own. */
export function spreadOf(
  recipe: Recipe,
  count: number,
  optionsOf: (rows: Row[]) => FitOptions,
  onProgress: OnProgress,
): Spread {
  const rule = quadratureOf(recipe.target, recipe.inputs);
  const slice = CURVE_PLACES.map((x) => [x, 0].slice(0, recipe.inputs));
  const curves: Float64Array[] = [];
  const predictions: Float64Array[] = [];
  for (let step = 1; step <= count; step++) {
    const rows = drawRows({ ...recipe, seed: (recipe.seed - 1) * count + step });
    const model = fitRows(rows, optionsOf(rows));
    curves.push(model.predict(slice));
    predictions.push(model.predict(rule.points));
    onProgress({ phase: 'sample', step, total: count });
  }
  const centre = pointwiseMean(predictions);
  return {
    curves,
    meanCurve: pointwiseMean(curves),
    errors: predictions.map((one) => squaredDistance(rule, one, rule.truth)),
    biasSquared: squaredDistance(rule, centre, rule.truth),
    variance: meanOf(predictions, (one) => squaredDistance(rule, one, centre)),
  };
}
