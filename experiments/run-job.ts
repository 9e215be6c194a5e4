// The only module here that loads the package.
import { type FitOptions, fit, fitAdditive, type Points } from 'convex-regression';
import type { Estimator, Job, Measurement } from './jobs.js';
import { combineSeeds, type Sample, sample } from './sampling.js';
import { paperBounds, targets } from './targets.js';
import { additivePenalties } from './theory.js';

interface Fitted {
  predict(x: Points): Float64Array;
  report: { seconds: number; constraints?: number };
}

const convexOptions: Record<Exclude<Estimator, 'additive'>, FitOptions> = {
  lse: { method: 'lse' },
  plse: { method: 'plse' },
  cap: { method: 'cap' },
  lspa: { method: 'lspa', restarts: 1 },
  linear: { method: 'linear' },
  'lse-agcp': { method: 'lse', cuts: 'agcp' },
  'lse-greedy': { method: 'lse', cuts: 'greedy' },
  'plse-agcp': { method: 'plse', cuts: 'agcp' },
};

function fitSample({ estimator, rows, inputs }: Job, { x, y }: Sample, seed: number): Fitted {
  if (estimator === 'additive') return fitAdditive(x, y, additivePenalties(rows, inputs));
  const options = convexOptions[estimator];
  const bounded = options.method === 'lse' || options.method === 'plse';
  return fit(x, y, { ...options, ...(bounded && paperBounds(inputs)), seed });
}

function testError(model: Fitted, { target, inputs, testPoints }: Job, seed: number): number {
  const blockRows = Math.ceil(2 ** 18 / inputs);
  let total = 0;
  for (let done = 0; done < testPoints; done += blockRows) {
    const rows = Math.min(blockRows, testPoints - done);
    const test = sample(targets[target], {
      rows,
      inputs,
      noise: 0,
      seed: combineSeeds(seed, done),
    });
    total += model.predict(test.x).reduce((sum, value, i) => sum + (value - test.y[i]) ** 2, 0);
  }
  return total / testPoints;
}

/** `clock` gives the time in seconds. */
export function runJob(job: Job, clock = (): number => performance.now() / 1000): Measurement {
  const { rows, inputs } = job;
  const seed = combineSeeds(job.seed, job.repetition, rows, inputs);
  const data = sample(targets[job.target], { rows, inputs, noise: 1, seed });
  const start = clock();
  const model = fitSample(job, data, seed);
  return {
    seconds: clock() - start,
    error: job.testPoints > 0 ? testError(model, job, seed) : undefined,
    constraints: model.report.constraints,
  };
}
