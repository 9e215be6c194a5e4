// Finds the header and the data among titles, units, totals and footnotes.
import { greatest, mode, range } from 'd3-array';
import { TableError } from './error.js';
import { isMissing, looksNumeric } from './numbers.js';
import type { Row } from './split.js';

export interface Layout {
  header?: Row;
  body: Row[];
  /** The rows above and below the data that are not the header. */
  skipped: Row[];
  width: number;
}

const SAMPLE_ROWS = 200;
const TOTAL = /^((grand )?totals?|sum|mean|average|gesamt|summe):?$/i;
const UNIT = /^([([].*[)\]]|[%\p{Sc}]|°.|[kcmµ]?[mgsl]|[kMG]?Wh?|EUR|USD|years?|units?)$/u;

const isWord = (cell = ''): boolean => !isMissing(cell) && !looksNumeric(cell);
const isNumber = (cell = ''): boolean => looksNumeric(cell);

/** Spread over the table, since a column may be empty at its top. */
function sampleOf(rows: Row[]): Row[] {
  const stride = Math.ceil(rows.length / SAMPLE_ROWS);
  return rows.filter((row, i) => i % stride === 0 && row.cells.some(isNumber));
}

function numericColumns(sample: Row[], width: number): number[] {
  return range(width).filter((j) => {
    const count = (test: typeof isWord) => sample.filter(({ cells }) => test(cells[j])).length;
    return count(isNumber) > 0 && count(isNumber) >= count(isWord);
  });
}

/** Names are all different; a row of groups above them, or of units below, seldom is. */
function likeNames({ cells }: Row): number {
  const filled = cells.filter(Boolean);
  const units = filled.filter((cell) => UNIT.test(cell)).length;
  return new Set(filled).size - (units === filled.length ? 0.5 : 0);
}

function checkWidths({ header, body, width }: Layout, separator: string): void {
  for (const { line, cells } of body) {
    // A short row lacks its last values, unless only spaces tell the cells apart.
    const short = separator === ' ' && cells.length < width;
    if (!short && !cells.slice(width).some(Boolean)) continue;
    const expected = header ? `the header on line ${header.line} has` : 'the others have';
    const advice =
      separator === ' '
        ? 'Separate the cells with tabs or commas.'
        : 'Give every column a name, and put quotes around cells that contain the separator.';
    throw new TableError(
      `Line ${line} has ${cells.length} cells, but ${expected} ${width}. ${advice}`,
    );
  }
}

/** `namesFirst` takes the first row of data as the header, where no other is found. */
export function findLayout(rows: Row[], separator: string, namesFirst: boolean): Layout {
  const sample = sampleOf(rows);
  if (sample.length === 0) {
    throw new TableError('The table has no rows of numbers. It needs two columns of them or more.');
  }
  const usualWidth = mode(sample.map(({ cells }) => cells.length));
  const numeric = numericColumns(sample, usualWidth);
  const count = ({ cells }: Row, test: typeof isWord) =>
    numeric.filter((j) => test(cells[j])).length;
  const isData = (row: Row) => 2 * count(row, isNumber) > numeric.length;

  const firstData = Math.max(rows.findIndex(isData), 0);
  const above = rows.slice(0, firstData);
  const isNames = (row: Row) => 2 * count(row, isWord) >= numeric.length && row.cells.length > 1;
  const lastNames = above.findLastIndex(isNames);
  let header = greatest(
    above.slice(Math.max(lastNames - 2, 0), lastNames + 1).reverse(),
    likeNames,
  );
  let start = header ? lastNames + 1 : above.findLastIndex((row) => !count(row, isNumber)) + 1;
  if (!header && (namesFirst || count(rows[start], isWord) > 0)) header = rows[start++];
  const isUnits = (row: Row) => count(row, isNumber) === 0 && count(row, isWord) > 0;
  if (start < firstData && isUnits(rows[start])) start++;

  const isFooter = (row: Row) =>
    row.cells.some((cell) => TOTAL.test(cell)) ||
    (count(row, isNumber) === 0 && row.cells.filter(Boolean).length === 1);
  // A label that also occurs in the first row is a category, not a total.
  const isCategory = (row: Row) =>
    row.cells.some((cell, j) => isWord(cell) && rows[start].cells[j] === cell);
  let end = rows.length;
  while (end > start + 1 && isFooter(rows[end - 1]) && !isCategory(rows[end - 1])) end--;

  const layout = {
    header,
    body: rows.slice(start, end),
    skipped: [...rows.slice(0, start), ...rows.slice(end)].filter((row) => row !== header),
    width: header?.cells.length ?? usualWidth,
  };
  checkWidths(layout, separator);
  return layout;
}
