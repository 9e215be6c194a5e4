import { checkSize, type Numbers, type Points, toMatrix, toNumbers } from './arrays.js';
import { allocating } from './error.js';
import { isList, isRecord } from './guards.js';
import type { Method } from './methods.js';
import type { Step } from './progress.js';
import * as is from './schema.js';

export type { Method };
export type Shape = 'convex' | 'concave';
export type Monotone = 'increasing' | 'decreasing' | 'none';

export interface Domain {
  lower: Numbers;
  upper: Numbers;
}

/** `[low, high]`. Either end may be infinite. */
export type Interval = readonly [number, number];

/** Points, in the forms of the data, and a value at each. */
export interface Through {
  x: Points;
  y: Numbers;
}

/** One bound per row, which may be infinite. */
export interface Between {
  lower?: Numbers;
  upper?: Numbers;
}

export interface FitOptions {
  /** Default: `'auto'`. */
  method?: Method;
  /** Default: `'convex'`. `'auto'` takes the one that does better on held-out rows. */
  shape?: Shape | 'auto';
  /** The sign of every slope, or of each input's. */
  monotone?: Monotone | readonly Monotone[];
  /** A bound on the size of every slope, or of each input's. `'auto'` cross-validates it. */
  lipschitz?: number | Numbers | 'auto';
  /** Bounds on every slope, or on each input's. They need not hold 0. */
  slopes?: Interval | readonly Interval[];
  /** The model passes exactly through these points. */
  through?: Through;
  /** Bounds on each row's fitted value. `{ lower: y }` gives the envelope over the data. */
  between?: Between;
  /** f(t·x) = t·f(x) for t > 0: constant returns to scale. */
  homogeneous?: boolean;
  /** Inputs, by index or name, that enter linearly; under the log loss, as a factor exp(δ·z). */
  covariates?: readonly (number | string)[];
  /** The model stays inside `[low, high]` on `domain`. Either end may be infinite. */
  range?: Interval;
  /** Default: the bounding box of `x` and `through`. */
  domain?: Domain;
  /** They multiply each row's loss. A row of weight 0 has no effect. */
  weights?: Numbers;
  /** Default: `'squared'`. `'log'` squares log(y/fit), for noise in proportion to `y`. */
  loss?: 'squared' | 'expectile' | 'quantile' | 'log';
  /** Of the expectile or quantile, between 0 and 1. Default: 0.5. */
  level?: number;
  /** Adds ridge · Σ‖slope‖², with one term per row (`lse`) or per cell (`plse`). */
  ridge?: number;
  /** For `plse`: how many random cells, or one label per row. */
  cells?: number | ArrayLike<number | string>;
  /** For `lspa` and `softmax`. */
  planes?: number;
  /** For `lspa` and `softmax`: how many starts to try. */
  restarts?: number;
  /** One per input, for summaries and exports. */
  names?: readonly string[];
  /** For `lse` and `plse`: the cutting-plane loop. All reach the same optimum. */
  cuts?: 'weighted' | 'agcp' | 'greedy';
  /** The same call gives the same bits everywhere. */
  seed?: number;
  /** The relative gap to the optimum that is good enough. */
  tolerance?: number;
  /** In seconds. The fit so far is returned, with the status `'time-limit'`. */
  timeLimit?: number;
  /** Called after each round or step. What it throws ends the fit. */
  onProgress?: (step: Step) => void;
  /** Adds planes, cells and constraints to each step, and keeps the steps as `model.trace`. */
  trace?: boolean;
}

function readLabels(labels: ArrayLike<unknown>, name: string): Int32Array {
  checkSize(labels.length, name);
  const numberOf = new Map<unknown, number>();
  const numbered = new Int32Array(labels.length);
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    let number = numberOf.get(label);
    if (number === undefined) {
      if (typeof label !== 'string' && !Number.isFinite(label)) {
        is.refuseOption(`${name}[${i}]`, label, 'a finite number or a string');
      }
      number = numberOf.size;
      numberOf.set(label, number);
    }
    numbered[i] = number;
  }
  return numbered;
}

const interval: is.Reader = (value, name) =>
  isList(value) && value.length === 2
    ? is.numbers(value, name)
    : is.refuseOption(name, value, '[low, high]');

const direction: is.Reader = (value, name) =>
  typeof value === 'string'
    ? value
    : is.refuseOption(name, value, "'increasing', 'decreasing' or 'none'");

const each = (read: is.Reader, values: ArrayLike<unknown>, name: string): unknown[] =>
  Array.from(values, (value, j) => read(value, `${name}[${j}]`));

const rowBounds: is.Reader = (value, name) =>
  isList(value) && value.length > 0
    ? is.numbers(value, name)
    : is.refuseOption(name, value, 'one number per row');

export const fitSchema: is.Schema<FitOptions> = {
  method: is.text,
  shape: (value, name) =>
    isList(value)
      ? is.refuseOption(name, value, 'one shape for all inputs. For one each, use fitAdditive')
      : is.text(value, name),
  monotone: (value, name) =>
    isList(value) ? each(direction, value, name) : direction(value, name),
  lipschitz: (value, name) => {
    if (isList(value)) return is.numbers(value, name);
    if (value === 'auto' || typeof value === 'number') return value;
    return is.refuseOption(name, value, "a number, one number per input, or 'auto'");
  },
  slopes: (value, name) =>
    isList(value) && isList(value[0]) ? each(interval, value, name) : interval(value, name),
  through: (value, name) => {
    const parts = { x: toMatrix, y: is.numbers };
    const through = is.readOptions<Partial<Through>>(value, parts, `${name}.`);
    return through.x && through.y ? through : is.refuseOption(name, value, 'both x and y');
  },
  between: (value, name) =>
    is.readOptions<Between>(value, { lower: rowBounds, upper: rowBounds }, `${name}.`),
  homogeneous: is.boolean,
  // Names have become indices by now.
  covariates: (value, name) =>
    isList(value) ? each(is.count, value, name) : is.refuseOption(name, value, 'a list of inputs'),
  range: interval,
  domain: (value, name) => {
    const ends = { lower: is.numbers, upper: is.numbers };
    const domain = is.readOptions<Partial<Domain>>(value, ends, `${name}.`);
    if (domain.lower && domain.upper) return domain;
    return is.refuseOption(name, value, 'both lower and upper');
  },
  weights: (value, name) => toNumbers(value, name),
  loss: is.text,
  level: is.number,
  ridge: is.number,
  cells: (value, name) =>
    isList(value) ? allocating(() => readLabels(value, name)) : is.count(value, name),
  planes: is.count,
  restarts: is.count,
  names: is.texts,
  cuts: is.text,
  seed: is.integer,
  tolerance: is.number,
  timeLimit: is.number,
  onProgress: is.callback,
  trace: is.boolean,
};

const constraints = [
  'monotone',
  'lipschitz',
  'slopes',
  'range',
  'through',
  'between',
  'homogeneous',
  'covariates',
] as const;

/** Of options that have been read: a copy of those that say what a model must keep. */
export function copyConstraints(read: FitOptions): FitOptions {
  const kept: Record<string, unknown> = read.between ? { weights: copy(read.weights) } : {};
  for (const name of constraints) if (name in read) kept[name] = copy(read[name]);
  return kept;
}

function copy(value: unknown): unknown {
  if (value instanceof Float64Array) return value.slice();
  if (Array.isArray(value)) return value.map(copy);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, copy(part)]));
}
