import type { Matrix } from '../arrays.js';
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
export declare function copyTraining(x: Matrix, y: Float64Array, weights?: unknown): Training;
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
export declare function withTable<Result extends FitResult>(result: Result, table?: Table): Result;
