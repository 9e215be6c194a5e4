import createCore, {} from './core.js';
import { ConvexRegressionError } from './error.js';
let code;
let core;
let generation = 0;
function instantiate() {
    let failure;
    const created = createCore({
        instantiateWasm(imports, receive) {
            // The glue would turn this into a rejection that nothing awaits.
            try {
                receive(new WebAssembly.Instance(code, imports));
            }
            catch (error) {
                failure = error;
            }
        },
    });
    if (failure)
        throw failure;
    return created;
}
export function startCore(compiled) {
    code = compiled;
    core = instantiate();
}
/** Changes whenever the module is replaced, and with it all that was kept in its memory. */
export const coreGeneration = () => generation;
/** A new instance follows on the next call. It has a sound stack, and gives the memory back. */
function discardCore() {
    core = undefined;
    generation++;
}
function crash(cause) {
    if (cause instanceof RangeError) {
        const message = `There is not enough memory (${cause.message}). Use fewer rows or inputs.`;
        return new ConvexRegressionError('out-of-memory', message, { cause });
    }
    const message = `The WebAssembly stopped (${cause}). Try another method, and report this fault.`;
    return new ConvexRegressionError('solver-failed', message, { cause });
}
/** Calls a function of wasm/bindings, and turns its failure into an error. */
export function callCore(name, ...args) {
    let result;
    try {
        core ??= instantiate();
        result = core[name](...args);
    }
    catch (cause) {
        discardCore();
        throw crash(cause);
    }
    const failure = result?.failure;
    if (!failure)
        return result;
    if (failure.code === 'out-of-memory')
        discardCore();
    throw new ConvexRegressionError(failure.code, failure.message);
}
