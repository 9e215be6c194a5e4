export { fitAdditive } from './fit.js';
export type { SavedAdditiveModel } from './json.js';
export type { AdditiveModel } from './model.js';
export type { AdditiveOptions, Kernel } from './options.js';
export type { AdditiveReport, PathPoint } from './state.js';
