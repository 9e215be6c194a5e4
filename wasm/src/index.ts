import './start.js';

export * from './additive/index.js';
export type { MaxAffineOptions } from './approximate.js';
export type { Matrix, Numbers, Points } from './arrays.js';
export { ConvexRegressionError, type ErrorCode } from './error.js';
export type { ExportFormat, ExportOptions } from './export/index.js';
export { fit } from './fit.js';
export type { SavedModel } from './json.js';
export { loadModel } from './load.js';
export type { ConvexModel } from './model.js';
export type { Domain, FitOptions, Method, Monotone, Shape } from './options.js';
export type { Plane } from './planes.js';
export type { Constraint, Step } from './progress.js';
export type { Approximation, LearnerShare, Report, Status } from './report.js';
export * from './select.js';
