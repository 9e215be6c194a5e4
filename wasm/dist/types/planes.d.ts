import type { Matrix } from './arrays.js';
/** intercept + slope · x */
export interface Plane {
    intercept: number;
    slope: number[];
}
/** Planes as the bindings pass them. */
export interface PackedPlanes {
    slopes: Matrix;
    intercepts: Float64Array;
}
export declare function unpackPlanes({ slopes, intercepts }: PackedPlanes, sign?: number): Plane[];
