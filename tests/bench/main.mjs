// Times the package, and prints Markdown tables. docs/development.md lists the arguments.
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { installPackages } from '../../scripts/packages.mjs';
import { root } from '../../scripts/run.mjs';
import { distIsCurrent, staleMessage } from '../../wasm/sources.mjs';

function refuse(message) {
  console.error(message);
  process.exit(1);
}

if (!distIsCurrent()) refuse(staleMessage);
installPackages();
const { cases } = await import('./cases.mjs');
const { ours, peers } = await import('./hosts.mjs');
const { describe, isWrong, table, timeAgainstRows } = await import('./report.mjs');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    full: { type: 'boolean' },
    list: { type: 'boolean' },
    hosts: { type: 'string', default: 'node,chromium,native,quadprog' },
    timeout: { type: 'string' },
    svg: { type: 'string', default: join(root, 'build/time-against-n.svg') },
  },
});
const starters = { ...ours, ...peers };
const hosts = values.hosts === 'all' ? Object.keys(starters) : values.hosts.split(',');
const seconds = Number(values.timeout ?? (values.full ? 300 : 60));
const titleOf = ({ group, name, size }) => `${group}: ${name}, ${size}`;
// The filters are plain words, such as "lse, 2000 x 2".
const plain = (text) => text.replaceAll('×', 'x').replaceAll(',', '');
const results = cases
  .filter(({ slow }) => values.full || !slow)
  .filter(
    (entry) =>
      positionals.length === 0 ||
      positionals.some((words) => plain(titleOf(entry)).includes(plain(words))),
  )
  .map((entry) => ({ ...entry, found: {} }));

if (!hosts.every((host) => host in starters)) refuse(`The hosts are ${Object.keys(starters)}.`);
if (!(seconds > 0)) refuse('--timeout takes a number of seconds.');
if (results.length === 0) refuse('No case matches. --list shows them, and --full adds slow ones.');
if (values.list) {
  console.log(results.map(titleOf).join('\n'));
  process.exit();
}

const versions = [`Node ${process.versions.node}`];
for (const host of hosts) {
  const chosen = results.filter((entry) =>
    host in peers ? entry.peers?.includes(host) : (entry.hosts?.includes(host) ?? true),
  );
  if (chosen.length === 0) continue;
  const { measure, close, version } = await starters[host]();
  if (version) versions.push(`Chromium ${version}`);
  for (const { found, ...entry } of chosen) {
    try {
      found[host] = await measure(entry, seconds);
    } catch (error) {
      found[host] = { failure: error.message };
      process.exitCode = 1;
    }
    const outcome = found[host]?.failure ?? describe(found[host], host);
    if (outcome) console.error(`${host}  ${titleOf(entry)}  ${outcome}`);
  }
  await close?.();
}

console.log(`\n${cpus()[0].model}; ${versions.join('; ')}.`);
console.log('Each cell is: warm time (first call), peak memory of the process.');
console.log('For Chromium, the memory is that of the WebAssembly alone.');
for (const group of new Set(results.map(({ group }) => group))) {
  const members = results.filter((result) => result.group === group);
  console.log(`\n## ${group}\n\n${table(members, hosts)}`);
}
if (results.some(isWrong)) process.exitCode = 1;

const svg = timeAgainstRows(results);
if (svg) {
  mkdirSync(dirname(values.svg), { recursive: true });
  writeFileSync(values.svg, svg);
  console.error(`\nWrote ${values.svg}`);
}
