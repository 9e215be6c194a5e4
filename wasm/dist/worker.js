// The package's slow calls, on a Web Worker or a Node worker thread.
import { AdditiveModel } from './additive/model.js';
import { isRecord } from './kinds.js';
import { ConvexModel } from './model.js';
import * as is from './schema.js';
import { threads } from './worker/hosts.js';
import { Queue } from './worker/queue.js';
import { copyNumbers, copyOptions, copyPoints } from './worker/snapshot.js';
export { ConvexRegressionError } from './error.js';
function spawnWorker() {
    // Bundlers follow a literal path, and only the last one here is meant for them.
    const [name, base] = ['worker-thread.js', import.meta.url];
    // Node's own flags, such as --input-type, need not suit a worker.
    if (threads)
        return new threads.Worker(new URL(name, base), { execArgv: [] });
    if (/^https?:/.test(base) && new URL(base).origin !== location.origin) {
        // A worker's script must come from the page's origin, but it may import from a CDN.
        const source = `import ${JSON.stringify(new URL(name, base))};`;
        const stub = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
        const worker = new Worker(stub, { type: 'module' });
        URL.revokeObjectURL(stub);
        return worker;
    }
    return new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' });
}
function readSignal(signal) {
    const given = signal;
    if (given === undefined || typeof given?.addEventListener === 'function')
        return given;
    return is.refuseOption('signal', signal, "an AbortController's signal");
}
/**
 * A worker of your own, for a pool or for a bundler that needs telling. `spawn` must start the
 * script `convex-regression/worker-thread`.
 *
 * @example
 * const pool = Array.from({ length: 4 }, () => createFitter());
 */
export function createFitter(spawn = spawnWorker) {
    is.callback(spawn, 'spawn');
    const queue = new Queue(spawn);
    function run(name, data, given = {}) {
        if (!isRecord(given))
            is.refuseOption('options', given, 'a plain object');
        const { signal, onProgress } = given;
        if (onProgress !== undefined)
            is.callback(onProgress, 'onProgress');
        const rest = {};
        for (const key in given) {
            if (key !== 'signal' && key !== 'onProgress')
                rest[key] = copyOptions(given[key], key);
        }
        const job = { name, data, options: rest, listening: onProgress !== undefined };
        return queue.run(job, onProgress, readSignal(signal));
    }
    const copyData = (x, y) => [copyPoints(x, 'x'), copyNumbers(y, 'y')];
    return {
        fitAsync: async (x, y, options) => new ConvexModel(await run('fit', copyData(x, y), options)),
        fitAdditiveAsync: async (x, y, options) => new AdditiveModel(await run('fitAdditive', copyData(x, y), options)),
        crossValidateAsync: async (x, y, candidates, options) => run('crossValidate', [...copyData(x, y), copyOptions(candidates, 'candidates')], options),
        confidenceBandAsync: async (x, y, points, options) => run('confidenceBand', [...copyData(x, y), copyPoints(points, 'points')], options),
        close: () => queue.close(),
    };
}
/** These share one worker, which starts with the first call and never keeps Node alive when idle. */
export const { fitAsync, fitAdditiveAsync, crossValidateAsync, confidenceBandAsync } = createFitter();
