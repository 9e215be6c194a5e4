// Inputs that enter a model through one coefficient each.
import { columnsOf, firstInputs, type Level, levelName } from '../table/columns.js';
import type { FitResult } from './result.js';
import type { SavedField } from './saved-field.js';

/** As the bindings pass it, and as it is saved. */
export interface PackedCovariate {
  input: number;
  coefficient: number;
  /** One that multiplies does so by exp(coefficient · (x − origin)). */
  origin?: number;
  standardError?: number;
}

export interface Covariate {
  /** An input's name, or for a level of a category, such as `'origin: Japan'`. */
  name: string;
  /** Of a category. Its first level is the baseline, whose coefficient is 0. */
  level?: Level;
  coefficient: number;
  standardError?: number;
}

export const covariatesOf = ({ model }: FitResult): PackedCovariate[] =>
  (model as { covariates?: PackedCovariate[] }).covariates ?? [];

export function namedCovariates(inputs: FitResult): Covariate[] {
  const packed = covariatesOf(inputs);
  if (packed.length === 0) return [];
  const columns = columnsOf(inputs);
  const starts = firstInputs(columns);
  return packed.flatMap(({ input, coefficient, standardError }): Covariate | Covariate[] => {
    const found = {
      name: inputs.names[input],
      coefficient,
      ...(standardError !== undefined && { standardError }),
    };
    const j = starts.findLastIndex((start) => start <= input);
    const { levels } = columns[j];
    if (!levels) return found;
    const own = { ...found, level: levels[input - starts[j] + 1] };
    const baseline = { name: levelName(columns[j], levels[0]), coefficient: 0, level: levels[0] };
    return input === starts[j] ? [baseline, own] : own;
  });
}

export function readCovariates(saved: SavedField, inputs: number): PackedCovariate[] {
  return saved.list((one) => {
    const input = one.field('input').wholeBelow(inputs);
    const standardError = one.optional('standardError')?.number();
    return {
      input,
      coefficient: one.field('coefficient').number(),
      origin: one.optional('origin')?.number() ?? 0,
      ...(standardError !== undefined && { standardError }),
    };
  });
}
