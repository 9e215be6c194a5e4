import { type Level } from '../table/columns.js';
import type { ByName, Cell } from '../table/types.js';
import type { FitResult } from './result.js';
type NameIn<Row> = [keyof Row] extends [never] ? string : keyof Row & string;
/** Values for some of the inputs by name, or for all of them in order. */
export type SomeValues<Row> = ByName<Cell, NameIn<Row>> | ArrayLike<Cell>;
export interface CurveOptions<Row = object> {
    /** By name or by place. It may be left out if there is only one, covariates aside. */
    input?: NameIn<Row> | number;
    /** Where the other inputs sit. Default: at their medians, and a category at its commonest level. */
    at?: SomeValues<Row>;
    /** How many points to give besides the kinks. They crowd where it bends. Default: 200. */
    points?: number;
}
export interface OptimumOptions<Row = object> {
    /** Default: that of `domain`. A level holds a category, which otherwise takes its best one. */
    lower?: SomeValues<Row>;
    upper?: SomeValues<Row>;
}
export interface Optimum {
    /** One number per input, as `at` takes it. */
    point: number[];
    value: number;
    /** `point` by name, with Dates and levels. */
    row: Record<string, number | Date | Level>;
}
interface PackedCurve {
    x: Float64Array;
    y: Float64Array;
}
interface PackedOptimum {
    point: Float64Array;
    value: number;
}
interface Box {
    lower: ArrayLike<number>;
    upper: ArrayLike<number>;
}
/** `trace` follows one input through a point. */
export declare function curveOfModel<Axis>(result: FitResult, domain: Box, options: unknown | undefined, trace: (input: number, at: Float64Array, points?: number) => PackedCurve): [Axis, number][];
/** `solve` finds the best point of a box: the highest if `sign` is −1, and the lowest if it is 1. */
export declare function optimumOfModel(result: FitResult, { domain, sign }: {
    domain: Box;
    sign: number;
}, options: unknown | undefined, solve: (lower: Float64Array, upper: Float64Array) => PackedOptimum): Optimum;
export {};
