import { approximate } from './approximate.js';
import { checkSize, toMatrix, toNumbers, toRows, } from './arrays.js';
import { ConvexRegressionError, describe } from './error.js';
import { exportModel } from './export/index.js';
import { saveConvex } from './json.js';
import { isList } from './kinds.js';
import { callCore } from './native.js';
import { unpackPlanes } from './planes.js';
import { resident } from './resident.js';
import { signOf } from './state.js';
import { summarise } from './summary.js';
/** Each row is an array of its own, and running out of room for those would end the program. */
const mostGradientNumbers = 2 ** 24;
/** A fitted convex or concave function. `fit` and `loadModel` make one. */
export class ConvexModel {
    #state;
    #planes;
    /** Tells this from an additive model. */
    kind = 'convex';
    shape;
    /** How many numbers a point has. */
    inputs;
    /** The inputs' names: those given, or x0, x1, …. */
    names;
    /** The box on which `range` holds: the one given, or the bounding box of `x`. */
    domain;
    /** The model's value at each training row. */
    fitted;
    /** `y` − `fitted`. */
    residuals;
    /** Each training row's place in `planes`. Absent where `planes` is. */
    planeOf;
    report;
    /** The steps of a fit with `trace: true`. */
    trace;
    /** @internal */
    constructor(state) {
        this.#state = state;
        this.shape = state.model.concave ? 'concave' : 'convex';
        this.inputs = state.names.length;
        this.names = state.names;
        this.domain = { lower: Array.from(state.model.lower), upper: Array.from(state.model.upper) };
        this.fitted = state.fitted;
        this.residuals = state.residuals;
        this.planeOf = state.planeOf;
        this.report = state.report;
        this.trace = state.trace;
    }
    /**
     * The planes whose maximum (minimum, if concave) is the model. `auto` and `softmax` models have
     * none: use `toMaxAffine`.
     */
    get planes() {
        const { model, planeOf } = this.#state;
        this.#planes ??= planeOf && unpackPlanes(model.terms[0], signOf(model));
        return this.#planes;
    }
    /** The value at each point. It takes time in proportion to points × planes × inputs. */
    predict(x) {
        const points = toMatrix(x, 'x');
        return callCore('values', resident(this.#state.model).slot, points);
    }
    /** The value at one point, with the same bits as `predict` gives. */
    at(point) {
        return callCore('valueAt', this.#place(point));
    }
    /** The slope at each point. At a kink, it is the least-norm one of the planes that meet there. */
    gradient(x) {
        const points = toMatrix(x, 'x');
        checkSize(points.data.length, 'x', mostGradientNumbers);
        return toRows(callCore('gradients', resident(this.#state.model).slot, points));
    }
    /** `gradient` at one point. */
    gradientAt(point) {
        return toRows(callCore('gradientAt', this.#place(point)))[0];
    }
    /**
     * This model as at most `planes` planes, which keep its `monotone`, `lipschitz` and `range`.
     * The result's `report.approximation` gives the error that this adds.
     *
     * @example
     * const lp = fit(x, y).toMaxAffine({ planes: 30 }).export('lp');
     */
    toMaxAffine(options) {
        return new ConvexModel(approximate(this.#state, options));
    }
    /** The model as text that needs no library: code, a spreadsheet formula, or a linear program. */
    export(format, options) {
        return exportModel(this.#state, format, options);
    }
    /** What `JSON.stringify` writes, and `loadModel` reads. */
    toJSON() {
        return saveConvex(this.#state);
    }
    /** A short summary for people. */
    toString() {
        return summarise(this.#state);
    }
    /** @internal */
    [Symbol.for('nodejs.util.inspect.custom')]() {
        return this.toString();
    }
    /** Puts the model and one point into the module, and returns their slot. */
    #place(given) {
        const point = typeof given === 'number' ? [given] : given;
        if (!isList(point) || point.length !== this.inputs) {
            const message = `point is ${describe(given)}. Give one number per input: ${this.inputs}.`;
            throw new ConvexRegressionError('invalid-data', message);
        }
        const { slot, point: room } = resident(this.#state.model);
        for (let j = 0; j < room.length; j++) {
            const value = point[j];
            // Only a wrong point pays for the conversion, which names its fault.
            room[j] = typeof value === 'number' ? value : toNumbers(point, 'point')[j];
        }
        return slot;
    }
}
