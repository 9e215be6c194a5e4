// What passes between the page and its workers. Types only, so the page loads no WebAssembly.
import type { Step } from 'convex-regression';
import type { tasks } from './worker.js';

export type TaskName = keyof typeof tasks;
export type Input<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type Output<Name extends TaskName> = ReturnType<(typeof tasks)[Name]>;

export type Progress = Pick<Step, 'phase' | 'step' | 'total'>;
export type OnProgress = (progress: Progress) => void;

export interface Request {
  name: TaskName;
  input: unknown;
}

export type Reply =
  | { type: 'started' }
  | { type: 'progress'; progress: Progress }
  | { type: 'done'; output: unknown }
  | { type: 'failed'; message: string };
