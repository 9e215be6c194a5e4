import type { Matrix } from './arrays.js';
import type { PackedPlanes } from './planes.js';
import type { Step } from './progress.js';
import type { Report } from './report.js';
/** max(floor, a sum of soft maxima of planes), negated if `concave`. */
export interface PackedModel {
    concave: boolean;
    floor: number;
    lower: Float64Array;
    upper: Float64Array;
    terms: (PackedPlanes & {
        softness: number;
    })[];
    /** Planes this close in value meet, for `gradient`. */
    kinkTolerance: number;
}
export interface Training {
    x: Matrix;
    y: Float64Array;
    weights?: Float64Array;
}
export interface ModelState {
    model: PackedModel;
    names: readonly string[];
    fitted: Float64Array;
    residuals: Float64Array;
    /** Present exactly when the model has `planes`. */
    planeOf?: Int32Array;
    report: Report;
    trace?: Step[];
    /** For `toMaxAffine`. They are never saved. */
    training?: Training;
}
/** `auto` and `softmax` may happen to give one maximum, but callers must not come to rely on it. */
export declare function hasPlanes({ terms }: PackedModel, { method, approximation }: Report): boolean;
export declare const signOf: (model: PackedModel) => number;
/** For a model whose training rows are not known. */
export declare function noRows(): Required<Pick<ModelState, 'fitted' | 'residuals' | 'planeOf'>>;
