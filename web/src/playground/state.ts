import type { FitOptions, Method } from 'convex-regression';
import { choice, flag, integer, keysOf, number, type StateOf, subset } from '../link/fields.js';
import { methods, optionsFor, settingFields } from '../methods/settings.js';
import { editsField } from '../scene/edits.js';
import { onSamplingBox } from '../scene/options.js';
import { MAX_SEED } from '../scene/sample.js';
import { targets } from '../scene/targets.js';
import { LAYERS } from '../stage/picture.js';

export const fields = {
  inputs: choice(1, [1, 2]),
  target: choice('bowl', keysOf(targets)),
  n: integer(60, 0, 1000),
  noise: number(1.5, 0, 10),
  seed: integer(1, 0, MAX_SEED),
  method: choice('lse', keysOf(methods)),
  rival: choice('none', ['none', ...keysOf(methods)]),
  ...settingFields,
  show: subset(['truth', 'planes', 'colours'], keysOf(LAYERS)),
  watch: flag(false),
  cuts: choice('agcp', ['agcp', 'greedy']),
  step: integer(0, 0, 100_000),
  edits: editsField,
};

export type State = StateOf<typeof fields>;

/** What an embedded playground can show beside its figure. */
export const parts = {
  n: 'Points',
  noise: 'Noise',
  seed: 'New sample',
  inputs: 'Inputs',
  target: 'Target',
  method: 'Method',
  rival: 'Comparison',
  shape: 'Shape',
  monotone: 'Direction',
  lipschitz: 'Slope bound',
  bound: 'Height bound',
  cells: 'Cells',
  planes: 'Planes',
  loss: 'Loss',
  show: 'Layers',
  tools: 'Tools',
  watch: 'Watch it solve',
  readouts: 'Errors',
  code: 'Copy the code',
};

/** How each method that can be watched is made to give one plain run. */
const RUNS: Partial<Record<Method, (state: State) => FitOptions>> = {
  lse: ({ cuts }) => ({ cuts }),
  plse: ({ cuts }) => ({ cuts }),
  lspa: () => ({ restarts: 1 }),
  cap: () => ({}),
  amap: () => ({}),
};

export const canWatch = (method: Method): boolean => method in RUNS;

export const plainOptions = (method: Method, state: State): FitOptions =>
  onSamplingBox(optionsFor(method, state), state.inputs);

export function mainOptions(state: State): FitOptions {
  const run = state.watch ? RUNS[state.method] : undefined;
  return { ...plainOptions(state.method, state), ...(run && { ...run(state), trace: true }) };
}
