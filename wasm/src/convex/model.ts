import { type Matrix, toNumbers } from '../arrays.js';
import { callCore } from '../call-core.js';
import type { Formula } from '../export/formula.js';
import { Model } from '../model/base.js';
import {
  type CurveOptions,
  curveOfModel,
  type Optimum,
  type OptimumOptions,
  optimumOfModel,
} from '../model/explore.js';
import type { Shape } from '../options.js';
import { type Plane, unpackPlanes } from '../planes.js';
import type { Step } from '../progress.js';
import type { Report } from '../report.js';
import { linedUp } from '../table/read.js';
import { approximate, type MaxAffineOptions } from './approximate.js';
import { cached } from './cache.js';
import { convexFormula } from './export/index.js';
import { type ConvexResult, signOf } from './result.js';
import { type SavedModel, saveConvex } from './serialize.js';
import { summarise } from './summary.js';

/** Made on first use, as an exact fit may have a million. */
const unpacked = new WeakMap<ConvexResult, Plane[]>();

/** A fitted convex or concave function. `fit` and `loadModel` make one. */
export class ConvexModel<Row = object, Axis = number | Date> extends Model<
  Row,
  Report,
  SavedModel
> {
  /** @internal */
  declare readonly result: ConvexResult;

  /** Tells this from an additive model. */
  readonly kind = 'convex';
  readonly shape: Shape;
  /** Each training row's place in `planes`, or −1 for a dropped one. Absent where `planes` is. */
  readonly planeOf?: Int32Array;
  /** The steps of a fit with `trace: true`. */
  readonly trace?: Step[];

  /** @internal */
  constructor(result: ConvexResult) {
    super(result, result.model);
    this.shape = result.model.concave ? 'concave' : 'convex';
    this.planeOf = result.planeOf && linedUp(result.planeOf, result.droppedRows, -1);
    this.trace = result.trace;
  }

  /**
   * The planes whose maximum (minimum, if concave) is the model. `auto` and `softmax` models have
   * none: use `toMaxAffine`.
   */
  get planes(): Plane[] | undefined {
    const { result } = this;
    if (result.planeOf && !unpacked.has(result)) {
      unpacked.set(result, unpackPlanes(result.model.terms[0], signOf(result.model)));
    }
    return unpacked.get(result);
  }

  /**
   * `[x, y]` pairs along one input, with every kink, ready for a chart.
   *
   * @example
   * Plot.line(fit(cars, { x: 'weight', y: 'mpg' }).curve());
   */
  curve(options?: CurveOptions<Row>): [Axis, number][] {
    const { result } = this;
    return curveOfModel(result, result.model, options, (...args) =>
      callCore('curve', cached(result.model).slot, ...args),
    );
  }

  /** The minimum over `domain` or the box given; for a concave model, the maximum. */
  optimum(options?: OptimumOptions<Row>): Optimum {
    const { result } = this;
    const goal = { domain: result.model, sign: signOf(result.model) };
    return optimumOfModel(result, goal, options, (...box) =>
      callCore('optimum', cached(result.model).slot, ...box),
    );
  }

  /**
   * This model as at most `planes` planes, which keep its `monotone`, `lipschitz` and `range`.
   * The result's `report.approximation` gives the error that this adds.
   *
   * @example
   * const lp = fit(x, y).toMaxAffine({ planes: 30 }).export('lp');
   */
  toMaxAffine(options: MaxAffineOptions<Row>): MaxAffineModel<Row, Axis> {
    return new ConvexModel(approximate(this.result, options)) as MaxAffineModel<Row, Axis>;
  }

  /** @internal */
  formula(): Formula {
    return convexFormula(this.result);
  }

  /** @internal */
  slopes(points: Matrix): Matrix {
    return callCore('gradients', cached(this.result.model).slot, points);
  }

  /** @internal */
  override slopesAt(point: ArrayLike<unknown>): Matrix {
    return callCore('gradientAt', place(this.result, point));
  }

  /** @internal */
  values(points: Matrix): Float64Array {
    return callCore('values', cached(this.result.model).slot, points);
  }

  /** @internal */
  override valueAt(point: ArrayLike<unknown>): number {
    return callCore('valueAt', place(this.result, point));
  }

  /** @internal */
  save(rows: boolean): SavedModel {
    return saveConvex(this.result, rows);
  }

  /** @internal */
  summary(): string {
    return summarise(this.result);
  }
}

/** A model that is one maximum, or minimum, of planes. */
export type MaxAffineModel<Row = object, Axis = number | Date> = ConvexModel<Row, Axis> & {
  readonly planes: Plane[];
  readonly planeOf: Int32Array;
};

/** A test of `planes` tells which of the two it is. */
export type AnyConvexModel<Row = object, Axis = number | Date> =
  | MaxAffineModel<Row, Axis>
  | (ConvexModel<Row, Axis> & { readonly planes: undefined; readonly planeOf?: undefined });

/** The model that a method gives. */
export type ModelBy<M, Row, Axis> = M extends 'auto' | 'softmax'
  ? AnyConvexModel<Row, Axis>
  : MaxAffineModel<Row, Axis>;

/** Puts the model and one point into the module, and returns their slot. */
function place({ model }: ConvexResult, point: ArrayLike<unknown>): number {
  const { slot, point: room } = cached(model);
  for (let j = 0; j < room.length; j++) {
    const value = point[j];
    // Only a wrong point pays for the conversion, which names its fault.
    room[j] = typeof value === 'number' ? value : toNumbers(point, 'point')[j];
  }
  return slot;
}
