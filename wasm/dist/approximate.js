import { toMatrix } from './arrays.js';
import { allocating } from './error.js';
import { callCore } from './native.js';
import { resident } from './resident.js';
import * as is from './schema.js';
import { noRows } from './state.js';
const schema = { planes: is.count, points: toMatrix };
function weightedRows({ x, weights }) {
    if (!weights)
        return x;
    const { data, columns } = x;
    const kept = allocating(() => new Float64Array(data.length));
    let count = 0;
    for (let at = 0; at < data.length; at++) {
        if (weights[Math.floor(at / columns)] > 0)
            kept[count++] = data[at];
    }
    return { data: kept.subarray(0, count), columns };
}
export function approximate(state, options) {
    const { planes, points } = is.readOptions(options ?? {}, schema);
    if (planes === undefined)
        is.refuseOption('planes', planes, 'a count, as in { planes: 30 }');
    const { names, training } = state;
    const near = points ?? (training ? weightedRows(training) : toMatrix([], 'points'));
    const { model: found, ...approximation } = callCore('toMaxAffine', resident(state.model).slot, planes, near);
    const model = { ...found, kinkTolerance: state.model.kinkTolerance };
    const rows = training
        ? callCore('onTrainingRows', resident(model).slot, training.x, training.y)
        : noRows();
    return { model, names, training, ...rows, report: { ...state.report, approximation } };
}
