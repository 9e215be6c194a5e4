// The script that a worker runs. worker.ts is the other end.
import { fitAdditiveState } from './additive/fit.js';
import { ConvexRegressionError } from './error.js';
import { fitState } from './fit.js';
import { startCore } from './native.js';
import type { Step } from './progress.js';
import { confidenceBand, crossValidate } from './select.js';
import { type Port, threads } from './worker/hosts.js';
import type { Job, JobName, Reply, Request } from './worker/messages.js';

const jobs: Record<JobName, (...args: never[]) => unknown> = {
  fit: fitState,
  fitAdditive: fitAdditiveState,
  crossValidate,
  confidenceBand,
};

const port: Port = threads?.parentPort ?? globalThis;
const reply = (message: Reply): void => port.postMessage(message);

function run({ name, data, options, listening }: Job): void {
  const onProgress = listening ? (step: Step) => reply({ step }) : undefined;
  try {
    reply({ result: jobs[name](...([...data, { ...options, onProgress }] as never[])) });
  } catch (error) {
    // Anything else ends the worker, which the other end reports.
    if (!(error instanceof ConvexRegressionError)) throw error;
    reply({ failure: { code: error.code, message: error.message } });
  }
}

port.addEventListener('message', (event) => {
  const { data } = event as MessageEvent<Request>;
  if ('code' in data) startCore(data.code);
  else run(data);
});
