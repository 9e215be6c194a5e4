// wasm/build.mjs copies this library in, so that the package has no dependencies.
export { decompress } from 'fzstd';
