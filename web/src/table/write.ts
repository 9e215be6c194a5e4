import Papa from 'papaparse';
import type { Table } from './read.js';

/** What a spreadsheet would run as a formula. A signed number, or a lone dash, is none. */
const FORMULA = /^(?![-+]\p{Sc}?[\d.,\s'’]*(e[-+]?\d+)?\s?[%\p{Sc}]?$)[-=+@\t\r]/iu;

/**
 * The table with more columns, in the dialect that it came in, so that the same spreadsheet opens
 * it. NaN gives an empty cell. The byte-order mark makes Excel read it as UTF-8.
 */
export function writeTable(table: Table, added: { name: string; values: Float64Array }[]): string {
  const spell = (value: number): string =>
    Number.isNaN(value) ? '' : String(value).replace('.', table.decimal);
  const header = [...table.columns, ...added].map(({ name }) => name);
  const rows = table.lines.map((_, i) => [
    ...table.columns.map(({ cells }) => cells[i]),
    ...added.map(({ values }) => spell(values[i])),
  ]);
  const delimiter = table.separator === ';' || table.decimal === ',' ? ';' : ',';
  return `\uFEFF${Papa.unparse([header, ...rows], { delimiter, escapeFormulae: FORMULA })}\r\n`;
}
