import { type Matrix, toRows } from './arrays.js';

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

export function unpackPlanes({ slopes, intercepts }: PackedPlanes, sign = 1): Plane[] {
  // Adding 0 turns −0, which JSON does not keep, into 0.
  return toRows(slopes).map((slope, k) => ({
    intercept: sign * intercepts[k] + 0,
    slope: slope.map((value) => sign * value + 0),
  }));
}
