import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readPlan } from '../../experiments/cli/arguments.ts';
import { figures, jobsOf } from '../../experiments/figures.ts';
import { jobKey } from '../../experiments/jobs.ts';
import { runJobs } from '../../experiments/pool.ts';
import { protocols } from '../../experiments/protocols.ts';
import { runJob } from '../../experiments/run-job.ts';
import { Random, sample } from '../../experiments/sampling.ts';
import { summarise } from '../../experiments/summary.ts';
import { targets } from '../../experiments/targets.ts';
import { expectClose, mean, times } from './support/samples.js';

const tiny = {
  ...protocols.quick,
  repetitions: 2,
  loopRepetitions: 1,
  testPoints: 500,
  sizes: [32],
  additive: { sizes: [50], inputs: [8], testPoints: 100 },
};

test('the random streams never change, since links to the page depend on them', () => {
  const { x, y } = sample(targets.full, { rows: 2, inputs: 1, noise: 1, seed: 7 });
  expect([new Random(1).uniform(), ...x.data]).toMatchInlineSnapshot(`
    [
      0.7505834774347022,
      0.7646984518505633,
      -1.797277840320021,
    ]
  `);
  expect([...y].map((value) => value.toFixed(10))).toMatchInlineSnapshot(`
    [
      "-5.5148460808",
      "5.0569726902",
    ]
  `);
});

test('a sample is uniform on the box, with normal noise, and keeps its rows as it grows', () => {
  const design = { rows: 40_000, inputs: 2, noise: 2, seed: 1 };
  const { x, y, truth } = sample(targets.half, design);
  const moments = (values) => [1, 2, 4].map((power) => mean(values, (value) => value ** power));
  expectClose(moments(x.data), [0, 4 / 3, 16 / 5], 0.05);
  expectClose(moments(y.map((value, i) => (value - truth[i]) / 2)), [0, 1, 3], 0.1);
  expect(sample(targets.half, { ...design, rows: 5 }).y).toEqual(y.slice(0, 5));
});

test('a line on the full quadratic has the error that its variance predicts', () => {
  // Each of the 8 terms x²/2 has variance 16/45, and no linear part.
  const job = { estimator: 'linear', target: 'full', rows: 20_000, inputs: 8, seed: 1 };
  expectClose(runJob({ ...job, testPoints: 100_000, repetition: 0 }).error, (8 * 16) / 45, 0.05);
});

test('every job runs, the same each time, and fills every curve', async () => {
  const results = new Map();
  const jobs = jobsOf(figures(tiny));
  const onResult = (job, measurement) => results.set(jobKey(job), measurement);
  await runJobs(jobs, { run: async (job) => runJob(job), workers: 3, onResult });
  expect(results.size).toBe(jobs.length);
  expect(runJob(jobs[1]).error).toBe(results.get(jobKey(jobs[1])).error);
  for (const panel of figures(tiny).flatMap(({ panels }) => panels)) {
    expect(summarise(panel, results).map(({ curve }) => curve)).toEqual(
      panel.curves.map(({ label }) => label),
    );
  }
});

test('a summary gives the mean and standard deviation of what is done', () => {
  const [panel] = figures({ ...tiny, repetitions: 4 })[0].panels;
  const { jobs } = panel.curves[0].points[0];
  const results = new Map([1, 3, 5].map((error, k) => [jobKey(jobs[k]), { seconds: 0, error }]));
  expect(summarise(panel, results)).toEqual([
    { curve: 'LSE', x: 32, mean: 3, deviation: 2, repetitions: 3 },
  ]);
});

test('the pool stops on a signal, and on a failure', async () => {
  const jobs = times(10, (k) => k);
  const stop = new AbortController();
  const run = vi.fn(async (job) => job);
  await runJobs(jobs, { run, workers: 2, signal: stop.signal, onResult: () => stop.abort() });
  expect(run).toHaveBeenCalledTimes(2);
  run.mockClear().mockRejectedValueOnce(new Error('broken'));
  await expect(runJobs(jobs, { run, workers: 2, onResult: () => {} })).rejects.toThrow('broken');
  expect(run).toHaveBeenCalledTimes(2);
});

test('the command names a wrong argument', () => {
  expect(() => readPlan(['--figure', '7'])).toThrow(/figure-1/);
  expect(() => readPlan(['--workers', '0'])).toThrow(/--workers/);
  expect(() => readPlan(['--full', '--docs'])).toThrow(/not both/);
});

test('the command can be stopped and resumed, and writes a figure and its numbers', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'reproduce-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const start = (repetitions) => {
    const options = ['--figure', 'additive', '--workers', '1', '--out', folder];
    const args = ['--import', 'tsx', 'experiments/cli/main.ts', ...options];
    return spawn(process.execPath, [...args, '--repetitions', repetitions], { stdio: 'ignore' });
  };
  const first = start('100');
  await vi.waitFor(() => expect(read('measurements.jsonl')).toContain('\n'), 60_000);
  first.kill('SIGINT');
  expect((await once(first, 'exit'))[0]).toBe(130);
  const kept = read('measurements.jsonl');
  appendFileSync(join(folder, 'measurements.jsonl'), '{"job":"half a li');

  expect((await once(start('1'), 'exit'))[0]).toBe(0);
  const journal = read('measurements.jsonl');
  const keys = journal
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).job);
  expect(journal.startsWith(kept)).toBe(true);
  expect(new Set(keys).size).toBe(keys.length);
  expect(read('additive.svg')).toMatch(/^<svg .*p = 1024/s);
  expect(read('additive.csv').trim().split('\n')).toHaveLength(25);
});
