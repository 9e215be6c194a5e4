// What to fit to a table, and the arguments that this gives.
import type { FitOptions, Matrix, Method, Monotone } from 'convex-regression';
import { keysOf } from '../link/fields.js';
import { has, methods, optionsFor, type Settings } from '../methods/settings.js';
import { completeRows, type LeftOut, type Table } from '../table/read.js';

/** Columns are named by their index in the table. */
export interface Plan
  extends Pick<Settings, 'shape' | 'loss' | 'level' | 'cells' | 'planes' | 'tuned'> {
  output: number;
  inputs: number[];
  weights?: number;
  method: Method | 'additive';
  directions: Record<number, Monotone>;
}

export interface Data {
  x: Matrix;
  y: Float64Array;
  weights?: Float64Array;
  names: string[];
}

export interface Selection {
  data: Data;
  /** The table's rows that `data` holds. */
  rows: number[];
  leftOut: LeftOut[];
}

/** Past this many inputs, a convex fit has too much freedom for most tables. */
export const MANY_INPUTS = 20;

export const numericColumns = ({ columns }: Table): number[] =>
  columns.flatMap(({ kind }, j) => (kind === 'text' ? [] : [j]));

/** The last column of numbers, from all the others. */
export function firstPlan(table: Table): Plan {
  const inputs = numericColumns(table);
  const output = inputs.pop() as number;
  return {
    output,
    inputs,
    method: inputs.length > MANY_INPUTS ? 'additive' : 'auto',
    shape: 'convex',
    directions: {},
    loss: 'squared',
    level: 0.9,
    cells: null,
    planes: null,
    tuned: false,
  };
}

type Columns = Pick<Plan, 'output' | 'inputs' | 'weights'>;

export const columnsOf = (table: Table, { output, inputs, weights }: Columns) =>
  [output, ...inputs, ...(weights === undefined ? [] : [weights])].map((j) => table.columns[j]);

export function select(table: Table, chosen: Columns): Selection {
  const { rows, leftOut } = completeRows(table, columnsOf(table, chosen));
  const valuesOf = (j: number) => Float64Array.from(rows, (i) => table.columns[j].values[i]);
  const columns = chosen.inputs.length;
  const x = { data: new Float64Array(rows.length * columns), columns };
  chosen.inputs.forEach((column, j) => {
    const { values } = table.columns[column];
    for (let i = 0; i < rows.length; i++) x.data[i * columns + j] = values[rows[i]];
  });
  const names = chosen.inputs.map((j) => table.columns[j].name);
  const weights = chosen.weights === undefined ? undefined : valuesOf(chosen.weights);
  return { data: { x, y: valuesOf(chosen.output), weights, names }, rows, leftOut };
}

const directionsOf = ({ inputs, directions }: Plan): Monotone[] =>
  inputs.map((j) => directions[j] ?? 'none');

const isMonotone = (plan: Plan): boolean => directionsOf(plan).some((one) => one !== 'none');

export function fitOptions(method: Method, plan: Plan): FitOptions {
  const options = optionsFor(method, plan);
  if (has(method, 'monotone') && isMonotone(plan)) options.monotone = directionsOf(plan);
  return options;
}

/** The methods that can keep the plan's directions and loss, so that their scores compare. */
export function candidatesFor(plan: Plan): FitOptions[] {
  const { method } = plan;
  const asked = (setting: 'monotone' | 'loss') => method !== 'additive' && has(method, setting);
  const kept = { ...plan, ...(!asked('monotone') && { directions: {} }) };
  if (!asked('loss')) kept.loss = 'squared';
  return keysOf(methods)
    .filter((one) => has(one, 'monotone') || !isMonotone(kept))
    .filter((one) => has(one, 'loss') || kept.loss === 'squared')
    .map((one) => fitOptions(one, kept));
}
