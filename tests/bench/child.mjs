// Measures one case in a process of its own, so that the first call is a first, and memory its own.
import { readFileSync } from 'node:fs';

/** On Linux, maxRSS starts at the size of the parent process. */
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\s*(\d+)/)[1]);
}

const [module, entry] = process.argv.slice(2);
const { measure } = await import(module);
const found = await measure(JSON.parse(entry));
console.log(JSON.stringify({ ...found, megabytes: peakKilobytes() / 1024 }));
