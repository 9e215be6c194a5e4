import { type Numbers, type Points } from './arrays.js';
import { type FitOptions } from './options.js';
import { type Step } from './progress.js';
import type { Status } from './report.js';
/** A set of options to score. Progress is reported by fold, not by fit. */
export type Candidate = Omit<FitOptions, 'onProgress' | 'trace'>;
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
export interface ConfidenceBandOptions extends Omit<FitOptions, 'trace'> {
    /** Between 0 and 1. Default: 0.9. */
    confidence?: number;
    /** Default: 200. */
    replicates?: number;
}
export interface ConfidenceBand {
    /** The fit's value at each point. */
    estimate: Float64Array;
    lower: Float64Array;
    upper: Float64Array;
    confidence: number;
    /** Fewer than asked for only where `timeLimit` ended the run. */
    replicates: number;
    status: Status;
}
/**
 * Scores each set of options on the same held-out rows. Costs one fit per fold and candidate.
 *
 * @example
 * const [line, curve] = crossValidate(x, y, [{ method: 'linear' }, { method: 'auto' }]);
 */
export declare function crossValidate(x: Points, y: Numbers, candidates: readonly Candidate[], options?: CrossValidateOptions): CrossValidationScore[];
/**
 * A band around `fit(x, y, options)` that holds the true function at each of `points` with the
 * given confidence. Costs one fit by the default method, and one quick fit per replicate.
 *
 * @example
 * const { lower, upper } = confidenceBand(x, y, [0, 0.5, 1], { confidence: 0.95 });
 */
export declare function confidenceBand(x: Points, y: Numbers, points: Points, options?: ConfidenceBandOptions): ConfidenceBand;
