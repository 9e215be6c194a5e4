import { deviation, mean } from 'd3-array';
import type { Panel } from './figures.js';
import { jobKey, type Results } from './jobs.js';

/** One point of a curve, over the repetitions that are done. */
export interface Point {
  curve: string;
  x: number;
  mean: number;
  /** The standard deviation; 0 for a single repetition. */
  deviation: number;
  repetitions: number;
}

export function summarise({ curves, measure }: Panel, results: Results): Point[] {
  return curves.flatMap(({ label, points }) =>
    points.flatMap(({ x, jobs }) => {
      const values = jobs.flatMap((job) => results.get(jobKey(job))?.[measure] ?? []);
      const average = mean(values);
      if (average === undefined) return [];
      const spread = deviation(values) ?? 0;
      return { curve: label, x, mean: average, deviation: spread, repetitions: values.length };
    }),
  );
}
