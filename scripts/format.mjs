// Rewrites all code in the project's style.
import { run } from './run.mjs';
import { toolchain } from './toolchain.mjs';

const listing = ['ls-files', '--cached', '--others', '--exclude-standard', '*.cpp', '*.hpp'];
const files = run('git', listing, { stdio: 'pipe', encoding: 'utf8' }).stdout.trim().split('\n');
toolchain().tool('clang-format', ['-i', ...files]);
run('npx', ['biome', 'check', '--write']);
