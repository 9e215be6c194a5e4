import { allocating } from '../error.js';
import { unpackPlanes } from '../planes.js';
import * as is from '../schema.js';
import { type ModelState, signOf } from '../state.js';
import { toJavaScript, toPython } from './code.js';
import type { Formula } from './formula.js';
import { toLp } from './lp.js';
import { toSpreadsheet } from './spreadsheet.js';

const writers = {
  javascript: toJavaScript,
  python: toPython,
  spreadsheet: toSpreadsheet,
  lp: toLp,
};

export type ExportFormat = keyof typeof writers;

export interface ExportOptions {
  /** For `'spreadsheet'`: the cell of each input. Default: A2, B2, …. */
  cells?: readonly string[];
}

function toFormula({ model, names, planeOf }: ModelState): Formula {
  const sign = signOf(model);
  return {
    names,
    concave: model.concave,
    terms: model.terms.map((term) => ({
      softness: sign * term.softness,
      planes: unpackPlanes(term, sign),
    })),
    limit: model.floor > -Infinity ? sign * model.floor : undefined,
    domain: model,
    maxAffine: planeOf !== undefined,
  };
}

export function exportModel(
  state: ModelState,
  format: ExportFormat,
  options: ExportOptions = {},
): string {
  if (typeof format !== 'string' || !Object.hasOwn(writers, format)) {
    is.refuseOption('format', format, `one of '${Object.keys(writers).join("', '")}'`);
  }
  const { cells } = is.readOptions<ExportOptions>(options, { cells: is.texts });
  if (cells && format !== 'spreadsheet') {
    is.refuseOption('cells', cells, "it only with the format 'spreadsheet'");
  }
  return allocating(() => writers[format](toFormula(state), cells));
}
