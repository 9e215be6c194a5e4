// Reads a table as spreadsheets save it. Runs in Node as well as in the page.
import { range } from 'd3-array';
import { type Column, readColumns } from './columns.js';
import { TableError } from './error.js';
import { findLayout } from './layout.js';
import type { DecimalMark } from './numbers.js';
import { type Row, splitRows } from './split.js';

export interface Table {
  columns: Column[];
  /** Each row's line in the file, from 1. */
  lines: number[];
  hasHeader: boolean;
  /** Titles, units, totals and footnotes. */
  skipped: Row[];
  separator: string;
  decimal: DecimalMark;
}

/** The user's answers, for what the file leaves open. */
export interface Answers {
  decimal?: DecimalMark;
  namesFirst?: boolean;
}

export const MAX_MEGABYTES = 60;
const MAX_CELLS = 30_000_000;

export function checkSize(bytes: number): void {
  if (bytes <= MAX_MEGABYTES * 1e6) return;
  throw new TableError(
    `This is ${Math.ceil(bytes / 1e6)} MB, and the page reads up to ${MAX_MEGABYTES} MB. ` +
      'Keep only the columns that you need, or fit it in Node with the convex-regression package.',
  );
}

function checkIsText(text: string): void {
  if (text.trim() === '') throw new TableError('The table is empty.');
  const start = text.slice(0, 200);
  if (!start.startsWith('PK\x03\x04') && start.split('\0').length < 20) return;
  throw new TableError(
    'This is a workbook, or text that is not in UTF-8. ' +
      'Save it as “CSV UTF-8”, or copy its cells and paste them here.',
  );
}

/** Gives every column a name of its own, on one line. */
function distinctNames(header: string[], width: number): string[] {
  const taken = new Set<string>();
  return range(width).map((j) => {
    let name = header[j]?.replace(/\s+/g, ' ') || `Column ${j + 1}`;
    while (taken.has(name)) name += ` (${j + 1})`;
    taken.add(name);
    return name;
  });
}

export function readTable(text: string, answers: Answers = {}): Table {
  checkSize(text.length);
  checkIsText(text);
  const { rows, separator } = splitRows(text);
  const { header, body, skipped, width } = findLayout(rows, separator, answers.namesFirst ?? false);
  if (width * body.length > MAX_CELLS) {
    throw new TableError(
      `The table has ${body.length} rows of ${width} cells, and the page reads up to ` +
        `${MAX_CELLS / 1e6} million cells. Keep only the columns that you need.`,
    );
  }
  const named = distinctNames(header?.cells ?? [], width)
    .map((name, j) => ({ name, cells: body.map(({ cells }) => cells[j] ?? '') }))
    .filter(({ cells }, j) => header?.cells[j] || cells.some(Boolean));
  const { columns, decimal } = readColumns(named, separator, answers.decimal);
  const numeric = columns.filter(({ kind }) => kind !== 'text').length;
  if (numeric < 2) {
    throw new TableError(
      `The table has ${numeric === 0 ? 'no column' : 'only one column'} of numbers. A fit needs ` +
        'an input and an output, without units in the cells, separated by commas, semicolons or tabs.',
    );
  }
  const lines = body.map(({ line }) => line);
  return { columns, lines, hasHeader: header !== undefined, skipped, separator, decimal };
}

export interface LeftOut {
  line: number;
  column: string;
  cell: string;
}

/** The rows with a number in each of `columns`, and for every other row the first cell without. */
export function completeRows(
  table: Table,
  columns: Column[],
): { rows: number[]; leftOut: LeftOut[] } {
  const rows: number[] = [];
  const leftOut: LeftOut[] = [];
  table.lines.forEach((line, i) => {
    const gap = columns.find(({ values }) => Number.isNaN(values[i]));
    if (gap) leftOut.push({ line, column: gap.name, cell: gap.cells[i] });
    else rows.push(i);
  });
  return { rows, leftOut };
}
