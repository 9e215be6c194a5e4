// An additive model to and from its saved form, which docs/additive.md describes.
import { callCore } from '../call-core.js';
import { readCovariates } from '../model/covariates.js';
import { readCommon, type SavedCommon, saveCommon, toSaved } from '../model/format.js';
import type { SavedField } from '../model/saved-field.js';
import { statuses } from '../report.js';
import { kernels } from './options.js';
import type { AdditiveFunction, AdditiveReport, AdditiveResult, PathPoint } from './result.js';

export interface SavedAdditiveModel extends SavedCommon, AdditiveFunction {
  kind: 'additive';
  report: AdditiveReport;
  path?: PathPoint[];
}

export function saveAdditive(result: AdditiveResult, rows: boolean): SavedAdditiveModel {
  const { model, report, path } = result;
  const own = toSaved({ kind: 'additive', ...model, report, path }) as SavedAdditiveModel;
  const isNew =
    model.components.some((part) => 'slopes' in part) || model.covariates || model.concave;
  return { ...saveCommon(result, rows, Boolean(isNew)), ...own };
}

/** Those of the named numbers that are there. */
function optionalNumbers<Name extends string>(
  saved: SavedField,
  ...names: Name[]
): Partial<Record<Name, number>> {
  const found: Partial<Record<Name, number>> = {};
  for (const name of names) if (saved.optional(name)) found[name] = saved.field(name).number();
  return found;
}

function readFunction(saved: SavedField, inputs: number): AdditiveFunction {
  const degree = saved.optional('degree');
  const covariates = saved.optional('covariates');
  const domain = saved.field('domain');
  const model = {
    kernel: saved.field('kernel').choice(kernels),
    ...(degree && { degree: degree.wholeBelow(2 ** 31) }),
    ...optionalNumbers(saved, 'bandwidth'),
    domain: {
      lower: domain.field('lower').numberList(inputs),
      upper: domain.field('upper').numberList(inputs),
    },
    intercept: saved.field('intercept').number(),
    components: saved.field('components').list((part) => ({
      input: part.field('input').wholeBelow(inputs),
      size: part.field('size').number(),
      offset: part.field('offset').number(),
      knots: part.field('knots').numberList(),
      ...(part.optional('slopes')
        ? { slopes: part.field('slopes').numberList() }
        : { coefficients: part.field('coefficients').numberList() }),
    })),
    ...(covariates && { covariates: readCovariates(covariates, inputs) }),
    ...(saved.optional('concave')?.flag() && { concave: true }),
  };
  // A default in place of a lost parameter would load as another function.
  if (model.kernel === 'polynomial') saved.field('degree').number();
  if (model.kernel === 'gaussian') saved.field('bandwidth').number();
  callCore('checkAdditive', model);
  return model;
}

function readReport(saved: SavedField): AdditiveReport {
  const read = (name: string): number => saved.field(name).number();
  return {
    method: saved.field('method').choice(['additive'] as const),
    kernel: saved.field('kernel').choice(kernels),
    status: saved.field('status').choice(statuses),
    objective: read('objective'),
    gap: read('gap'),
    seconds: read('seconds'),
    sweeps: read('sweeps'),
    rank: read('rank'),
    sparsity: read('sparsity'),
    smoothness: read('smoothness'),
    refit: saved.field('refit').flag(),
    ...(saved.optional('adaptive')?.flag() && { adaptive: true }),
    ...optionalNumbers(saved, 'refitSmoothness', 'heldOutError', 'rSquared', 'heldOutRSquared'),
  };
}

function readPathPoint(saved: SavedField, inputs: number): PathPoint {
  const support = saved.field('support').list((input) => input.wholeBelow(inputs));
  return {
    sparsity: saved.field('sparsity').number(),
    smoothness: saved.field('smoothness').number(),
    support,
    sizes: saved.field('sizes').numberList(support.length),
    ...optionalNumbers(saved, 'heldOutError', 'refitError'),
  };
}

export function readAdditive(saved: SavedField): AdditiveResult {
  const common = readCommon(saved);
  const { names } = common;
  return {
    ...common,
    model: readFunction(saved, names.length),
    report: readReport(saved.field('report')),
    path: saved.optional('path')?.list((point) => readPathPoint(point, names.length)),
  };
}
