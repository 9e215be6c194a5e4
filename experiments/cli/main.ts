// `npm run reproduce`: runs the experiments, and writes each figure as SVG and CSV.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SingleBar } from 'cli-progress';
import { jobsOf } from '../figures.js';
import { type Job, jobKey } from '../jobs.js';
import { runJobs } from '../pool.js';
import { type Plan, readPlan, usage } from './arguments.js';
import { Journal } from './journal.js';
import { writeFigure } from './output.js';
import { startWorker } from './workers.js';

async function measure(jobs: Job[], workers: number, journal: Journal): Promise<void> {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop.abort());
  const runners = jobs.slice(0, workers).map(() => startWorker(stop.signal));
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {value} of {total} fits  {duration_formatted}',
    noTTYOutput: true,
    notTTYSchedule: 15_000,
  });
  bar.start(jobs.length, 0);
  try {
    await runJobs(jobs, {
      run: (job, worker) => runners[worker](job),
      workers: runners.length,
      signal: stop.signal,
      onResult: (job, measurement) => {
        journal.add(jobKey(job), measurement);
        bar.increment();
      },
    });
  } finally {
    bar.stop();
    stop.abort();
  }
}

async function reproduce({ figures, workers, folder, fresh }: Plan): Promise<void> {
  const journalPath = join(folder, 'measurements.jsonl');
  mkdirSync(folder, { recursive: true });
  if (fresh) rmSync(journalPath, { force: true });
  const journal = new Journal(journalPath);
  const jobs = jobsOf(figures);
  const missing = (): Job[] => jobs.filter((job) => !journal.results.has(jobKey(job)));

  const done = jobs.length - missing().length;
  if (done > 0) console.log(`Resuming: ${done} of ${jobs.length} fits are in ${journalPath}.`);
  if (done < jobs.length) await measure(missing(), workers, journal);
  for (const figure of figures) writeFigure(folder, figure, journal.results);
  console.log(`Wrote ${figures.map(({ id }) => id).join(', ')} to ${folder}, as SVG and CSV.`);
  if (missing().length > 0) {
    console.log(`Stopped with ${missing().length} fits to go. Run it again to resume.`);
    process.exitCode = 130;
  }
}

try {
  const plan = readPlan(process.argv.slice(2));
  if (plan) await reproduce(plan);
  else console.log(usage);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
