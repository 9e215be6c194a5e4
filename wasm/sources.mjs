// wasm/dist is committed. It holds a hash of itself and its sources, which tells when it is stale.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/run.mjs';

export const hashed = [
  'src',
  'wasm/bindings',
  'wasm/src',
  'wasm/dist',
  'wasm/CMakeLists.txt',
  'wasm/exact_only.cpp',
  'wasm/build.mjs',
  'wasm/bundle.mjs',
  'wasm/tsconfig.json',
  'CMakeLists.txt',
  'CMakePresets.json',
  'cmake/precompiled.hpp',
  'scripts/toolchain.mjs',
];
const hashFile = 'wasm/dist/sources.sha256';

export const staleMessage =
  'wasm/dist was not built from these sources. Run `npm run build:wasm`, and commit it.';

function filesAt(checkout, path) {
  if (!statSync(join(checkout, path)).isDirectory()) return path === hashFile ? [] : [path];
  return readdirSync(join(checkout, path))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => filesAt(checkout, `${path}/${name}`));
}

function hashOf(checkout) {
  const hash = createHash('sha256');
  for (const file of hashed.flatMap((path) => filesAt(checkout, path))) {
    hash.update(`${file}\0${readFileSync(join(checkout, file), 'utf8')}\0`);
  }
  return `${hash.digest('hex')}\n`;
}

export function markDistCurrent() {
  writeFileSync(join(root, hashFile), hashOf(root));
}

export function distIsCurrent(checkout = root) {
  const path = join(checkout, hashFile);
  return existsSync(path) && readFileSync(path, 'utf8') === hashOf(checkout);
}
