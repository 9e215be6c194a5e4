import type { ConvexResult } from './result.js';
export declare function summarise(result: ConvexResult): string;
