import type { Report } from '../report.js';
import type { FitResult } from './result.js';
export type Line = [label: string, text: string];
export declare const plain: (text: string) => string;
/** Several lines under one label. */
export declare const under: (label: string, texts: string[]) => Line[];
export declare const firstOf: (texts: string[], most: number) => string[];
export declare const laidOut: (lines: Line[]) => string[];
export declare function rSquaredLines({ rSquared, heldOutRSquared, loss, }: Pick<Report, 'rSquared' | 'heldOutRSquared' | 'loss'>): Line[];
export declare function covariateLines(result: FitResult, multiplies?: boolean): Line[];
export declare function statusAdvice({ status, reason }: Pick<Report, 'status' | 'reason'>): string[];
export declare const statusLine: ({ status, seconds }: Pick<Report, "status" | "seconds">) => Line;
