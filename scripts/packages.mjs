import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));

/** Installs the development dependencies, unless they are there in their locked versions. */
export function installPackages() {
  const { packages } = readJson('package-lock.json');
  const current = Object.keys(packages[''].devDependencies).every((name) => {
    const folder = `node_modules/${name}`;
    if (!existsSync(join(root, folder, 'package.json'))) return false;
    return readJson(`${folder}/package.json`).version === packages[folder].version;
  });
  if (current) return;
  // This follows the lock file, and leaves it as it is.
  const args = ['install', '--no-save', '--include=dev', '--no-audit', '--no-fund'];
  run('npm', args, { shell: process.platform === 'win32' });
}
