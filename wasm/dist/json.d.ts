import { type Shape } from './options.js';
import { type Plane } from './planes.js';
import { type Saved, type SavedNumber } from './saved.js';
import { type ModelState } from './state.js';
export interface SavedModel {
    format: 'convex-regression';
    version: 1;
    kind: 'convex';
    shape: Shape;
    names: string[];
    domain: {
        lower: number[];
        upper: number[];
    };
    terms: {
        softness: number;
        planes: Plane[];
    }[];
    /** The model never falls below this; if concave, never rises above it. */
    limit?: number;
    kinkTolerance: number;
    report: Record<string, unknown>;
    /** These reveal `y`. A model loads without them. */
    rows?: {
        fitted: SavedNumber[];
        residuals: SavedNumber[];
        planeOf?: number[];
    };
}
export declare function saveConvex(state: ModelState): SavedModel;
export declare function readConvex(saved: Saved): ModelState;
