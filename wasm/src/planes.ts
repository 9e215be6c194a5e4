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

export function unpackPlanes({ slopes, intercepts }: PackedPlanes, sign = 1): Plane[] {
  const { data, columns } = slopes;
  const planes: Plane[] = [];
  for (let k = 0; k < intercepts.length; k++) {
    const slope = new Array<number>(columns);
    // Adding 0 turns −0, which JSON does not keep, into 0.
    for (let j = 0; j < columns; j++) slope[j] = sign * data[k * columns + j] + 0;
    planes.push({ intercept: sign * intercepts[k] + 0, slope });
  }
  return planes;
}
