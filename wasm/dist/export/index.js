import { allocating } from '../error.js';
import { unpackPlanes } from '../planes.js';
import * as is from '../schema.js';
import { signOf } from '../state.js';
import { toJavaScript, toPython } from './code.js';
import { toLp } from './lp.js';
import { toSpreadsheet } from './spreadsheet.js';
const writers = {
    javascript: toJavaScript,
    python: toPython,
    spreadsheet: toSpreadsheet,
    lp: toLp,
};
function toFormula({ model, names, planeOf }) {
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
export function exportModel(state, format, options = {}) {
    if (typeof format !== 'string' || !Object.hasOwn(writers, format)) {
        is.refuseOption('format', format, `one of '${Object.keys(writers).join("', '")}'`);
    }
    const { cells } = is.readOptions(options, { cells: is.texts });
    if (cells && format !== 'spreadsheet') {
        is.refuseOption('cells', cells, "it only with the format 'spreadsheet'");
    }
    return allocating(() => writers[format](toFormula(state), cells));
}
