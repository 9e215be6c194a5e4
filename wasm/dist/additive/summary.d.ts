import type { AdditiveState } from './state.js';
export declare function summariseAdditive({ model, names, fitted, report }: AdditiveState): string;
