import { halfWidth, targets as paper } from '../../../experiments/targets.js';

/** Every target lives on [−EDGE, EDGE] in each input, with values between −8 and 8. */
export const EDGE = halfWidth;

export type Inputs = 1 | 2;
export type Height = (x: readonly number[]) => number;

const mean = (x: readonly number[]): number => x.reduce((sum, v) => sum + v, 0) / x.length;

// Links name these, so they must not change.
export const targets = {
  bowl: { label: 'Bowl', at: paper.full },
  half: { label: 'Half bowl', at: paper.half },
  cone: { label: 'Cone', at: (x) => -8 + (8 * Math.hypot(...x)) / Math.sqrt(x.length) },
  facets: {
    label: 'Three planes',
    at: ([a, b = 0]) => Math.max(-6 * a + b - 8, a - 3 * b - 4, 7 * a + b - 9),
  },
  growth: { label: 'Exponential', at: (x) => -8 + 16 * Math.exp(mean(x) - EDGE) },
  flat: { label: 'Flat', at: () => 0 },
  root: {
    label: 'Square root (concave)',
    at: (x) => -8 + 8 * mean(x.map((v) => Math.sqrt(v + EDGE))),
  },
  wave: { label: 'Wave (not convex)', at: (x) => 6 * mean(x.map((v) => Math.sin(2 * v))) },
} satisfies Record<string, { label: string; at: Height }>;

export type Target = keyof typeof targets;

export const targetLabels = <Name extends Target>(names: readonly Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name) => [name, targets[name].label])) as Record<Name, string>;

/** `count` evenly spaced values from one edge to the other. */
export const across = (count: number): number[] =>
  Array.from({ length: count }, (_, i) => EDGE * ((2 * i) / (count - 1) - 1));

/** Enough places for a curve to look smooth. */
export const CURVE_PLACES = across(161);

/** Every combination of `values`, with the first input changing fastest. */
export const gridOf = (values: number[], inputs: Inputs): number[][] =>
  inputs === 1 ? values.map((a) => [a]) : values.flatMap((b) => values.map((a) => [a, b]));
