// The script that a worker runs. worker.ts is the other end.
import { fitAdditiveState } from './additive/fit.js';
import { ConvexRegressionError } from './error.js';
import { fitState } from './fit.js';
import { startCore } from './native.js';
import { confidenceBand, crossValidate } from './select.js';
import { threads } from './worker/hosts.js';
const jobs = {
    fit: fitState,
    fitAdditive: fitAdditiveState,
    crossValidate,
    confidenceBand,
};
const port = threads?.parentPort ?? globalThis;
const reply = (message) => port.postMessage(message);
function run({ name, data, options, listening }) {
    const onProgress = listening ? (step) => reply({ step }) : undefined;
    try {
        reply({ result: jobs[name](...[...data, { ...options, onProgress }]) });
    }
    catch (error) {
        // Anything else ends the worker, which the other end reports.
        if (!(error instanceof ConvexRegressionError))
            throw error;
        reply({ failure: { code: error.code, message: error.message } });
    }
}
port.addEventListener('message', (event) => {
    const { data } = event;
    if ('code' in data)
        startCore(data.code);
    else
        run(data);
});
