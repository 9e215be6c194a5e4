import { toMatrix, toNumbers } from './arrays.js';
import { allocating } from './error.js';
import { ConvexModel } from './model.js';
import { callCore } from './native.js';
import { fitSchema } from './options.js';
import { withProgress } from './progress.js';
import { inputNames, readOptions } from './schema.js';
import { hasPlanes } from './state.js';
export function fitState(x, y, options = {}) {
    const read = readOptions(options, fitSchema);
    const { data, columns } = toMatrix(x, 'x');
    const values = toNumbers(y, 'y');
    const names = inputNames(read.names, columns);
    // The model outlives this call, and the caller may reuse its arrays.
    const training = allocating(() => ({
        x: { data: data.slice(), columns },
        y: values.slice(),
        weights: read.weights?.slice(),
    }));
    const trace = read.trace ? [] : undefined;
    const record = (step) => {
        trace?.push(step);
        read.onProgress?.(step);
    };
    const found = withProgress(trace ? record : read.onProgress, (onProgress) => callCore('fit', training.x, training.y, { ...read, onProgress }));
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
export function fit(x, y, options) {
    return new ConvexModel(fitState(x, y, options));
}
