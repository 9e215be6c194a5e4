// Builds and runs the Catch2 tests. `--quick` leaves out the sanitizers; the rest goes to Catch2.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { capture, inParallel } from './run.mjs';
import { toolchain } from './toolchain.mjs';

const { build, env, tool } = toolchain();
const args = process.argv.slice(2);
const folder = build(args.includes('--quick') ? 'quick' : 'sanitized', 'convexreg_tests');
const program = join(folder, 'tests/cpp/convexreg_tests');
const forCatch = args.filter((arg) => arg !== '--quick');

if (forCatch.length > 0) {
  tool(program, forCatch);
} else {
  // Every shard must shuffle alike. More shards than cores even out the slow tests.
  const count = Math.min(3 * availableParallelism(), 16);
  const shared = ['--order', 'rand', '--rng-seed', '1', '--shard-count', `${count}`];
  await inParallel([...Array(count).keys()], async (shard) => {
    const { passed, output } = await capture(program, [...shared, '--shard-index', `${shard}`], {
      env,
    });
    console.log(passed ? output.trim().split('\n').at(-1) : output);
    if (!passed) process.exitCode = 1;
  });
}
