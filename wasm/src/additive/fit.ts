import { type Numbers, type Points, toMatrix, toNumbers } from '../arrays.js';
import { callCore } from '../native.js';
import { withProgress } from '../progress.js';
import { inputNames, readOptions } from '../schema.js';
import { AdditiveModel } from './model.js';
import { type AdditiveOptions, additiveSchema } from './options.js';
import type { AdditiveState } from './state.js';

export function fitAdditiveState(
  x: Points,
  y: Numbers,
  options: AdditiveOptions = {},
): AdditiveState {
  const read = readOptions<AdditiveOptions>(options, additiveSchema);
  const points = toMatrix(x, 'x');
  const values = toNumbers(y, 'y');
  const names = inputNames(read.names, points.columns);
  const found = withProgress(read.onProgress, (onProgress) =>
    callCore<AdditiveState>('fitAdditive', points, values, { ...read, onProgress }),
  );
  return { ...found, names };
}

/**
 * Fits a sum of smooth functions, each of one input, and leaves out the inputs that do not help.
 * Time and memory grow in proportion to rows × inputs.
 *
 * @example
 * const model = fitAdditive(x, y);
 * model.support; // [0, 17, 342]
 * model.component(17, [0, 0.5, 1]);
 */
export function fitAdditive(x: Points, y: Numbers, options?: AdditiveOptions): AdditiveModel {
  return new AdditiveModel(fitAdditiveState(x, y, options));
}
