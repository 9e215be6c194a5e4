import { type Numbers, type Points, toMatrix, toNumbers } from '../arrays.js';
import { callCore } from '../call-core.js';
import { allocating } from '../error.js';
import { type Job, perform } from '../job.js';
import { copyTraining, withTable } from '../model/result.js';
import { copyConstraints, type FitOptions, fitSchema, type Method } from '../options.js';
import { type Step, withProgress } from '../progress.js';
import { inputNames, readOptions } from '../schema.js';
import type { AxisOf, Named, RowOf, Selectors, TableOptions } from '../table/types.js';
import { ConvexModel, type ModelBy } from './model.js';
import { type ConvexResult, hasPlanes } from './result.js';

function fitArrays(x: Points, y: Numbers, options: FitOptions = {}): ConvexResult {
  const read = readOptions<FitOptions>(options, fitSchema);
  const training = copyTraining(toMatrix(x, 'x'), toNumbers(y, 'y'), read.weights);
  training.options = allocating(() => copyConstraints(read));
  const names = inputNames(read.names, training.x.columns);
  const trace: Step[] | undefined = read.trace ? [] : undefined;
  const record = (step: Step): void => {
    // These only show that a long step goes on, and depend on the clock.
    if (step.phase !== 'working') trace?.push(step);
    read.onProgress?.(step);
  };
  const found = withProgress(trace ? record : read.onProgress, (onProgress) =>
    callCore<ConvexResult>('fit', training.x, training.y, { ...read, onProgress }),
  );
  const planeOf = hasPlanes(found.model, found.report) ? found.planeOf : undefined;
  return { ...found, planeOf, names, trace, training, weights: training.weights };
}

export const fitJob: Job<ConvexResult, ConvexModel> = {
  run: fitArrays,
  finish: (result, table) => new ConvexModel(withTable(result, table)),
};

/**
 * Fits a convex or concave function to the points `x` and their values `y`.
 *
 * @example
 * const model = fit([[0, 0], [1, 0], [0, 1], [1, 1]], [0, 1, 1, 4]);
 * model.at([0.5, 0.5]);
 */
export function fit<M extends Method = 'auto'>(
  x: Points,
  y: Numbers,
  options?: Named<FitOptions> & { method?: M },
): ModelBy<M, object, number>;
/**
 * Fits a convex or concave function to columns of a table.
 *
 * @example
 * const model = fit(cars, { x: ['weight', 'origin'], y: 'mpg', missing: 'drop' });
 * model.at({ weight: 3000, origin: 'Japan' });
 */
export function fit<Row, const X extends Selectors<Row>, M extends Method = 'auto'>(
  table: Iterable<Row>,
  options: TableOptions<Row, FitOptions, X> & { method?: M },
): ModelBy<M, RowOf<Row, X>, AxisOf<Row, X>>;
export function fit(...args: unknown[]): unknown {
  return perform(fitJob, args);
}
