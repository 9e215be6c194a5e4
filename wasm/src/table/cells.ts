// Reads one column of a table, and finds its type.
import { allocating, ConvexRegressionError, describe } from '../error.js';
import { isDate } from '../guards.js';
import { counted, namesToChoose, quoted } from '../text.js';
import type { Column, Level, Source } from './columns.js';

export interface Cells {
  name: string;
  type: Column['type'];
  /** NaN where one is missing. A category has places in `levels`. */
  values: Float64Array;
  /** In the order in which they appear. */
  levels: Level[];
}

export function refuseData(message: string): never {
  throw new ConvexRegressionError('invalid-data', message);
}

export function isMissing(cell: unknown): boolean {
  if (typeof cell === 'string') return cell.trim() === '';
  return cell === null || cell === undefined || Number.isNaN(isDate(cell) ? +cell : cell);
}

export const isLevel = (cell: unknown): cell is Level =>
  typeof cell === 'string' || typeof cell === 'boolean';

/** Databases and Arrow give whole numbers as BigInts. */
export const isNumeric = (cell: unknown): cell is number | bigint | Date =>
  typeof cell === 'number' || typeof cell === 'bigint' || isDate(cell);

/** In a category, a number is a label. */
export const asLevel = (cell: unknown): unknown =>
  typeof cell === 'bigint' || Number.isFinite(cell) ? String(cell) : cell;

export const cellOf = (
  row: unknown,
  { name, compute }: Pick<Source, 'name' | 'compute'>,
): unknown => (compute ? compute(row as never) : (row as Record<string, unknown>)[name]);

function typeOf(cell: unknown): Column['type'] | undefined {
  if (isLevel(cell)) return 'category';
  if (isNumeric(cell)) return isDate(cell) ? 'date' : 'number';
}

export function readCells(
  rows: readonly unknown[],
  source: Pick<Source, 'name' | 'compute'>,
): Cells {
  const { name } = source;
  const values = allocating(() => new Float64Array(rows.length));
  const places = new Map<unknown, number>();
  let type: Column['type'] | undefined;
  let first = '';
  for (let i = 0; i < rows.length; i++) {
    const cell = cellOf(rows[i], source);
    // Most cells are like one before them, and need no more checks.
    let known: number | undefined;
    if (type === 'number' && typeof cell === 'number') known = cell;
    else if (type === 'date' && cell instanceof Date) known = cell.getTime();
    else known = places.get(cell);
    if (known !== undefined || isMissing(cell)) {
      values[i] = known ?? Number.NaN;
      continue;
    }
    const found = typeOf(cell);
    if (!found || found !== (type ?? found)) {
      const advice = found
        ? `, but ${first}. Give a column one type, and null where a value is missing.`
        : '. Give a number, a Date, text or a boolean.';
      refuseData(`${quoted(name)} is ${describe(cell)} in row ${i}${advice}`);
    }
    first ||= `${describe(cell)} in row ${i}`;
    type = found;
    values[i] = type === 'category' ? places.size : Number(cell);
    if (type === 'category') places.set(cell, places.size);
  }
  if (!type) refuseEmpty(rows, source);
  return { name, type, values, levels: [...places.keys()] as Level[] };
}

function refuseEmpty(rows: readonly unknown[], { name, compute }: Omit<Source, 'type'>): never {
  if (compute || rows.some((row) => name in Object(row))) {
    refuseData(`${quoted(name)} has no value in any of the ${counted(rows.length, 'row')}.`);
  }
  const known = namesToChoose(Object.keys(rows[0] as object));
  refuseData(`The table has no column ${quoted(name)}. Its first row has ${known}.`);
}

/** With any separators of thousands and decimals, a currency, or a per cent sign. */
const numberLike = /^[-+−(]?\p{Sc}?\s?-?[.,]?\d[\d.,'\s]*(e[-+]?\d+)?\s?[%)\p{Sc}]?$/iu;
const dateLike = /^(\d{4}[-/]\d\d?([-/]\d\d?)?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2})([T\s]\d.*)?$/;

/** A file's unparsed numbers or dates would make a category, and a fit that means nothing. */
export function refuseUnparsed({ name, levels }: Cells, otherwise = ''): void {
  const row = `row[${quoted(name)}]`;
  const kinds = [
    { pattern: dateLike, noun: 'dates', parsed: `new Date(${row})` },
    { pattern: numberLike, noun: 'numbers', parsed: `Number.parseFloat(${row})` },
  ];
  for (const { pattern, noun, parsed } of kinds) {
    const alike = levels.filter((level) => pattern.test(String(level).trim()));
    if (2 * alike.length < levels.length) continue;
    refuseData(
      `${quoted(name)} holds text that looks like ${noun}, such as ${quoted(String(alike[0]))}. Convert it, as in (row) => ${parsed}. ${otherwise}`.trim(),
    );
  }
}
