// Builds and runs the Catch2 tests. `--quick` leaves out the sanitizers; the rest goes to Catch2.
import { join } from 'node:path';
import { toolchain } from './toolchain.mjs';

const { build, tool } = toolchain();
const args = process.argv.slice(2);
const folder = build(args.includes('--quick') ? 'quick' : 'sanitized', 'convexreg_tests');
tool(
  join(folder, 'tests/cpp/convexreg_tests'),
  args.filter((arg) => arg !== '--quick'),
);
