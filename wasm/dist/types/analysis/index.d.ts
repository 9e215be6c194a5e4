export { type AdditiveBandOptions, type ConfidenceBand, type ConfidenceBandOptions, confidenceBand, type PredictionBand, type PredictionBandOptions, predictionBand, } from './bands.js';
export type { AdditiveMethod, Candidate } from './candidate.js';
export { type CrossValidateOptions, type CrossValidationScore, crossValidate, } from './cross-validate.js';
export { type Efficiency, type EfficiencyOptions, efficiency } from './efficiency.js';
export { type CheckShapeOptions, checkShape, type ShapeCheck, type ShapeScore } from './shape.js';
