import { toMatrix, toNumbers } from '../arrays.js';
import { ConvexRegressionError, describe } from '../error.js';
import { isList } from '../kinds.js';
import { callCore } from '../native.js';
import { saveAdditive } from './json.js';
import { summariseAdditive } from './summary.js';
/** `intercept` plus one component per input. `fitAdditive` and `loadModel` make one. */
export class AdditiveModel {
    #state;
    /** Tells this from a convex model. */
    kind = 'additive';
    /** How many numbers a point has. */
    inputs;
    /** The inputs' names: those given, or x0, x1, …. */
    names;
    /** The bounding box of `x`. Outside it, components go on as straight lines. */
    domain;
    /** The weighted mean of `y`. */
    intercept;
    /** The inputs whose component is not 0, ascending. */
    support;
    /** Per input: its component's root mean square on the training rows, in units of `y`. */
    sizes;
    /** The model's value at each training row. */
    fitted;
    /** `y` − `fitted`. */
    residuals;
    report;
    /** The penalties that were tried, from the sparsest fit on. Absent if both were given. */
    path;
    /** @internal */
    constructor(state) {
        const { domain, intercept, components } = state.model;
        this.#state = state;
        this.inputs = state.names.length;
        this.names = state.names;
        this.domain = { lower: [...domain.lower], upper: [...domain.upper] };
        this.intercept = intercept;
        this.support = components.map(({ input }) => input);
        this.sizes = new Array(this.inputs).fill(0);
        for (const { input, size } of components)
            this.sizes[input] = size;
        this.fitted = state.fitted;
        this.residuals = state.residuals;
        this.report = state.report;
        this.path = state.path;
    }
    /** The value at each point. It takes time in proportion to points × support × rank. */
    predict(x) {
        return callCore('additiveValues', this.#state.model, toMatrix(x, 'x'));
    }
    /** The value at one point, with the same bits as `predict` gives. */
    at(point) {
        const numbers = typeof point === 'number' ? [point] : point;
        if (!isList(numbers) || numbers.length !== this.inputs) {
            const message = `point is ${describe(point)}. Give one number per input: ${this.inputs}.`;
            throw new ConvexRegressionError('invalid-data', message);
        }
        return this.predict({ data: toNumbers(numbers, 'point'), columns: this.inputs })[0];
    }
    /** The component of input `j` at each of `values`. Its mean on the training rows is 0. */
    component(j, values) {
        if (typeof j !== 'number' || (j | 0) !== j) {
            const message = `j is ${describe(j)}. Give an input from 0 to ${this.inputs - 1}.`;
            throw new ConvexRegressionError('invalid-data', message);
        }
        return callCore('additiveComponent', this.#state.model, j, toNumbers(values, 'values'));
    }
    /** What `JSON.stringify` writes, and `loadModel` reads. */
    toJSON() {
        return saveAdditive(this.#state);
    }
    /** A short summary for people. */
    toString() {
        return summariseAdditive(this.#state);
    }
    /** @internal */
    [Symbol.for('nodejs.util.inspect.custom')]() {
        return this.toString();
    }
}
