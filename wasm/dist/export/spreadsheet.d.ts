import { type Formula } from './formula.js';
export declare function toSpreadsheet(formula: Formula, givenCells?: readonly string[]): string;
