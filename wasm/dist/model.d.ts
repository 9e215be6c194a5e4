import { type MaxAffineOptions } from './approximate.js';
import { type Numbers, type Points } from './arrays.js';
import { type ExportFormat, type ExportOptions } from './export/index.js';
import { type SavedModel } from './json.js';
import type { Shape } from './options.js';
import { type Plane } from './planes.js';
import type { Step } from './progress.js';
import type { Report } from './report.js';
/** A fitted convex or concave function. `fit` and `loadModel` make one. */
export declare class ConvexModel {
    #private;
    /** Tells this from an additive model. */
    readonly kind = "convex";
    readonly shape: Shape;
    /** How many numbers a point has. */
    readonly inputs: number;
    /** The inputs' names: those given, or x0, x1, …. */
    readonly names: readonly string[];
    /** The box on which `range` holds: the one given, or the bounding box of `x`. */
    readonly domain: {
        lower: number[];
        upper: number[];
    };
    /** The model's value at each training row. */
    readonly fitted: Float64Array;
    /** `y` − `fitted`. */
    readonly residuals: Float64Array;
    /** Each training row's place in `planes`. Absent where `planes` is. */
    readonly planeOf?: Int32Array;
    readonly report: Report;
    /** The steps of a fit with `trace: true`. */
    readonly trace?: Step[];
    /**
     * The planes whose maximum (minimum, if concave) is the model. `auto` and `softmax` models have
     * none: use `toMaxAffine`.
     */
    get planes(): Plane[] | undefined;
    /** The value at each point. It takes time in proportion to points × planes × inputs. */
    predict(x: Points): Float64Array;
    /** The value at one point, with the same bits as `predict` gives. */
    at(point: number | Numbers): number;
    /** The slope at each point. At a kink, it is the least-norm one of the planes that meet there. */
    gradient(x: Points): number[][];
    /** `gradient` at one point. */
    gradientAt(point: number | Numbers): number[];
    /**
     * This model as at most `planes` planes, which keep its `monotone`, `lipschitz` and `range`.
     * The result's `report.approximation` gives the error that this adds.
     *
     * @example
     * const lp = fit(x, y).toMaxAffine({ planes: 30 }).export('lp');
     */
    toMaxAffine(options: MaxAffineOptions): ConvexModel;
    /** The model as text that needs no library: code, a spreadsheet formula, or a linear program. */
    export(format: ExportFormat, options?: ExportOptions): string;
    /** What `JSON.stringify` writes, and `loadModel` reads. */
    toJSON(): SavedModel;
    /** A short summary for people. */
    toString(): string;
}
