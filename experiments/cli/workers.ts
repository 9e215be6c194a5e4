import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type Job, jobKey, type Measurement } from '../jobs.js';
import type { Reply } from './worker.js';

/** Starts a child process, which lives until `signal` aborts, and returns a way to run jobs on it. */
export function startWorker(signal: AbortSignal): (job: Job) => Promise<Measurement> {
  // Compiling the WebAssembly in full at the start keeps that work out of the fits' times.
  const execArgv = [...process.execArgv, '--no-liftoff', '--no-wasm-lazy-compilation'];
  const child = fork(new URL('./worker.ts', import.meta.url), { execArgv });
  signal.addEventListener('abort', () => child.kill());
  const ended = new AbortController();
  child.on('exit', () => ended.abort());

  return async (job) => {
    child.send(job);
    const [reply]: Reply[] = await once(child, 'message', { signal: ended.signal }).catch(() => [
      { failure: 'Its worker ended.' },
    ]);
    if ('failure' in reply) throw new Error(`The job "${jobKey(job)}" failed. ${reply.failure}`);
    return reply.measurement;
  };
}
