import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import type { Measurement } from '../jobs.js';

/** Measurements, written to a file as they come, one to a line, so that a run can resume. */
export class Journal {
  readonly results = new Map<string, Measurement>();
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    if (!existsSync(path)) return;
    // A run that was killed may have left half a line.
    const bytes = readFileSync(path);
    const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    truncateSync(path, whole.length);
    for (const line of whole.toString().split('\n').slice(0, -1)) {
      const { job, ...measurement } = JSON.parse(line);
      this.results.set(job, measurement);
    }
  }

  add(job: string, measurement: Measurement): void {
    this.results.set(job, measurement);
    appendFileSync(this.#path, `${JSON.stringify({ job, ...measurement })}\n`);
  }
}
