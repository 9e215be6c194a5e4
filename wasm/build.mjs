// Compiles the C++ to WebAssembly and the TypeScript around it, into wasm/dist.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages } from '../scripts/packages.mjs';
import { root, run } from '../scripts/run.mjs';
import { toolchain } from '../scripts/toolchain.mjs';
import { markDistCurrent } from './sources.mjs';

const dist = join(root, 'wasm/dist');
installPackages();
const built = join(toolchain().build('wasm', 'core'), 'wasm');
rmSync(dist, { recursive: true, force: true });
run('npx', ['tsc', '--project', 'wasm']);

// Emscripten's own factory would be asynchronous. The binary is a module of its own, so that a
// bundled worker, which is sent the compiled code, does not hold a second copy.
const glue = readFileSync(join(built, 'core.js'), 'utf8');
const binary = readFileSync(join(built, 'core.wasm'), 'base64');
writeFileSync(
  join(dist, 'core.js'),
  `export default function createCore(Module) {\n${glue}\nreturn Module;\n}\n`,
);
writeFileSync(join(dist, 'binary.js'), `export default '${binary}';\n`);
markDistCurrent();
