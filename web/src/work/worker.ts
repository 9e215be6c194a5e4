// The only place where the WebAssembly is loaded. Tasks take and return plain data.
import * as data from '../data/tasks.js';
import * as experiments from '../experiments/tasks.js';
import * as lessons from '../lessons/tasks.js';
import * as scene from '../scene/tasks.js';
import type { OnProgress, Reply, Request } from './protocol.js';

export const tasks = { ...scene, ...lessons, ...experiments, ...data };

const PROGRESS_INTERVAL_MS = 100;
const reply = (message: Reply): void => postMessage(message);

addEventListener('message', ({ data: { name, input } }: MessageEvent<Request>) => {
  reply({ type: 'started' });
  let lastReport = performance.now();
  const onProgress: OnProgress = ({ phase, step, total }) => {
    if (performance.now() - lastReport < PROGRESS_INTERVAL_MS) return;
    lastReport = performance.now();
    reply({ type: 'progress', progress: { phase, step, total } });
  };
  try {
    const task = tasks[name] as (input: unknown, onProgress: OnProgress) => unknown;
    reply({ type: 'done', output: task(input, onProgress) });
  } catch (error) {
    reply({ type: 'failed', message: (error as Error).message });
  }
});
