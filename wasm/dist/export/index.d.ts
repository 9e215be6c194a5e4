import { type ModelState } from '../state.js';
import { toJavaScript, toPython } from './code.js';
import { toLp } from './lp.js';
import { toSpreadsheet } from './spreadsheet.js';
declare const writers: {
    javascript: typeof toJavaScript;
    python: typeof toPython;
    spreadsheet: typeof toSpreadsheet;
    lp: typeof toLp;
};
export type ExportFormat = keyof typeof writers;
export interface ExportOptions {
    /** For `'spreadsheet'`: the cell of each input. Default: A2, B2, …. */
    cells?: readonly string[];
}
export declare function exportModel(state: ModelState, format: ExportFormat, options?: ExportOptions): string;
export {};
