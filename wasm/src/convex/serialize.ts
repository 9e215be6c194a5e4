// A convex model to and from its saved form, which is in the caller's units and signs.

import { callCore } from '../call-core.js';
import { allocating } from '../error.js';
import { type PackedCovariate, readCovariates } from '../model/covariates.js';
import {
  readCommon,
  type SavedCommon,
  type SavedRows,
  saveCommon,
  toSaved,
} from '../model/format.js';
import type { SavedField } from '../model/saved-field.js';
import type { Shape } from '../options.js';
import { type Plane, unpackPlanes } from '../planes.js';
import { readReport } from '../report.js';
import { type ConvexResult, hasPlanes, type PackedModel, signOf } from './result.js';

export interface SavedModel extends SavedCommon {
  kind: 'convex';
  shape: Shape;
  domain: { lower: number[]; upper: number[] };
  terms: { softness: number; planes: Plane[] }[];
  /** The model never falls below this; if concave, never rises above it. */
  limit?: number;
  covariates?: PackedCovariate[];
  /** Whether the covariates multiply the function. Otherwise they are in its slopes. */
  multiplicative?: boolean;
  kinkTolerance: number;
  report: Record<string, unknown>;
  rows?: SavedRows & { planeOf?: number[] };
}

/** Those that version 1 of the format has. */
const firstStatuses = ['optimal', 'converged', 'time-limit'];

export function saveConvex(result: ConvexResult, withRows: boolean): SavedModel {
  const { model, planeOf } = result;
  const sign = signOf(model);
  const { covariates = [], multiplicative } = model;
  const isNew = covariates.length > 0 || !firstStatuses.includes(result.report.status);
  const { rows, ...common } = saveCommon(result, withRows, isNew);
  return {
    ...common,
    kind: 'convex',
    shape: model.concave ? 'concave' : 'convex',
    domain: { lower: Array.from(model.lower), upper: Array.from(model.upper) },
    terms: model.terms.map((term) => ({
      softness: term.softness,
      planes: unpackPlanes(term, sign),
    })),
    ...(model.floor > -Infinity && { limit: sign * model.floor + 0 }),
    ...(covariates.length > 0 && { covariates: toSaved(covariates) as PackedCovariate[] }),
    ...(multiplicative && { multiplicative }),
    kinkTolerance: model.kinkTolerance,
    report: toSaved(result.report) as SavedModel['report'],
    ...(rows && { rows: { ...rows, ...(planeOf && { planeOf: Array.from(planeOf) }) } }),
  };
}

function readTerm(term: SavedField, columns: number, sign: number): PackedModel['terms'][number] {
  const planes = term.field('planes').list((plane) => ({
    intercept: plane.field('intercept').number(),
    slope: plane.field('slope').numberList(columns),
  }));
  const data = allocating(() => new Float64Array(planes.length * columns));
  const intercepts = new Float64Array(planes.length);
  for (let k = 0; k < planes.length; k++) {
    const { intercept, slope } = planes[k];
    intercepts[k] = sign * intercept;
    for (let j = 0; j < columns; j++) data[k * columns + j] = sign * slope[j];
  }
  return { softness: term.field('softness').number(), intercepts, slopes: { data, columns } };
}

function readModel(saved: SavedField, inputs: number): PackedModel {
  const concave = saved.field('shape').choice(['convex', 'concave']) === 'concave';
  const sign = concave ? -1 : 1;
  const limit = saved.optional('limit')?.number();
  const covariates = saved.optional('covariates');
  const model = {
    concave,
    floor: limit === undefined ? -Infinity : sign * limit,
    lower: saved.field('domain').field('lower').numbers(inputs),
    upper: saved.field('domain').field('upper').numbers(inputs),
    terms: saved.field('terms').list((term) => readTerm(term, inputs, sign)),
    covariates: covariates && readCovariates(covariates, inputs),
    multiplicative: saved.optional('multiplicative')?.flag(),
    kinkTolerance: saved.optional('kinkTolerance')?.number() ?? 0,
  };
  callCore('checkModel', model);
  return model;
}

function readPlaneOf(saved: SavedField | undefined, rows: number, planes: number): Int32Array {
  const planeOf = saved?.numbers(rows) ?? new Float64Array();
  if (!planeOf.every((k) => Number.isInteger(k) && k >= 0 && k < planes)) {
    saved?.refuse(`whole numbers from 0 to ${planes - 1}`);
  }
  return new Int32Array(planeOf);
}

export function readConvex(saved: SavedField): ConvexResult {
  const common = readCommon(saved);
  const model = readModel(saved, common.names.length);
  const report = readReport(saved.field('report'));
  if (!hasPlanes(model, report)) return { ...common, model, report };
  const field = saved.optional('rows')?.field('planeOf');
  const planeOf = readPlaneOf(field, common.fitted.length, model.terms[0].intercepts.length);
  return { ...common, model, report, planeOf };
}
