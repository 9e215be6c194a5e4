import { ConvexRegressionError } from '../error.js';
import { code } from '../start.js';
function aborted(cause) {
    return new ConvexRegressionError('aborted', 'The call was aborted.', { cause });
}
function workerFailed(cause) {
    const reason = cause?.message || 'its script did not run';
    const message = `The worker failed (${reason}). If a bundler has moved worker-thread.js, start the worker yourself with createFitter.`;
    return new ConvexRegressionError('worker-failed', message, { cause });
}
/** Runs jobs in order on one worker, which starts with the first of them. */
export class Queue {
    #spawn;
    #worker;
    /** The first is running. */
    #tasks = [];
    constructor(spawn) {
        this.#spawn = spawn;
    }
    async run(job, onProgress, signal) {
        if (signal?.aborted)
            throw aborted(signal.reason);
        let task;
        const outcome = new Promise((resolve, reject) => {
            task = { job, onProgress, resolve, reject };
            this.#tasks.push(task);
        });
        const abort = () => this.#cancel(task, aborted(signal?.reason));
        signal?.addEventListener('abort', abort);
        if (this.#tasks.length === 1)
            this.#startNext();
        return outcome.finally(() => signal?.removeEventListener('abort', abort));
    }
    close() {
        for (const task of this.#tasks.splice(0))
            task.reject(aborted());
        this.#dismiss();
    }
    #dismiss() {
        this.#worker?.terminate();
        this.#worker = undefined;
    }
    /** A running fit never yields, so only ending its worker stops it. */
    #cancel(task, error) {
        const place = this.#tasks.indexOf(task);
        if (place < 0)
            return;
        this.#tasks.splice(place, 1);
        task.reject(error);
        if (place > 0)
            return;
        this.#dismiss();
        this.#startNext();
    }
    #startNext() {
        while (this.#tasks.length > 0) {
            try {
                this.#worker ??= this.#hire();
                if ('ref' in this.#worker)
                    this.#worker.ref();
                this.#worker.postMessage(this.#tasks[0].job);
                return;
            }
            catch (cause) {
                this.#dismiss();
                this.#tasks.shift()?.reject(workerFailed(cause));
            }
        }
        if (this.#worker && 'unref' in this.#worker)
            this.#worker.unref();
    }
    #hire() {
        const worker = this.#spawn();
        // A dismissed worker's last events may still arrive.
        const receive = (reply) => {
            if (worker === this.#worker)
                this.#receive(reply);
        };
        const fail = (cause) => {
            if (worker !== this.#worker)
                return;
            this.#dismiss();
            this.#cancel(this.#tasks[0], workerFailed(cause));
        };
        if ('on' in worker) {
            worker.on('message', receive);
            worker.on('exit', (status) => fail(new Error(`it exited with status ${status}`)));
            for (const type of ['error', 'messageerror'])
                worker.on(type, fail);
        }
        else {
            worker.addEventListener('message', (event) => receive(event.data));
            for (const type of ['error', 'messageerror'])
                worker.addEventListener(type, fail);
        }
        // Sharing the code also shares what the engine has optimised of it.
        worker.postMessage({ code });
        return worker;
    }
    #receive(reply) {
        const task = this.#tasks[0];
        if ('step' in reply) {
            try {
                task.onProgress?.(reply.step);
            }
            catch (error) {
                this.#cancel(task, error);
            }
            return;
        }
        this.#tasks.shift();
        if ('result' in reply)
            task.resolve(reply.result);
        else
            task.reject(new ConvexRegressionError(reply.failure.code, reply.failure.message));
        this.#startNext();
    }
}
