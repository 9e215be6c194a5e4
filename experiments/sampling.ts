// Links to the page store only a seed, so these streams must never change.
import { halfWidth, type Target } from './targets.js';

/** The finaliser of MurmurHash3. */
function scramble(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** One seed from several whole numbers. */
export function combineSeeds(...parts: number[]): number {
  return parts.reduce((seed, part) => scramble(seed + scramble(part + 1)), 0);
}

export class Random {
  readonly #key: number;
  #count = 0;

  constructor(seed: number) {
    this.#key = combineSeeds(seed);
  }

  /** Strictly between 0 and 1. */
  uniform(): number {
    return (scramble(scramble(++this.#count) ^ this.#key) + 0.5) / 2 ** 32;
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }
}

export interface Design {
  rows: number;
  inputs: number;
  /** The standard deviation of the normal noise. */
  noise: number;
  seed: number;
}

export interface Sample {
  /** Row-major, as `fit` and `predict` take it. */
  x: { data: Float64Array; columns: number };
  y: Float64Array;
  truth: Float64Array;
}

/** Uniform points and their noisy values. More rows or other noise leave the points in place. */
export function sample(target: Target, { rows, inputs, noise, seed }: Design): Sample {
  const places = new Random(combineSeeds(seed, 0));
  const errors = new Random(combineSeeds(seed, 1));
  const data = new Float64Array(rows * inputs);
  const point = new Float64Array(inputs);
  const truth = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < inputs; j++) point[j] = halfWidth * (2 * places.uniform() - 1);
    data.set(point, i * inputs);
    truth[i] = target(point);
  }
  const y = noise === 0 ? truth.slice() : truth.map((value) => value + noise * errors.normal());
  return { x: { data, columns: inputs }, y, truth };
}
