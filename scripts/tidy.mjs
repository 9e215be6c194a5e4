// Runs clang-tidy. It spends most of a source's time on Eigen, so it reads many sources as one.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batchesOf } from './batches.mjs';
import { capture, inParallel, listFiles, root } from './run.mjs';
import { environment, toolchain } from './toolchain.mjs';

// Newer than Emscripten's clang. It is the first to skip system headers, which is most of Eigen.
const version = 22;
const batchSize = 40;
/** Files of different programs are never read together. */
const programs = [
  'src/',
  'cmake/',
  'tests/cpp/',
  'tests/bench/',
  'tests/install/',
  'wasm/bindings/',
  '',
];

const read = (file) => readFileSync(join(root, file), 'utf8');
/** Sources are copied, as some checks pass over what is included. */
const textOf = (file) => (file.endsWith('.hpp') ? `#include "${join(root, file)}"\n` : read(file));

function compilerFlags() {
  const { prefix, tool, configure } = toolchain();
  const common = ['-std=c++20', '-Isrc', `-isystem${prefix}/include/eigen3`];
  // This makes Emscripten unpack its headers.
  configure('wasm');
  const target = tool('em++', ['--cflags', '-fwasm-exceptions'], {
    stdio: 'pipe',
    encoding: 'utf8',
  });
  return {
    native: [...common, '-Itests/cpp', `-isystem${prefix}/include`, `--gcc-toolchain=${prefix}`],
    wasm: [...target.stdout.trim().split(' '), ...common, '-Iwasm/bindings'],
  };
}

export async function tidy(files) {
  const linter = environment([`clang-tools=${version}`, `clang-${version}`]);
  const flags = compilerFlags();
  const folder = join(root, 'build/tidy');
  mkdirSync(folder, { recursive: true });

  /** A batch that fails is halved, so that only a file on its own is ever at fault. */
  async function isClean(batch) {
    const [first] = batch;
    const joined = join(folder, `${first.replaceAll('/', '-')}.cpp`);
    writeFileSync(joined, batch.map(textOf).join(''));
    const { passed, output } = await capture(join(linter, 'bin/clang-tidy'), [
      '--quiet',
      `--extra-arg=-resource-dir=${linter}/lib/clang/${version}`,
      batch.length === 1 && first.endsWith('.cpp') ? first : joined,
      '--',
      ...(first.startsWith('wasm/') ? flags.wasm : flags.native),
    ]);
    if (passed) return true;
    if (batch.length === 1) {
      console.log(output);
      return false;
    }
    const half = batch.length >> 1;
    return [await isClean(batch.slice(0, half)), await isClean(batch.slice(half))].every(Boolean);
  }

  const headers = listFiles('*.hpp').map(read);
  const programOf = (file) => programs.find((start) => file.startsWith(start));
  const batches = programs.flatMap((program) => {
    const own = files.filter((file) => programOf(file) === program);
    return batchesOf(new Map(own.map((file) => [file, textOf(file)])), headers, batchSize);
  });
  let clean = true;
  await inParallel(batches, async (batch) => {
    if (!(await isClean(batch))) clean = false;
  });
  return clean;
}
