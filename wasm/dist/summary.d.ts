import type { ModelState } from './state.js';
export declare function summarise(state: ModelState): string;
