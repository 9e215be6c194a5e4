import { type AdditiveOptions, additiveSchema } from '../additive/options.js';
import { isRecord } from '../guards.js';
import { type FitOptions, fitSchema } from '../options.js';
import * as is from '../schema.js';

/** Asks for `fitAdditive` in place of `fit`. */
export interface AdditiveMethod extends AdditiveOptions {
  method: 'additive';
}

/** A set of options to score. Progress is reported by fold, not by fit. */
export type Candidate =
  Omit<FitOptions, 'onProgress' | 'trace'> | Omit<AdditiveMethod, 'onProgress'>;

const { onProgress: _onProgress, trace: _trace, ...convexCandidate } = fitSchema;
const { onProgress: _onStep, ...additiveCandidate } = { ...additiveSchema, method: is.text };

/** The options that a candidate may have, which depend on its method. */
export const candidateSchema = (given: unknown) =>
  (isRecord(given) && given.method === 'additive'
    ? additiveCandidate
    : convexCandidate) as is.Schema<Candidate>;
