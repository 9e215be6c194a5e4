import { type Numbers, type Points } from '../arrays.js';
import { type Job } from '../job.js';
import { type Step } from '../progress.js';
import type { ForTable, Named, Selector, TableOptions } from '../table/types.js';
import { type Candidate } from './candidate.js';
export interface CrossValidateOptions {
    /** Default: 5. There are never more than distinct rows. */
    folds?: number;
    /** Decides the folds. */
    seed?: number;
    /** Called after each fold of each candidate. What it throws ends the run. */
    onProgress?: (step: Step) => void;
}
export interface CrossValidationScore {
    /** The weighted mean of the candidate's own loss, on held-out rows. */
    error: number;
    /** Of `error`, from the spread of the folds. */
    standardError: number;
    foldErrors: number[];
    /** Each row's value under the fit that left it out. */
    predictions: Float64Array;
    seconds: number;
}
export declare const crossValidateJob: Job<CrossValidationScore[]>;
/**
 * Scores each set of options on the same held-out rows. Costs one fit per fold and candidate.
 *
 * @example
 * const [line, curve] = crossValidate(x, y, [{ method: 'linear' }, { method: 'auto' }]);
 */
export declare function crossValidate(x: Points, y: Numbers, candidates: readonly Named<Candidate>[], options?: CrossValidateOptions): CrossValidationScore[];
/** The same, for columns of a table. `weights` are those of every candidate that has none. */
export declare function crossValidate<Row>(table: Iterable<Row>, candidates: readonly ForTable<Row, Candidate>[], options: TableOptions<Row, CrossValidateOptions> & {
    weights?: Selector<Row> | Numbers;
}): CrossValidationScore[];
