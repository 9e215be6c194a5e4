import { type Numbers, type Points, toMatrix, toNumbers } from './arrays.js';
import { allocating } from './error.js';
import { ConvexModel } from './model.js';
import { callCore } from './native.js';
import { type FitOptions, fitSchema } from './options.js';
import { type Step, withProgress } from './progress.js';
import { inputNames, readOptions } from './schema.js';
import { hasPlanes, type ModelState } from './state.js';

export function fitState(x: Points, y: Numbers, options: FitOptions = {}): ModelState {
  const read = readOptions<FitOptions>(options, fitSchema);
  const { data, columns } = toMatrix(x, 'x');
  const values = toNumbers(y, 'y');
  const names = inputNames(read.names, columns);
  // The model outlives this call, and the caller may reuse its arrays.
  const training = allocating(() => ({
    x: { data: data.slice(), columns },
    y: values.slice(),
    weights: (read.weights as Float64Array | undefined)?.slice(),
  }));
  const trace: Step[] | undefined = read.trace ? [] : undefined;
  const record = (step: Step): void => {
    trace?.push(step);
    read.onProgress?.(step);
  };
  const found = withProgress(trace ? record : read.onProgress, (onProgress) =>
    callCore<ModelState>('fit', training.x, training.y, { ...read, onProgress }),
  );
  const planeOf = hasPlanes(found.model, found.report) ? found.planeOf : undefined;
  return { ...found, planeOf, names, trace, training };
}

/**
 * Fits a convex or concave function to the points `x` and their values `y`.
 *
 * @example
 * const model = fit([[0, 0], [1, 0], [0, 1], [1, 1]], [0, 1, 1, 4]);
 * model.at([0.5, 0.5]);
 */
export function fit(x: Points, y: Numbers, options?: FitOptions): ConvexModel {
  return new ConvexModel(fitState(x, y, options));
}
