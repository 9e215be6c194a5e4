import { AdditiveModel } from './additive/model.js';
import type { AdditiveOptions } from './additive/options.js';
import type { Numbers, Points } from './arrays.js';
import { ConvexModel } from './model.js';
import type { FitOptions } from './options.js';
import type { Candidate, ConfidenceBand, ConfidenceBandOptions, CrossValidateOptions, CrossValidationScore } from './select.js';
import { type NodeWorker, type WebWorker } from './worker/hosts.js';
export { ConvexRegressionError } from './error.js';
export interface Abortable {
    /** Aborting rejects the call with the code `'aborted'`. If it runs, its worker is replaced. */
    signal?: AbortSignal;
}
/** One worker, which runs its calls in order. */
export interface Fitter {
    fitAsync(x: Points, y: Numbers, options?: FitOptions & Abortable): Promise<ConvexModel>;
    fitAdditiveAsync(x: Points, y: Numbers, options?: AdditiveOptions & Abortable): Promise<AdditiveModel>;
    crossValidateAsync(x: Points, y: Numbers, candidates: readonly Candidate[], options?: CrossValidateOptions & Abortable): Promise<CrossValidationScore[]>;
    confidenceBandAsync(x: Points, y: Numbers, points: Points, options?: ConfidenceBandOptions & Abortable): Promise<ConfidenceBand>;
    /** Aborts all calls and ends the worker. A later call starts another. */
    close(): void;
}
/**
 * A worker of your own, for a pool or for a bundler that needs telling. `spawn` must start the
 * script `convex-regression/worker-thread`.
 *
 * @example
 * const pool = Array.from({ length: 4 }, () => createFitter());
 */
export declare function createFitter(spawn?: () => WebWorker | NodeWorker): Fitter;
/** These share one worker, which starts with the first call and never keeps Node alive when idle. */
export declare const fitAsync: (x: Points, y: Numbers, options?: FitOptions & Abortable) => Promise<ConvexModel>, fitAdditiveAsync: (x: Points, y: Numbers, options?: AdditiveOptions & Abortable) => Promise<AdditiveModel>, crossValidateAsync: (x: Points, y: Numbers, candidates: readonly Candidate[], options?: CrossValidateOptions & Abortable) => Promise<CrossValidationScore[]>, confidenceBandAsync: (x: Points, y: Numbers, points: Points, options?: ConfidenceBandOptions & Abortable) => Promise<ConfidenceBand>;
