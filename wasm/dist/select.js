import { toMatrix, toNumbers } from './arrays.js';
import { callCore } from './native.js';
import { fitSchema } from './options.js';
import { withProgress } from './progress.js';
import * as is from './schema.js';
const { onProgress: _onProgress, trace: _trace, ...candidateSchema } = fitSchema;
const crossValidateSchema = {
    folds: is.count,
    seed: is.integer,
    onProgress: is.callback,
};
const bandSchema = {
    ...candidateSchema,
    onProgress: is.callback,
    confidence: is.number,
    replicates: is.count,
};
/**
 * Scores each set of options on the same held-out rows. Costs one fit per fold and candidate.
 *
 * @example
 * const [line, curve] = crossValidate(x, y, [{ method: 'linear' }, { method: 'auto' }]);
 */
export function crossValidate(x, y, candidates, options = {}) {
    if (!Array.isArray(candidates)) {
        is.refuseOption('candidates', candidates, 'an array with one object of options per candidate');
    }
    const each = Array.from(candidates, (candidate, k) => is.readOptions(candidate, candidateSchema, `candidates[${k}].`));
    const read = is.readOptions(options, crossValidateSchema);
    return withProgress(read.onProgress, (onProgress) => callCore('crossValidate', toMatrix(x, 'x'), toNumbers(y, 'y'), each, { ...read, onProgress }));
}
/**
 * A band around `fit(x, y, options)` that holds the true function at each of `points` with the
 * given confidence. Costs one fit by the default method, and one quick fit per replicate.
 *
 * @example
 * const { lower, upper } = confidenceBand(x, y, [0, 0.5, 1], { confidence: 0.95 });
 */
export function confidenceBand(x, y, points, options = {}) {
    const read = is.readOptions(options, bandSchema);
    const data = [toMatrix(x, 'x'), toNumbers(y, 'y'), toMatrix(points, 'points')];
    return withProgress(read.onProgress, (onProgress) => callCore('confidenceBand', ...data, { ...read, onProgress }));
}
