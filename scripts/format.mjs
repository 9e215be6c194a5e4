// Rewrites all code in the project's style.
import { installPackages } from './packages.mjs';
import { listFiles, run } from './run.mjs';
import { toolchain } from './toolchain.mjs';

installPackages();
toolchain().tool('clang-format', ['-i', ...listFiles('*.cpp', '*.hpp')]);
run('npx', ['biome', 'check', '--write']);
