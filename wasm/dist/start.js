// Compiles the WebAssembly on import. A worker is sent the result, and skips this.
import binary from './binary.js';
import { decompress } from './fzstd.js';
import { startCore } from './native.js';
const text = atob(binary);
const bytes = new Uint8Array(text.length);
for (let i = 0; i < bytes.length; i++)
    bytes[i] = text.charCodeAt(i);
export const code = new WebAssembly.Module(decompress(bytes));
startCore(code);
