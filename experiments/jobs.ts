import type { TargetName } from './targets.js';

export type Estimator =
  'lse' | 'plse' | 'cap' | 'lspa' | 'linear' | 'lse-agcp' | 'lse-greedy' | 'plse-agcp' | 'additive';

/** One fit to one sample, as plain data. Estimators that share the rest share the sample. */
export interface Job {
  estimator: Estimator;
  target: TargetName;
  rows: number;
  inputs: number;
  /** How many fresh points measure the error; 0 for none. */
  testPoints: number;
  seed: number;
  repetition: number;
}

export interface Measurement {
  seconds: number;
  /** The mean squared error against the truth. */
  error?: number;
  constraints?: number;
}

/** Measurements by the keys of their jobs. */
export type Results = ReadonlyMap<string, Measurement>;

export function jobKey(job: Job): string {
  const { estimator, target, rows, inputs, testPoints, seed, repetition } = job;
  return [estimator, target, rows, inputs, testPoints, seed, repetition].join(' ');
}
