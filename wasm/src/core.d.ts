/** The functions of wasm/bindings, by name. */
export type Core = Record<string, (...args: unknown[]) => unknown>;

/** Emscripten's glue. It returns a working core if `instantiateWasm` answers at once. */
export default function createCore(hooks: {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): void;
}): Core;
