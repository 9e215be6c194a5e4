import { type Numbers, type Points } from '../arrays.js';
import { type Job } from '../job.js';
import type { FitOptions } from '../options.js';
import { type Step } from '../progress.js';
import type { Status } from '../report.js';
import type { Named, PointList, TableOptions } from '../table/types.js';
import { type AdditiveMethod, type Candidate } from './candidate.js';
interface BandSettings {
    /** Between 0 and 1. Default: 0.9. */
    confidence?: number;
    /** Default: 200. */
    replicates?: number;
}
export interface ConfidenceBandOptions extends Omit<FitOptions, 'trace'>, BandSettings {
}
export interface AdditiveBandOptions extends AdditiveMethod, BandSettings {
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
export type PredictionBandOptions = Candidate & {
    /** Between 0 and 1. Default: 0.9. */
    confidence?: number;
    /** Called after each learner or fold. What it throws ends the run. */
    onProgress?: (step: Step) => void;
};
export type PredictionBand = Omit<ConfidenceBand, 'replicates'>;
export declare const confidenceBandJob: Job<ConfidenceBand, ConfidenceBand>;
export declare const predictionBandJob: Job<PredictionBand, PredictionBand>;
/**
 * A band around `fit(x, y, options)` that holds the true function at each of `points` with the
 * given confidence. Costs one fit by the default method, and one quick fit per replicate.
 *
 * @example
 * const { lower, upper } = confidenceBand(x, y, [0, 0.5, 1], { confidence: 0.95 });
 */
export declare function confidenceBand(x: Points, y: Numbers, points: PointList, options?: Named<ConfidenceBandOptions> | Named<AdditiveBandOptions>): ConfidenceBand;
/** The same, for columns of a table. */
export declare function confidenceBand<Row>(table: Iterable<Row>, points: PointList, options: TableOptions<Row, ConfidenceBandOptions> | TableOptions<Row, AdditiveBandOptions>): ConfidenceBand;
/**
 * A band around `fit(x, y, options)` that holds a new observation at each of `points` with the
 * given confidence. It is wider where the noise is. Costs one default fit, or six by another method.
 *
 * @example
 * const { lower, upper } = predictionBand(x, y, [0, 0.5, 1], { confidence: 0.95 });
 */
export declare function predictionBand(x: Points, y: Numbers, points: PointList, options?: Named<PredictionBandOptions>): PredictionBand;
/** The same, for columns of a table. */
export declare function predictionBand<Row>(table: Iterable<Row>, points: PointList, options: TableOptions<Row, PredictionBandOptions>): PredictionBand;
export {};
