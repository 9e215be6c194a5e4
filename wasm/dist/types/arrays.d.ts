import { type ErrorCode } from './error.js';
/** An array or typed array. */
export type Numbers = ArrayLike<number>;
/** Row-major. */
export interface Matrix {
    data: Float64Array;
    columns: number;
}
/** One number per point (one input), one row per point, or a flat matrix. */
export type Points = Numbers | ArrayLike<Numbers> | Matrix;
export declare function checkSize(count: number, name: string, most?: number, of?: string): void;
export declare function toNumbers(values: unknown, name: string, code?: ErrorCode): Float64Array;
export declare function toMatrix(points: unknown, name: string): Matrix;
export declare function toRows({ data, columns }: Matrix): number[][];
