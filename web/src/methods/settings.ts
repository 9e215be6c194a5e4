// The methods, the settings that each has, and how those become options of `fit`.
import type { FitOptions, Method } from 'convex-regression';
import { type Feature, honours } from 'convex-regression/methods';
import { choice, flag, integer, labelsIn, number, optional, type StateOf } from '../link/fields.js';

export const settingFields = {
  shape: choice('convex', ['convex', 'concave']),
  monotone: choice('none', ['none', 'increasing', 'decreasing']),
  lipschitz: optional(number(1, 0.01, 1000)),
  tuned: flag(false),
  bound: optional(number(1, 0.01, 1000)),
  cells: optional(integer(1, 1, 200)),
  planes: optional(integer(1, 1, 200)),
  loss: choice('squared', ['squared', 'expectile', 'quantile']),
  level: number(0.9, 0.01, 0.99),
};

export type Settings = StateOf<typeof settingFields>;

/** What a method must honour to have each setting. Every method has the shape. */
const FEATURES = {
  monotone: 'monotone',
  lipschitz: 'lipschitz',
  // The exact methods with many planes, which alone need their slopes tamed.
  tuned: 'cuts',
  bound: 'range',
  cells: 'cells',
  planes: 'planes',
  loss: 'loss',
  pins: 'through',
} satisfies Record<string, Feature>;

export type Setting = keyof typeof FEATURES;

interface MethodInfo {
  short: string;
  label: string;
  about: string;
}

export const methods: Record<Method, MethodInfo> = {
  lse: {
    short: 'LSE',
    label: 'Exact least squares (LSE)',
    about: 'The closest of all convex functions, with up to one plane per point.',
  },
  plse: {
    short: 'PLSE',
    label: 'Partitioned LSE (PLSE)',
    about: 'The closest convex function with one plane for each of a few random cells.',
  },
  auto: {
    short: 'Automatic',
    label: 'Automatic blend',
    about: 'A weighted mean of several convex fits, chosen by cross-validation.',
  },
  softmax: {
    short: 'Soft maximum',
    label: 'Soft maximum',
    about: 'A few planes, with the corners between them rounded off.',
  },
  lspa: {
    short: 'LSPA',
    label: 'Alternating fit (LSPA)',
    about:
      'Fits a plane to each cell, gives each point to its highest plane, and repeats, from several random starts.',
  },
  cap: {
    short: 'CAP',
    label: 'Adaptive splits (CAP)',
    about: 'Starts from one plane, and splits a cell wherever that helps most.',
  },
  amap: {
    short: 'AMAP',
    label: 'Splits and refits (AMAP)',
    about: 'Splits cells at a median, refits them, and cross-validates how many to keep.',
  },
  linear: {
    short: 'Linear',
    label: 'Linear regression',
    about: 'A straight fit: the simplest convex function.',
  },
};

export const methodLabels = labelsIn(methods);

/** The fits that a check of the shape compares. */
export const SHAPE_FITS = {
  linear: 'Straight',
  convex: 'Convex',
  concave: 'Concave',
  free: 'Free',
};

export const has = (method: Method, setting: Setting): boolean =>
  honours(method, FEATURES[setting]);

/** The options for one method: the settings that it has, where they differ from the defaults. */
export function optionsFor(method: Method, settings: Partial<Settings>): FitOptions {
  const { shape, monotone, lipschitz, tuned, bound, cells, planes, loss, level } = settings;
  const options: FitOptions = { method };
  if (shape === 'concave') options.shape = shape;
  if (has(method, 'monotone') && monotone && monotone !== 'none') options.monotone = monotone;
  if (has(method, 'lipschitz') && lipschitz) options.lipschitz = lipschitz;
  if (has(method, 'tuned') && tuned) options.lipschitz = 'auto';
  if (has(method, 'bound') && bound) options.range = [-bound, bound];
  if (has(method, 'cells') && cells) options.cells = cells;
  if (has(method, 'planes') && planes) options.planes = planes;
  if (has(method, 'loss') && loss && loss !== 'squared') Object.assign(options, { loss, level });
  return options;
}
