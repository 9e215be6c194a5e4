// The script that a worker runs. worker/queue.ts is the other end.
import { provideCode } from './call-core.js';
import { ConvexRegressionError } from './error.js';
import type { Step } from './progress.js';
import { type Port, threads } from './worker/hosts.js';
import { jobs } from './worker/jobs.js';
import type { Job, Reply, Request } from './worker/messages.js';

const port: Port = threads?.parentPort ?? globalThis;
const reply = (message: Reply): void => port.postMessage(message);

function run({ name, data, options, listening }: Job): void {
  const onProgress = listening ? (step: Step) => reply({ step }) : undefined;
  try {
    reply({ result: jobs[name].run(...([...data, { ...options, onProgress }] as never[])) });
  } catch (error) {
    // Anything else ends the worker, which the other end reports.
    if (!(error instanceof ConvexRegressionError)) throw error;
    reply({ failure: { code: error.code, message: error.message } });
  }
}

port.addEventListener('message', (event) => {
  const { data } = event as MessageEvent<Request>;
  if ('code' in data) provideCode(() => data.code);
  else run(data);
});
