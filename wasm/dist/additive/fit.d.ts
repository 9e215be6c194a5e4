import { type Numbers, type Points } from '../arrays.js';
import { AdditiveModel } from './model.js';
import { type AdditiveOptions } from './options.js';
import type { AdditiveState } from './state.js';
export declare function fitAdditiveState(x: Points, y: Numbers, options?: AdditiveOptions): AdditiveState;
/**
 * Fits a sum of smooth functions, each of one input, and leaves out the inputs that do not help.
 * Time and memory grow in proportion to rows × inputs.
 *
 * @example
 * const model = fitAdditive(x, y);
 * model.support; // [0, 17, 342]
 * model.component(17, [0, 0.5, 1]);
 */
export declare function fitAdditive(x: Points, y: Numbers, options?: AdditiveOptions): AdditiveModel;
