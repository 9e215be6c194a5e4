/** The WebAssembly, compressed by Zstandard, in base 64. wasm/build.mjs writes it. */
declare const binary: string;
export default binary;
