// Turns options that speak of names and columns into those that speak of inputs and rows.
import type { Matrix } from '../arrays.js';
import { ConvexRegressionError } from '../error.js';
import { isList, isRecord, isRow } from '../guards.js';
import { refuseOption } from '../schema.js';
import { namesToChoose, quoted } from '../text.js';
import { cellOf, isNumeric } from './cells.js';
import { type Column, columnsOf, firstInputs, type Inputs, widthOf } from './columns.js';
import { readPoints } from './points.js';
import { isSelector, readNumbers, type Table, toSource, without } from './read.js';

export type Options = Record<string, unknown>;

/** For each option with a value per input: the value that asks for nothing. */
const unconstrained: Options = {
  monotone: 'none',
  lipschitz: Infinity,
  slopes: [-Infinity, Infinity],
  shape: 'any',
};

/** The place of a column that is given by its name or its place. */
export function findColumn(columns: readonly Column[], key: unknown, option: string): number {
  const place = typeof key === 'number' ? key : columns.findIndex(({ name }) => name === key);
  if (columns[place]) return place;
  const names = namesToChoose(columns.map(({ name }) => name));
  const found = typeof key === 'string' ? quoted(key) : String(key);
  const message = `${option} has ${found}, which is not an input. The inputs are ${names}.`;
  throw new ConvexRegressionError('invalid-option', message);
}

/** One value per column, which is undefined where none is given. */
export function perColumn(given: unknown, columns: readonly Column[], option: string): unknown[] {
  if (isList(given) && given.length === columns.length) return Array.from(given);
  if (!isRecord(given)) {
    refuseOption(option, given, `one value per input (${columns.length}), or an object by name`);
  }
  const values = new Array<unknown>(columns.length).fill(undefined);
  for (const name in given) values[findColumn(columns, name, option)] = given[name];
  return values;
}

function perInput(
  given: unknown,
  inputs: Inputs,
  option: string,
  absent: (input: number) => unknown,
) {
  const columns = columnsOf(inputs);
  const starts = firstInputs(columns);
  return perColumn(given, columns, option).flatMap((value, j) => {
    const column = columns[j];
    if (!column.levels) return [isNumeric(value) ? Number(value) : (value ?? absent(starts[j]))];
    // A list must have something in a category's place, but a name is given on purpose.
    if (value !== undefined && !isList(given)) {
      const message = `${option} has ${quoted(column.name)}, a category, whose levels have no order. Leave it out.`;
      throw new ConvexRegressionError('invalid-option', message);
    }
    return Array.from({ length: widthOf(column) }, (_, k) => absent(starts[j] + k));
  });
}

function extreme({ data, columns }: Matrix, input: number, pick: typeof Math.min): number {
  let found = data[input];
  for (let at = input; at < data.length; at += columns) found = pick(found, data[at]);
  return found;
}

function covariateInputs(given: unknown, inputs: Inputs, option: string): number[] {
  if (!isList(given)) refuseOption(option, given, 'an array of inputs, by name or by index');
  const columns = columnsOf(inputs);
  const starts = firstInputs(columns);
  const named = Array.from(given, (key) => findColumn(columns, key, option));
  const categories = [...columns.keys()].filter((j) => columns[j].levels && !named.includes(j));
  return [...named, ...categories].flatMap((j) =>
    Array.from({ length: widthOf(columns[j]) }, (_, k) => starts[j] + k),
  );
}

/** Resolves names. What is wrong in any other way is left for the option's own check. */
export function byInput(
  options: Options,
  inputs: Inputs,
  x: () => Matrix,
  prefix: string,
): Options {
  const read = { ...options };
  const hasCategories = inputs.columns?.some(({ levels }) => levels);
  for (const name in unconstrained) {
    const given = options[name];
    if (typeof given !== 'object') continue;
    const isPair = name === 'slopes' && isList(given) && typeof given[0] === 'number';
    if (isRecord(given) || (hasCategories && isList(given) && !isPair)) {
      read[name] = perInput(given, inputs, prefix + name, () => unconstrained[name]);
    }
  }
  const { domain, covariates } = options;
  if (isRecord(domain) && (inputs.columns || Object.values(domain).some(isRecord))) {
    const end = (name: string, pick: typeof Math.min): unknown[] =>
      perInput(domain[name] ?? {}, inputs, `${prefix}domain.${name}`, (j) => extreme(x(), j, pick));
    read.domain = { ...domain, lower: end('lower', Math.min), upper: end('upper', Math.max) };
  }
  if (covariates !== undefined || hasCategories) {
    read.covariates = covariateInputs(covariates ?? [], inputs, `${prefix}covariates`);
  }
  return read;
}

function perRow(
  given: unknown,
  table: Table,
  option: string,
  read: () => Float64Array | unknown[],
) {
  if (isSelector(given)) return without(read(), table.droppedRows);
  if (!isList(given)) return given;
  if (given.length !== table.rows.length) {
    refuseOption(option, given, `a column, or one value for each of the ${table.rows.length} rows`);
  }
  return without(Array.from(given), table.droppedRows);
}

/** Resolves columns, and leaves out the dropped rows. `y` is the call's own option. */
export function byRow(options: Options, table: Table, y: unknown, prefix: string): Options {
  const { weights, cells, between, through } = options;
  const read = { ...options };
  const numbers = (given: unknown, option: string, absent = Number.NaN): unknown =>
    perRow(given, table, prefix + option, () =>
      readNumbers(table.rows, given, prefix + option).values.map((value) =>
        Number.isNaN(value) ? absent : value,
      ),
    );
  if (weights !== undefined) read.weights = numbers(weights, 'weights');
  if (cells !== undefined) {
    read.cells = perRow(cells, table, `${prefix}cells`, () => {
      const source = toSource(cells, 'cells');
      return table.rows.map((row) => cellOf(row, source));
    });
  }
  if (isRecord(between)) {
    const lower = numbers(between.lower, 'between.lower', -Infinity);
    read.between = { ...between, lower, upper: numbers(between.upper, 'between.upper', Infinity) };
  }
  if (Array.isArray(through) && through.every(isRow)) {
    const x = readPoints(through, table, `${prefix}through`);
    const source = toSource(y, 'y');
    read.through = { x, y: through.map((row) => cellOf(row, source)) };
  } else if (isRecord(through)) {
    read.through = { ...through, x: readPoints(through.x, table, `${prefix}through.x`) };
  }
  return read;
}
