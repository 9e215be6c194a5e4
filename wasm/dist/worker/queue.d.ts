import type { Step } from '../progress.js';
import type { NodeWorker, WebWorker } from './hosts.js';
import type { Job } from './messages.js';
/** Runs jobs in order on one worker, which starts with the first of them. */
export declare class Queue {
    #private;
    constructor(spawn: () => WebWorker | NodeWorker);
    run(job: Job, onProgress?: (step: Step) => void, signal?: AbortSignal): Promise<unknown>;
    close(): void;
}
