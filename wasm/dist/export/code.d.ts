import type { Formula } from './formula.js';
export declare function toJavaScript(formula: Formula): string;
export declare function toPython(formula: Formula): string;
