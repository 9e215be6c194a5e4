import { type Numbers, type Points, toMatrix, toNumbers } from '../arrays.js';
import { callCore } from '../call-core.js';

import { type Job, perform } from '../job.js';
import { copyTraining, withTable } from '../model/result.js';
import { withProgress } from '../progress.js';
import { inputNames, readOptions } from '../schema.js';
import type { AxisOf, Named, RowOf, Selectors, TableOptions } from '../table/types.js';
import { AdditiveModel } from './model.js';
import { type AdditiveOptions, additiveSchema } from './options.js';
import type { AdditiveResult } from './result.js';

function fitAdditiveArrays(x: Points, y: Numbers, options: AdditiveOptions = {}): AdditiveResult {
  const read = readOptions<AdditiveOptions>(options, additiveSchema);
  const training = copyTraining(toMatrix(x, 'x'), toNumbers(y, 'y'), read.weights);
  const names = inputNames(read.names, training.x.columns);
  const found = withProgress(read.onProgress, (onProgress) =>
    callCore<AdditiveResult>('fitAdditive', training.x, training.y, { ...read, onProgress }),
  );
  return { ...found, names, training, weights: training.weights };
}

export const additiveJob: Job<AdditiveResult, AdditiveModel> = {
  run: fitAdditiveArrays,
  finish: (result, table) => new AdditiveModel(withTable(result, table)),
};

/**
 * Fits a sum of smooth functions, each of one input, and leaves out the inputs that do not help.
 * Each may be given a `shape` and be `monotone`.
 * Time and memory grow in proportion to rows × inputs.
 *
 * @example
 * const model = fitAdditive(x, y);
 * model.support; // [0, 17, 342]
 * model.component(17, [0, 0.5, 1]);
 */
export function fitAdditive(
  x: Points,
  y: Numbers,
  options?: Named<AdditiveOptions>,
): AdditiveModel<object, number>;
/** The same, for columns of a table. */
export function fitAdditive<Row, const X extends Selectors<Row>>(
  table: Iterable<Row>,
  options: TableOptions<Row, AdditiveOptions, X>,
): AdditiveModel<RowOf<Row, X>, AxisOf<Row, X>>;
export function fitAdditive(...args: unknown[]): unknown {
  return perform(additiveJob, args);
}
