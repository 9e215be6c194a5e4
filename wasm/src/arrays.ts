// Turns the caller's arrays into flat doubles. Their values are checked in C++.
import { allocating, ConvexRegressionError, describe, type ErrorCode } from './error.js';
import { isDate, isList } from './guards.js';

/** An array or typed array. */
export type Numbers = ArrayLike<number>;

/** Row-major. */
export interface Matrix {
  data: Float64Array;
  columns: number;
}

/** One number per point (one input), one row per point, or a flat matrix. */
export type Points = Numbers | ArrayLike<Numbers> | Matrix;

/** 1 GiB of doubles. WebAssembly addresses 4 GiB, and a fit needs several copies. */
const mostNumbers = 2 ** 27;
const mostInputs = 2 ** 20;

export function checkSize(count: number, name: string, most = mostNumbers, of = 'numbers'): void {
  if (count <= most) return;
  const message = `${name} has ${count} ${of}, and the limit is ${most}. Pass fewer at a time.`;
  throw new ConvexRegressionError('too-large', message);
}

function refuse(code: ErrorCode, place: string, value: unknown, advice: string): never {
  throw new ConvexRegressionError(code, `${place} is ${describe(value)}. ${advice}`);
}

function adviceFor(value: unknown, code: ErrorCode): string {
  if (code !== 'invalid-data') return 'Give a number.';
  if (value === null || value === undefined) {
    return "Give a number, or remove that row, as missing: 'drop' does for a table of objects.";
  }
  if (isDate(value)) return 'Give its getTime(), or pass a table of objects, which may hold Dates.';
  if (typeof value !== 'string') return 'Give a number.';
  return Number.isNaN(Number.parseFloat(value))
    ? 'Give a number, or pass a table of objects, where a column of text is a category.'
    : 'Give a number: convert the column with Number().';
}

export function toNumbers(
  values: unknown,
  name: string,
  code: ErrorCode = 'invalid-data',
): Float64Array {
  if (!isList(values)) refuse(code, name, values, 'Give an array of numbers.');
  checkSize(values.length, name);
  if (values instanceof Float64Array) return values;
  const numbers = allocating(() => new Float64Array(values.length));
  for (let i = 0; i < numbers.length; i++) {
    const value = values[i];
    if (typeof value !== 'number') refuse(code, `${name}[${i}]`, value, adviceFor(value, code));
    numbers[i] = value;
  }
  return numbers;
}

function flatten(rows: ArrayLike<unknown>, columns: number, name: string): Matrix {
  if (columns === 0) refuse('invalid-data', `${name}[0]`, [], 'Give at least one input.');
  checkSize(columns, name, mostInputs, 'inputs');
  checkSize(rows.length * columns, name);
  const data = allocating(() => new Float64Array(rows.length * columns));
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row) || row.length !== columns) {
      const advice = `Give every row ${columns} value(s), as ${name}[0] has.`;
      refuse('invalid-data', `${name}[${i}]`, row, advice);
    }
    for (let j = 0; j < columns; j++) {
      const value = row[j];
      if (typeof value !== 'number') {
        refuse('invalid-data', `${name}[${i}][${j}]`, value, adviceFor(value, 'invalid-data'));
      }
      data[i * columns + j] = value;
    }
  }
  return { data, columns };
}

export function toMatrix(points: unknown, name: string): Matrix {
  if (isList(points)) {
    const first = points[0];
    if (isList(first)) return flatten(points, first.length, name);
    return { data: toNumbers(points, name), columns: 1 };
  }
  if (typeof points !== 'object' || points === null || !('data' in points)) {
    refuse('invalid-data', name, points, 'Give numbers, rows of numbers, or { data, columns }.');
  }
  const data = toNumbers(points.data, `${name}.data`);
  const { columns } = points as Matrix;
  if (!Number.isInteger(columns) || columns < 1 || data.length % columns !== 0) {
    const advice = `Give a positive count that divides the ${data.length} values of ${name}.data.`;
    refuse('invalid-data', `${name}.columns`, columns, advice);
  }
  checkSize(columns, name, mostInputs, 'inputs');
  return { data, columns };
}

export function toRows({ data, columns }: Matrix): number[][] {
  const rows: number[][] = [];
  for (let start = 0; start < data.length; start += columns) {
    const row = new Array<number>(columns);
    for (let j = 0; j < columns; j++) row[j] = data[start + j];
    rows.push(row);
  }
  return rows;
}
