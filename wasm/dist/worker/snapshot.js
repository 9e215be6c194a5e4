// Copies of a call's arguments that can be posted. A job may wait, and its caller goes on.
import { checkSize, toMatrix, toNumbers } from '../arrays.js';
import { allocating } from '../error.js';
import { isList, isRecord } from '../kinds.js';
import { refuseOption } from '../schema.js';
export function copyNumbers(values, name) {
    const numbers = toNumbers(values, name);
    return numbers === values ? allocating(() => numbers.slice()) : numbers;
}
export function copyPoints(points, name) {
    const { data, columns } = toMatrix(points, name);
    return { data: copyNumbers(data, name), columns };
}
/** No option nests deeper than candidates[0].domain.lower[0]. */
const deepest = 4;
/** Unlike structuredClone, this reads through the proxies of UI frameworks, and names faults. */
export function copyOptions(value, name, depth = 0) {
    if (Object(value) !== value && typeof value !== 'symbol')
        return value;
    if (depth < deepest && isList(value)) {
        checkSize(value.length, name);
        if (!Array.isArray(value))
            return allocating(() => value.slice());
        return Array.from(value, (item, i) => typeof item === 'number' ? item : copyOptions(item, `${name}[${i}]`, depth + 1));
    }
    if (depth >= deepest || !isRecord(value))
        refuseOption(name, value, 'plain data');
    const entries = [];
    for (const key in value) {
        entries.push([key, copyOptions(value[key], name ? `${name}.${key}` : key, depth + 1)]);
    }
    return Object.fromEntries(entries);
}
