import { type Numbers, type Points, toMatrix, toNumbers } from './arrays.js';
import { ConvexModel, type ModelState } from './model.js';
import { callCore } from './native.js';
import { type FitOptions, fitSchema } from './options.js';
import { type Step, withProgress } from './progress.js';
import { inputNames, readOptions } from './schema.js';

export function fitState(x: Points, y: Numbers, options: FitOptions = {}): ModelState {
  const read = readOptions<FitOptions>(options, fitSchema);
  const points = toMatrix(x, 'x');
  const names = inputNames(read.names, points.columns);
  const trace: Step[] | undefined = read.trace ? [] : undefined;
  const record = (step: Step): void => {
    trace?.push(step);
    read.onProgress?.(step);
  };
  const found = withProgress(trace ? record : read.onProgress, (onProgress) =>
    callCore<ModelState>('fit', points, toNumbers(y, 'y'), { ...read, onProgress }),
  );
  return { ...found, names, trace };
}

/** Fits a convex or concave function to the points `x` and their values `y`. */
export function fit(x: Points, y: Numbers, options?: FitOptions): ConvexModel {
  return new ConvexModel(fitState(x, y, options));
}
