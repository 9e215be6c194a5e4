// The pinned C++ toolchain, installed once into a cache outside the checkout.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { root, run } from './run.mjs';

const compilers = [
  'emscripten=4.0.9',
  'eigen=5.0.1',
  'catch2=3',
  'clang-tools=21',
  'cmake',
  'ninja',
  'ccache',
];
// Emscripten pins binaryen 117, with which optimised builds fail to link.
const optimiser = ['binaryen=121'];

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'convex-regression');

function findInstaller() {
  const installer = ['micromamba', 'mamba', 'conda'].find(
    (name) => spawnSync(name, ['--version']).status === 0,
  );
  if (installer) return installer;
  console.error('Install micromamba (https://mamba.readthedocs.io), which fetches the C++ tools.');
  process.exit(1);
}

/** A folder with these conda-forge packages, installed if need be. */
export function environment(packages) {
  const prefix = join(
    cache,
    createHash('sha256').update(packages.join()).digest('hex').slice(0, 12),
  );
  const finished = join(prefix, '.finished');
  if (!existsSync(finished)) {
    const installer = findInstaller();
    console.log(`Installing ${packages.join(' ')} into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ['--override-channels', '-c', 'conda-forge'];
    run(installer, ['create', '-y', '-q', '-p', prefix, ...channel, ...packages]);
    writeFileSync(finished, '');
  }
  return prefix;
}

/** Where one of the toolchain's programs is. */
export const toolPath = (name) => join(environment(compilers), 'bin', name);

/** Installs the toolchain if need be. Its own Node stays on the PATH of `tool`'s children only. */
export function toolchain() {
  const prefix = environment(compilers);
  const env = {
    ...process.env,
    PATH: join(prefix, 'bin') + delimiter + process.env.PATH,
    EM_BINARYEN_ROOT: environment(optimiser),
    EM_COMPILER_WRAPPER: 'ccache',
    CCACHE_DIR: join(cache, 'ccache'),
    // A miss then costs no run of the preprocessor.
    CCACHE_DEPEND: '1',
    // What ccache needs to work with precompiled headers.
    CCACHE_SLOPPINESS: 'pch_defines,time_macros,include_file_mtime,include_file_ctime',
  };
  const tool = (command, args, options) => run(command, args, { env, ...options });

  /** Configures a preset of CMakePresets.json, and returns its build folder. */
  function configure(preset) {
    const folder = join(root, 'build', preset);
    const command = ['cmake', '--preset', preset, '--log-level=WARNING'];
    command.push(`-DEigen3_DIR=${prefix}/share/eigen3/cmake`, `-DCMAKE_PREFIX_PATH=${prefix}`);
    if (preset === 'wasm') command.unshift('emcmake');
    // Each time, as a folder that exists would keep a preset's earlier settings.
    tool(command[0], command.slice(1), { stdio: ['ignore', 'ignore', 'inherit'] });
    return folder;
  }

  function build(preset, target) {
    const folder = configure(preset);
    tool('cmake', ['--build', folder, '--target', target]);
    return folder;
  }
  return { prefix, env, tool, configure, build };
}
