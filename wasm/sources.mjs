// What wasm/dist is built from. It is committed, so a hash of these tells when it is out of date.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/run.mjs';

export const sources = [
  'src',
  'wasm/bindings',
  'wasm/src',
  'wasm/CMakeLists.txt',
  'wasm/build.mjs',
  'wasm/tsconfig.json',
  'CMakeLists.txt',
  'scripts/toolchain.mjs',
];

export const hashFile = join(root, 'wasm/dist/sources.sha256');

function filesAt(checkout, path) {
  if (!statSync(join(checkout, path)).isDirectory()) return [path];
  return readdirSync(join(checkout, path))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => filesAt(checkout, `${path}/${name}`));
}

export function sourceHash(checkout = root) {
  const hash = createHash('sha256');
  for (const file of sources.flatMap((path) => filesAt(checkout, path))) {
    hash
      .update(`${file}\0`)
      .update(readFileSync(join(checkout, file)))
      .update('\0');
  }
  return hash.digest('hex');
}

export function distIsCurrent() {
  return existsSync(hashFile) && readFileSync(hashFile, 'utf8').trim() === sourceHash();
}
