import { type Numbers } from './arrays.js';
import type { Step } from './progress.js';
import * as is from './schema.js';
export declare const methods: readonly ["auto", "lse", "plse", "cap", "amap", "lspa", "softmax", "linear"];
export type Method = (typeof methods)[number];
export type Shape = 'convex' | 'concave';
export type Monotone = 'increasing' | 'decreasing' | 'none';
export interface Domain {
    lower: Numbers;
    upper: Numbers;
}
export interface FitOptions {
    /** Default: `'auto'`. */
    method?: Method;
    /** Default: `'convex'`. */
    shape?: Shape;
    /** The sign of every slope, or of each input's. */
    monotone?: Monotone | readonly Monotone[];
    /** A bound on the size of every slope, or of each input's. `'auto'` cross-validates it. */
    lipschitz?: number | Numbers | 'auto';
    /** The model stays inside `[low, high]` on `domain`. Either end may be infinite. */
    range?: readonly [number, number];
    /** Default: the bounding box of `x`. */
    domain?: Domain;
    /** They multiply each row's loss. A row of weight 0 has no effect. */
    weights?: Numbers;
    /** Default: `'squared'`. */
    loss?: 'squared' | 'expectile' | 'quantile';
    /** Of the expectile or quantile, between 0 and 1. Default: 0.5. */
    level?: number;
    /** Adds ridge · Σ‖slope‖², with one term per row (`lse`) or per cell (`plse`). */
    ridge?: number;
    /** For `plse`: how many random cells, or one label per row. */
    cells?: number | ArrayLike<number | string>;
    /** For `lspa` and `softmax`. */
    planes?: number;
    /** For `lspa` and `softmax`: how many starts to try. */
    restarts?: number;
    /** One per input, for summaries and exports. */
    names?: readonly string[];
    /** For `lse` and `plse`: the cutting-plane loop. All reach the same optimum. */
    cuts?: 'weighted' | 'agcp' | 'greedy';
    /** The same call gives the same bits everywhere. */
    seed?: number;
    /** The relative gap to the optimum that is good enough. */
    tolerance?: number;
    /** In seconds. The fit so far is returned, with the status `'time-limit'`. */
    timeLimit?: number;
    /** Called after each round or step. What it throws ends the fit. */
    onProgress?: (step: Step) => void;
    /** Adds planes, cells and constraints to each step, and keeps the steps as `model.trace`. */
    trace?: boolean;
}
export declare const fitSchema: is.Schema<FitOptions>;
