import { checkSize, toNumbers } from './arrays.js';
import { allocating } from './error.js';
import { isList } from './kinds.js';
import * as is from './schema.js';
export const methods = ['auto', 'lse', 'plse', 'cap', 'amap', 'lspa', 'softmax', 'linear'];
function readLabels(labels, name) {
    checkSize(labels.length, name);
    const numberOf = new Map();
    const numbered = new Int32Array(labels.length);
    for (let i = 0; i < labels.length; i++) {
        const label = labels[i];
        if (!numberOf.has(label)) {
            if (typeof label !== 'string' && !Number.isFinite(label)) {
                is.refuseOption(`${name}[${i}]`, label, 'a finite number or a string');
            }
            numberOf.set(label, numberOf.size);
        }
        numbered[i] = numberOf.get(label);
    }
    return numbered;
}
export const fitSchema = {
    method: is.text,
    shape: is.text,
    monotone: (value, name) => (isList(value) ? is.texts : is.text)(value, name),
    lipschitz: (value, name) => {
        if (isList(value))
            return is.numbers(value, name);
        if (value === 'auto' || typeof value === 'number')
            return value;
        return is.refuseOption(name, value, "a number, one number per input, or 'auto'");
    },
    range: (value, name) => isList(value) && value.length === 2
        ? is.numbers(value, name)
        : is.refuseOption(name, value, '[low, high]'),
    domain: (value, name) => {
        const ends = { lower: is.numbers, upper: is.numbers };
        const domain = is.readOptions(value, ends, `${name}.`);
        if (domain.lower && domain.upper)
            return domain;
        return is.refuseOption(name, value, 'both lower and upper');
    },
    weights: (value, name) => toNumbers(value, name),
    loss: is.text,
    level: is.number,
    ridge: is.number,
    cells: (value, name) => isList(value) ? allocating(() => readLabels(value, name)) : is.count(value, name),
    planes: is.count,
    restarts: is.count,
    names: is.texts,
    cuts: is.text,
    seed: is.integer,
    tolerance: is.number,
    timeLimit: is.number,
    onProgress: is.callback,
    trace: is.boolean,
};
