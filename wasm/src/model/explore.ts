// A model's curve and optimum in the caller's terms: names, Dates and categories.
import { callCore } from '../call-core.js';
import { ConvexRegressionError } from '../error.js';
import { isRecord, isRow } from '../guards.js';
import * as is from '../schema.js';
import { cellOf } from '../table/cells.js';
import { type Column, columnsOf, firstInputs, type Level, widthOf } from '../table/columns.js';
import { findColumn, perColumn } from '../table/options.js';
import { writeCell } from '../table/points.js';
import type { ByName, Cell } from '../table/types.js';
import { namesToChoose, quoted } from '../text.js';
import { covariatesOf } from './covariates.js';
import type { FitResult } from './result.js';

type NameIn<Row> = [keyof Row] extends [never] ? string : keyof Row & string;

/** Values for some of the inputs by name, or for all of them in order. */
export type SomeValues<Row> = ByName<Cell, NameIn<Row>> | ArrayLike<Cell>;

export interface CurveOptions<Row = object> {
  /** By name or by place. It may be left out if there is only one, covariates aside. */
  input?: NameIn<Row> | number;
  /** Where the other inputs sit. Default: at their medians, and a category at its commonest level. */
  at?: SomeValues<Row>;
  /** How many points to give besides the kinks. They crowd where it bends. Default: 200. */
  points?: number;
}

export interface OptimumOptions<Row = object> {
  /** Default: that of `domain`. A level holds a category, which otherwise takes its best one. */
  lower?: SomeValues<Row>;
  upper?: SomeValues<Row>;
}

export interface Optimum {
  /** One number per input, as `at` takes it. */
  point: number[];
  value: number;
  /** `point` by name, with Dates and levels. */
  row: Record<string, number | Date | Level>;
}

interface PackedCurve {
  x: Float64Array;
  y: Float64Array;
}

interface PackedOptimum {
  point: Float64Array;
  value: number;
}

interface Box {
  lower: ArrayLike<number>;
  upper: ArrayLike<number>;
}

const asGiven: is.Reader = (value) => value;

/** Overwrites the inputs of the columns that have a value, and tells which those are. */
function fill(point: Float64Array, given: unknown, result: FitResult, option: string): boolean[] {
  const columns = columnsOf(result);
  if (given === undefined) return columns.map(() => false);
  const names = new Set(columns.map(({ name }) => name));
  const isWholeRow =
    isRow(given) &&
    Object.keys(given).some((name) => !names.has(name)) &&
    columns.every((column) => cellOf(given, column) !== undefined);
  const isSole = columns.length === 1 && !isRecord(given) && Object(given).length === undefined;
  const cells = isWholeRow
    ? columns.map((column) => cellOf(given, column))
    : perColumn(isSole ? [given] : given, columns, option);
  return firstInputs(columns).map((start, j) => {
    if (cells[j] === undefined) return false;
    point.fill(0, start, start + widthOf(columns[j]));
    writeCell(cells[j], columns[j], point, start, () => option);
    return true;
  });
}

function soleInput(result: FitResult, columns: readonly Column[]): number {
  const covariates = new Set(covariatesOf(result).map(({ input }) => input));
  const starts = firstInputs(columns);
  const own = [...columns.keys()].filter((j) => !columns[j].levels && !covariates.has(starts[j]));
  if (own.length === 1 || columns.length === 1) return own[0] ?? 0;
  const names = columns.filter(({ levels }) => !levels).map(({ name }) => name);
  const message = `Say which input the curve follows, as in { input: ${quoted(names[0])} }. The inputs are ${namesToChoose(names)}.`;
  throw new ConvexRegressionError('invalid-option', message);
}

/** Sets one category of a point to a level, by its place among the levels. */
function setLevel(point: Float64Array, start: number, column: Column, rank: number): void {
  point.fill(0, start, start + widthOf(column));
  if (rank > 0) point[start + rank - 1] = 1;
}

function commonestLevel({ training }: FitResult, start: number, column: Column): number {
  if (!training) return 0;
  const { x, y, weights } = training;
  const totals = new Array<number>(widthOf(column) + 1).fill(0);
  for (let i = 0; i < y.length; i++) {
    const from = i * x.columns + start;
    totals[x.data.subarray(from, from + widthOf(column)).indexOf(1) + 1] += weights?.[i] ?? 1;
  }
  return totals.indexOf(Math.max(...totals));
}

function typicalPoint({ training, names }: FitResult, { lower, upper }: Box): Float64Array {
  if (training && names.length > 1) {
    return callCore('medians', training.x, training.weights ?? training.y.map(() => 1));
  }
  return Float64Array.from(names, (_, j) => lower[j] / 2 + upper[j] / 2);
}

/** `trace` follows one input through a point. */
export function curveOfModel<Axis>(
  result: FitResult,
  domain: Box,
  options: unknown = {},
  trace: (input: number, at: Float64Array, points?: number) => PackedCurve,
): [Axis, number][] {
  const schema = { input: asGiven, at: asGiven, points: is.count };
  const { input, at, points } = is.readOptions<CurveOptions>(options, schema);
  const columns = columnsOf(result);
  const along =
    input === undefined ? soleInput(result, columns) : findColumn(columns, input, 'input');
  const { type, name } = columns[along];
  if (type === 'category') {
    const message = `input is ${quoted(name)}, a category. Follow another input, once for each level in at.`;
    throw new ConvexRegressionError('invalid-option', message);
  }
  const starts = firstInputs(columns);
  const point = typicalPoint(result, domain);
  for (const [j, isGiven] of fill(point, at, result, 'at').entries()) {
    if (isGiven || !columns[j].levels) continue;
    setLevel(point, starts[j], columns[j], commonestLevel(result, starts[j], columns[j]));
  }
  const { x, y } = trace(starts[along], point, points);
  return Array.from(x, (value, i) => [
    (type === 'date' ? new Date(Math.round(value)) : value) as Axis,
    y[i],
  ]);
}

function toRow(point: Float64Array, columns: readonly Column[]): Optimum['row'] {
  const starts = firstInputs(columns);
  const entries = columns.map(({ name, type, levels }, j) => {
    const inputs = point.subarray(starts[j], starts[j] + widthOf(columns[j]));
    const value = type === 'date' ? new Date(Math.round(inputs[0])) : inputs[0];
    return [name, levels ? levels[inputs.indexOf(1) + 1] : value];
  });
  return Object.fromEntries(entries);
}

/** `solve` finds the best point of a box: the highest if `sign` is −1, and the lowest if it is 1. */
export function optimumOfModel(
  result: FitResult,
  { domain, sign }: { domain: Box; sign: number },
  options: unknown = {},
  solve: (lower: Float64Array, upper: Float64Array) => PackedOptimum,
): Optimum {
  const given = is.readOptions<OptimumOptions>(options, { lower: asGiven, upper: asGiven });
  const columns = columnsOf(result);
  const [lower, upper] = [Float64Array.from(domain.lower), Float64Array.from(domain.upper)];
  const hasLower = fill(lower, given.lower, result, 'lower');
  const hasUpper = fill(upper, given.upper, result, 'upper');
  const coefficients = new Map(covariatesOf(result).map((one) => [one.input, one.coefficient]));
  /** A mixture of levels means nothing. `gain` tells whether a larger coefficient is better. */
  function withLevels(gain: number): PackedOptimum {
    for (const [j, start] of firstInputs(columns).entries()) {
      const { levels, name } = columns[j];
      if (!levels) continue;
      const [low, high] = [lower, upper].map((end) =>
        end.subarray(start, start + levels.length - 1),
      );
      if (hasLower[j] && hasUpper[j] && low.indexOf(1) !== high.indexOf(1)) {
        const message = `lower and upper have different levels of ${quoted(name)}. Give one, or none.`;
        throw new ConvexRegressionError('invalid-option', message);
      }
      if (!hasLower[j] && !hasUpper[j]) {
        const gains = levels.map((_, rank) =>
          rank ? gain * (coefficients.get(start + rank - 1) ?? 0) : 0,
        );
        setLevel(lower, start, columns[j], gains.indexOf(Math.max(...gains)));
      }
      if (hasUpper[j]) low.set(high);
      else high.set(low);
    }
    return solve(lower, upper);
  }
  const found = withLevels(-sign);
  // A larger factor lowers a value that is negative.
  const { multiplicative } = result.model as { multiplicative?: boolean };
  const { point, value } = multiplicative && found.value < 0 ? withLevels(sign) : found;
  return { point: Array.from(point), value, row: toRow(point, columns) };
}
