import { type Saved } from '../saved.js';
import type { AdditiveFunction, AdditiveReport, AdditiveState, PathPoint } from './state.js';
export interface SavedAdditiveModel extends AdditiveFunction {
    format: 'convex-regression';
    version: 1;
    kind: 'additive';
    names: string[];
    report: AdditiveReport;
    path?: PathPoint[];
    /** These reveal `y`. A model loads without them. */
    rows?: {
        fitted: number[];
        residuals: number[];
    };
}
export declare function saveAdditive(state: AdditiveState): SavedAdditiveModel;
export declare function readAdditive(saved: Saved): AdditiveState;
