var _a;
// What every saved model shares. docs/model-format.md describes the format.
import { allocating, ConvexRegressionError, describe } from './error.js';
import { isRecord } from './kinds.js';
export const header = { format: 'convex-regression', version: 1 };
/** A deep copy of plain data, as `JSON.stringify` will keep it. */
export function toSaved(data) {
    const keep = (_, value) => value === Infinity || value === -Infinity ? String(value) : value;
    return JSON.parse(allocating(() => JSON.stringify(data, keep)));
}
/** A part of a saved model, read by type. A wrong one throws an error that names its place. */
export class Saved {
    value;
    path;
    constructor(value, path = '') {
        this.value = value;
        this.path = path;
    }
    refuse(expected) {
        const place = this.path ? `The model's ${this.path}` : 'The model';
        const found = this.value === undefined ? 'missing' : describe(this.value);
        const advice = 'Load what JSON.stringify(model) wrote, unchanged.';
        const message = `${place} is ${found}, but must be ${expected}. ${advice}`;
        throw new ConvexRegressionError('invalid-model', message);
    }
    field(name) {
        if (!isRecord(this.value))
            this.refuse('an object');
        return new _a(this.value[name], this.path ? `${this.path}.${name}` : name);
    }
    optional(name) {
        const field = this.field(name);
        return field.value === undefined ? undefined : field;
    }
    number() {
        const { value } = this;
        if (value === 'Infinity' || value === '-Infinity')
            return Number(value);
        return typeof value === 'number' && !Number.isNaN(value) ? value : this.refuse('a number');
    }
    text() {
        return typeof this.value === 'string' ? this.value : this.refuse('text');
    }
    choice(choices) {
        if (choices.includes(this.value))
            return this.value;
        return this.refuse(choices.map((choice) => JSON.stringify(choice)).join(' or '));
    }
    list(read, length) {
        return Array.from(this.#array(length), (_, i) => read(this.#item(i)));
    }
    numbers(length) {
        const values = this.#array(length);
        const numbers = allocating(() => new Float64Array(values.length));
        for (let i = 0; i < numbers.length; i++) {
            const value = values[i];
            numbers[i] = Number.isFinite(value) ? value : this.#item(i).number();
        }
        return numbers;
    }
    #array(length) {
        const { value } = this;
        if (Array.isArray(value) && (length === undefined || value.length === length))
            return value;
        return this.refuse(length === undefined ? 'an array' : `an array of length ${length}`);
    }
    #item(i) {
        return new _a(this.value[i], `${this.path}[${i}]`);
    }
}
_a = Saved;
