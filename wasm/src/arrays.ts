// Turns the caller's arrays into flat doubles. Their values are checked in C++.
import { ConvexRegressionError, describe, type ErrorCode } from './error.js';

/** An array or typed array. */
export type Numbers = ArrayLike<number>;

/** Row-major. */
export interface Matrix {
  data: Float64Array;
  columns: number;
}

/** One number per point (one input), one row per point, or a flat matrix. */
export type Points = Numbers | ArrayLike<Numbers> | Matrix;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function refuse(code: ErrorCode, place: string, value: unknown, advice: string): never {
  throw new ConvexRegressionError(code, `${place} is ${describe(value)}. ${advice}`);
}

export function toNumbers(
  values: unknown,
  name: string,
  code: ErrorCode = 'invalid-data',
): Float64Array {
  if (values instanceof Float64Array) return values;
  if (!isList(values)) refuse(code, name, values, 'Give an array of numbers.');
  const numbers = new Float64Array(values.length);
  for (let i = 0; i < numbers.length; i++) {
    const value = values[i];
    if (typeof value !== 'number') refuse(code, `${name}[${i}]`, value, 'Give a number.');
    numbers[i] = value;
  }
  return numbers;
}

function flatten(rows: ArrayLike<unknown>, columns: number, name: string): Matrix {
  if (columns === 0) refuse('invalid-data', `${name}[0]`, [], 'Give at least one input.');
  const data = new Float64Array(rows.length * columns);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row) || row.length !== columns) {
      const advice = `Give every row ${columns} value(s), as ${name}[0] has.`;
      refuse('invalid-data', `${name}[${i}]`, isList(row) ? Array.from(row) : row, advice);
    }
    for (let j = 0; j < columns; j++) {
      const value = row[j];
      if (typeof value !== 'number') {
        refuse('invalid-data', `${name}[${i}][${j}]`, value, 'Give a number, or remove that row.');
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
  return { data, columns };
}

export function toRows({ data, columns }: Matrix): number[][] {
  const rows: number[][] = [];
  for (let start = 0; start < data.length; start += columns) {
    const row: number[] = [];
    for (let j = 0; j < columns; j++) row.push(data[start + j]);
    rows.push(row);
  }
  return rows;
}
