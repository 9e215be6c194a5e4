// A convex model as plain data, which the bindings pass and a worker can post.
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
  terms: (PackedPlanes & { softness: number })[];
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
export function hasPlanes({ terms }: PackedModel, { method, approximation }: Report): boolean {
  const soft = (method === 'auto' || method === 'softmax') && !approximation;
  return !soft && terms.length === 1 && terms[0].softness === 0;
}

export const signOf = (model: PackedModel): number => (model.concave ? -1 : 1);

/** For a model whose training rows are not known. */
export function noRows(): Required<Pick<ModelState, 'fitted' | 'residuals' | 'planeOf'>> {
  return { fitted: new Float64Array(), residuals: new Float64Array(), planeOf: new Int32Array() };
}
