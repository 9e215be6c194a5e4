/** The module that Emscripten builds: the functions of wasm/bindings, by name. */
export default function createCore(): Record<string, (...args: unknown[]) => unknown>;
