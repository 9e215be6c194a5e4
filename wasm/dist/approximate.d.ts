import { type Points } from './arrays.js';
import { type ModelState } from './state.js';
export interface MaxAffineOptions {
    /** The most planes to use. */
    planes: number;
    /** Where to be accurate. Default: the training rows; for a loaded model, all of `domain`. */
    points?: Points;
}
export declare function approximate(state: ModelState, options?: MaxAffineOptions): ModelState;
