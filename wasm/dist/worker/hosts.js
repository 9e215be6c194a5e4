/** Undefined in a browser. An import would make bundlers look for the module. */
export const threads = globalThis.process?.getBuiltinModule?.('node:worker_threads');
