// The slow calls, by the names under which they travel to a worker.
import { additiveJob } from '../additive/fit.js';
import { confidenceBandJob, predictionBandJob } from '../analysis/bands.js';
import { crossValidateJob } from '../analysis/cross-validate.js';
import { checkShapeJob } from '../analysis/shape.js';
import { fitJob } from '../convex/fit.js';

export const jobs = {
  fit: fitJob,
  fitAdditive: additiveJob,
  crossValidate: crossValidateJob,
  confidenceBand: confidenceBandJob,
  predictionBand: predictionBandJob,
  checkShape: checkShapeJob,
};

export type JobName = keyof typeof jobs;
