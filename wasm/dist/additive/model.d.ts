import { type Numbers, type Points } from '../arrays.js';
import { type SavedAdditiveModel } from './json.js';
import type { AdditiveReport, PathPoint } from './state.js';
/** `intercept` plus one component per input. `fitAdditive` and `loadModel` make one. */
export declare class AdditiveModel {
    #private;
    /** Tells this from a convex model. */
    readonly kind = "additive";
    /** How many numbers a point has. */
    readonly inputs: number;
    /** The inputs' names: those given, or x0, x1, …. */
    readonly names: readonly string[];
    /** The bounding box of `x`. Outside it, components go on as straight lines. */
    readonly domain: {
        lower: number[];
        upper: number[];
    };
    /** The weighted mean of `y`. */
    readonly intercept: number;
    /** The inputs whose component is not 0, ascending. */
    readonly support: number[];
    /** Per input: its component's root mean square on the training rows, in units of `y`. */
    readonly sizes: number[];
    /** The model's value at each training row. */
    readonly fitted: Float64Array;
    /** `y` − `fitted`. */
    readonly residuals: Float64Array;
    readonly report: AdditiveReport;
    /** The penalties that were tried, from the sparsest fit on. Absent if both were given. */
    readonly path?: PathPoint[];
    /** The value at each point. It takes time in proportion to points × support × rank. */
    predict(x: Points): Float64Array;
    /** The value at one point, with the same bits as `predict` gives. */
    at(point: number | Numbers): number;
    /** The component of input `j` at each of `values`. Its mean on the training rows is 0. */
    component(j: number, values: Numbers): Float64Array;
    /** What `JSON.stringify` writes, and `loadModel` reads. */
    toJSON(): SavedAdditiveModel;
    /** A short summary for people. */
    toString(): string;
}
