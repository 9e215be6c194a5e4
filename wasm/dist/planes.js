import { toRows } from './arrays.js';
export function unpackPlanes({ slopes, intercepts }, sign = 1) {
    // Adding 0 turns −0, which JSON does not keep, into 0.
    return toRows(slopes).map((slope, k) => ({
        intercept: sign * intercepts[k] + 0,
        slope: slope.map((value) => sign * value + 0),
    }));
}
