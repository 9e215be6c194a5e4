import { type Numbers, type Points, toMatrix, toNumbers } from './arrays.js';
import { callCore } from './native.js';
import { type PackedPlanes, type Plane, unpackPlanes } from './planes.js';
import type { Step } from './progress.js';
import type { Report } from './report.js';

/** max(floor, a sum of soft maxima of planes), negated if `concave`, as the bindings pass it. */
export interface PackedModel {
  concave: boolean;
  floor: number;
  lower: Float64Array;
  upper: Float64Array;
  terms: (PackedPlanes & { softness: number })[];
}

/** All that a model holds, as data that can be posted from a worker. */
export interface ModelState {
  model: PackedModel;
  names: readonly string[];
  fitted: Float64Array;
  residuals: Float64Array;
  planeOf?: Int32Array;
  report: Report;
  trace?: Step[];
}

export class ConvexModel {
  readonly #model: PackedModel;
  readonly fitted: Float64Array;
  readonly residuals: Float64Array;
  readonly planeOf?: Int32Array;
  readonly report: Report;
  readonly trace?: Step[];

  constructor(state: ModelState) {
    this.#model = state.model;
    this.fitted = state.fitted;
    this.residuals = state.residuals;
    this.planeOf = state.planeOf;
    this.report = state.report;
    this.trace = state.trace;
  }

  get planes(): Plane[] | undefined {
    return this.planeOf && unpackPlanes(this.#model.terms[0], this.#model.concave ? -1 : 1);
  }

  predict(x: Points): Float64Array {
    return callCore('predict', this.#model, toMatrix(x, 'x'));
  }

  at(point: number | Numbers): number {
    return this.predict([toNumbers(typeof point === 'number' ? [point] : point, 'point')])[0];
  }
}
