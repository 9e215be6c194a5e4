// Installs what is missing, and runs every check. `--quick` is for work in progress: it rebuilds
// wasm/dist, and leaves out the sanitizers, the browser, the installs and clang-tidy.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { distIsCurrent, staleMessage } from '../wasm/sources.mjs';
import { installPackages } from './packages.mjs';
import { root, run } from './run.mjs';
import { toolchain } from './toolchain.mjs';

const { quick } = parseArgs({ options: { quick: { type: 'boolean' } } }).values;

// The tests run what users get, which is the committed build. So a full run never replaces it.
if (!quick && !distIsCurrent()) {
  console.error(staleMessage);
  process.exit(1);
}
installPackages();
const { build } = toolchain();
if (quick) {
  if (!distIsCurrent()) run('node', ['wasm/build.mjs']);
} else {
  (await import('./chromium.mjs')).installChromium();
  build('wasm', 'core');
}

const flags = quick ? ['--quick'] : [];
const vitest = (project) => ['npx', 'vitest', 'run', '--project', project];
const steps = {
  'C++': ['node', 'scripts/test-cpp.mjs', ...flags],
  JavaScript: vitest('js'),
  ...(!quick && { installs: vitest('install'), browser: vitest('browser') }),
  linters: ['node', 'scripts/lint.mjs', ...flags],
};

// The test of an outside CMake project installs the library that Catch2 has just run.
const env = { ...process.env, CONVEXREG_PRESET: 'sanitized' };
const summary = Object.entries(steps).map(([name, [command, ...args]]) => {
  console.log(`\n== ${name}`);
  const start = performance.now();
  const { status } = spawnSync(command, args, { cwd: root, stdio: 'inherit', env });
  if (status !== 0) process.exitCode = 1;
  const seconds = Math.round((performance.now() - start) / 1000);
  return `${status === 0 ? 'passed' : 'FAILED'}  ${name} (${seconds} s)`;
});
console.log(`\n${summary.join('\n')}`);
