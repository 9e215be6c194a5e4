import type { Job, Measurement } from '../../../experiments/jobs.js';
import { runJob } from '../../../experiments/run-job.js';

export const measure = (job: Job): Measurement => runJob(job);
