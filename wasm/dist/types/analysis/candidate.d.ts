import { type AdditiveOptions } from '../additive/options.js';
import { type FitOptions } from '../options.js';
import * as is from '../schema.js';
/** Asks for `fitAdditive` in place of `fit`. */
export interface AdditiveMethod extends AdditiveOptions {
    method: 'additive';
}
/** A set of options to score. Progress is reported by fold, not by fit. */
export type Candidate = Omit<FitOptions, 'onProgress' | 'trace'> | Omit<AdditiveMethod, 'onProgress'>;
/** The options that a candidate may have, which depend on its method. */
export declare const candidateSchema: (given: unknown) => is.Schema<Candidate>;
