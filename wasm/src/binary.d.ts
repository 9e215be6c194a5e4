/** The WebAssembly, in base 64. wasm/build.mjs writes it. */
declare const binary: string;
export default binary;
