import './start.js';
export * from './additive/index.js';
export { ConvexRegressionError } from './error.js';
export { fit } from './fit.js';
export { loadModel } from './load.js';
export * from './select.js';
