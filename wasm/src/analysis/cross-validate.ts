import { type Numbers, type Points, toMatrix, toNumbers } from '../arrays.js';
import { callCore } from '../call-core.js';
import { type Job, perform } from '../job.js';
import { type Step, withProgress } from '../progress.js';
import * as is from '../schema.js';
import { linedUp } from '../table/read.js';
import type { ForTable, Named, Selector, TableOptions } from '../table/types.js';
import { type Candidate, candidateSchema } from './candidate.js';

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

const crossValidateSchema: is.Schema<CrossValidateOptions> = {
  folds: is.count,
  seed: is.integer,
  onProgress: is.callback,
};

function crossValidateArrays(
  x: Points,
  y: Numbers,
  candidates: readonly Candidate[],
  options: CrossValidateOptions = {},
): CrossValidationScore[] {
  if (!Array.isArray(candidates)) {
    is.refuseOption('candidates', candidates, 'an array with one object of options per candidate');
  }
  const each = Array.from(candidates, (candidate, k) =>
    is.readOptions<Candidate>(candidate, candidateSchema(candidate), `candidates[${k}].`),
  );
  const read = is.readOptions<CrossValidateOptions>(options, crossValidateSchema);
  return withProgress(read.onProgress, (onProgress) =>
    callCore('crossValidate', toMatrix(x, 'x'), toNumbers(y, 'y'), each, { ...read, onProgress }),
  );
}

export const crossValidateJob: Job<CrossValidationScore[]> = {
  run: crossValidateArrays,
  third: 'candidates',
  finish: (scores, table) =>
    scores.map((score) => ({
      ...score,
      predictions: linedUp(score.predictions, table?.droppedRows),
    })),
};

/**
 * Scores each set of options on the same held-out rows. Costs one fit per fold and candidate.
 *
 * @example
 * const [line, curve] = crossValidate(x, y, [{ method: 'linear' }, { method: 'auto' }]);
 */
export function crossValidate(
  x: Points,
  y: Numbers,
  candidates: readonly Named<Candidate>[],
  options?: CrossValidateOptions,
): CrossValidationScore[];
/** The same, for columns of a table. `weights` are those of every candidate that has none. */
export function crossValidate<Row>(
  table: Iterable<Row>,
  candidates: readonly ForTable<Row, Candidate>[],
  options: TableOptions<Row, CrossValidateOptions> & { weights?: Selector<Row> | Numbers },
): CrossValidationScore[];
export function crossValidate(...args: unknown[]): CrossValidationScore[] {
  return perform(crossValidateJob, args);
}
