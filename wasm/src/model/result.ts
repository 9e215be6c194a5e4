// What every fit gives, as plain data that the bindings pass and a worker can post.
import type { Matrix } from '../arrays.js';
import { allocating } from '../error.js';
import type { Inputs } from '../table/columns.js';
import type { Table } from '../table/read.js';

export interface Training {
  x: Matrix;
  y: Float64Array;
  weights?: Float64Array;
  /** The constraints of a convex fit, as the bindings take them. */
  options?: object;
}

/** The model outlives its fit, and the caller may reuse its arrays. */
export function copyTraining(x: Matrix, y: Float64Array, weights?: unknown): Training {
  return allocating(() => ({
    x: { data: x.data.slice(), columns: x.columns },
    y: y.slice(),
    weights: (weights as Float64Array | undefined)?.slice(),
  }));
}

export interface FitResult extends Inputs {
  /** Of the rows that were fitted, so without `droppedRows`. Empty where they are not known. */
  fitted: Float64Array;
  residuals: Float64Array;
  report: object;
  model: object;
  /** Of the same rows, if any were given. */
  weights?: Float64Array;
  /** The rows of a table that `missing: 'drop'` left out. */
  droppedRows?: number[];
  /** They are never saved. */
  training?: Training;
}

export function withTable<Result extends FitResult>(result: Result, table?: Table): Result {
  return table ? { ...result, columns: table.columns, droppedRows: table.droppedRows } : result;
}
