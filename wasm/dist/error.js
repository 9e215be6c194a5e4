import { isList, isRecord } from './kinds.js';
/** Every error of the package. The message names the argument, the place, and the way out. */
export class ConvexRegressionError extends Error {
    code;
    name = 'ConvexRegressionError';
    constructor(code, message, options) {
        super(message, options);
        this.code = code;
    }
}
/** Runs code that builds large arrays or text, whose failure JavaScript reports as a RangeError. */
export function allocating(build) {
    try {
        return build();
    }
    catch (cause) {
        if (!(cause instanceof RangeError))
            throw cause;
        const message = 'There is not enough memory. Use fewer rows or inputs.';
        throw new ConvexRegressionError('out-of-memory', message, { cause });
    }
}
/** A short form of a wrong value, for a message. */
export function describe(value) {
    if (typeof value === 'string')
        return `the text ${JSON.stringify(value.slice(0, 40))}`;
    if (typeof value === 'bigint')
        return 'a BigInt';
    if (typeof value === 'function')
        return 'a function';
    if (isList(value))
        return `an array of length ${value.length}`;
    if (isRecord(value))
        return 'an object';
    if (typeof value !== 'object' || value === null)
        return String(value);
    return `an object of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}
