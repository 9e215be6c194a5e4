import type { Input, OnProgress, Output, Reply, TaskName } from './protocol.js';
import TaskWorker from './worker.js?worker';

export interface RunOptions {
  /** Aborting ends the worker, since a running fit cannot be interrupted. */
  signal?: AbortSignal;
  onStart?: () => void;
  onProgress?: OnProgress;
}

/** A worker never gives back the memory that it has grown to, so few are kept. */
const MAX_IDLE = 3;
const idle: Worker[] = [];

/** Runs a task on an idle worker, or on a new one. */
export function runTask<Name extends TaskName>(
  name: Name,
  input: Input<Name>,
  { signal, onStart, onProgress }: RunOptions = {},
): Promise<Output<Name>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new TaskWorker();
    const release = (reusable: boolean) => {
      signal?.removeEventListener('abort', abort);
      worker.onmessage = null;
      worker.onerror = null;
      if (reusable && idle.length < MAX_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const abort = () => {
      release(false);
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', abort);
    worker.onerror = () => {
      release(false);
      reject(
        new Error('The solver did not load. Reload the page, in a browser from 2024 or later.'),
      );
    };
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (reply.type === 'started') return onStart?.();
      if (reply.type === 'progress') return onProgress?.(reply.progress);
      release(true);
      if (reply.type === 'done') resolve(reply.output as Output<Name>);
      else reject(new Error(reply.message));
    };
    worker.postMessage({ name, input });
  });
}
