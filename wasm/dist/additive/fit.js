import { toMatrix, toNumbers } from '../arrays.js';
import { callCore } from '../native.js';
import { withProgress } from '../progress.js';
import { inputNames, readOptions } from '../schema.js';
import { AdditiveModel } from './model.js';
import { additiveSchema } from './options.js';
export function fitAdditiveState(x, y, options = {}) {
    const read = readOptions(options, additiveSchema);
    const points = toMatrix(x, 'x');
    const values = toNumbers(y, 'y');
    const names = inputNames(read.names, points.columns);
    const found = withProgress(read.onProgress, (onProgress) => callCore('fitAdditive', points, values, { ...read, onProgress }));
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
export function fitAdditive(x, y, options) {
    return new AdditiveModel(fitAdditiveState(x, y, options));
}
