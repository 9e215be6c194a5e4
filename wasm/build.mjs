// Compiles the C++ to WebAssembly and the TypeScript around it, into wasm/dist.
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../scripts/run.mjs';
import { toolchain } from '../scripts/toolchain.mjs';

const dist = join(root, 'wasm/dist');
const built = toolchain().build('wasm', 'core');
rmSync(dist, { recursive: true, force: true });
run('npx', ['tsc', '--project', 'wasm']);
copyFileSync(join(built, 'wasm/core.js'), join(dist, 'core.js'));
