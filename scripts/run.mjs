import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's root, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (result.error) throw result.error;
  if (result.status !== 0) process.exit(result.status ?? 1);
  return result;
}

/** Runs a program in the background, and gives whether it passed and what it printed. */
export function capture(command, args, options = {}) {
  return new Promise((resolve) => {
    const settings = { cwd: root, maxBuffer: Infinity, ...options };
    execFile(command, args, settings, (error, stdout, stderr) => {
      resolve({ passed: !error, output: stdout + stderr || (error?.message ?? '') });
    });
  });
}

/** Calls `work` on each item, as many at once as there are cores. */
export async function inParallel(items, work) {
  const waiting = items.values();
  const drain = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, drain));
}

/** The checkout's files that git does not ignore, committed or not. */
export function listFiles(...patterns) {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...patterns];
  const { stdout } = run('git', listing, {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  return stdout.split('\0').filter((file) => file && existsSync(join(root, file)));
}
