import { type Numbers, type Points } from './arrays.js';
import { ConvexModel } from './model.js';
import { type FitOptions } from './options.js';
import { type ModelState } from './state.js';
export declare function fitState(x: Points, y: Numbers, options?: FitOptions): ModelState;
/**
 * Fits a convex or concave function to the points `x` and their values `y`.
 *
 * @example
 * const model = fit([[0, 0], [1, 0], [0, 1], [1, 1]], [0, 1, 1, 4]);
 * model.at([0.5, 0.5]);
 */
export declare function fit(x: Points, y: Numbers, options?: FitOptions): ConvexModel;
