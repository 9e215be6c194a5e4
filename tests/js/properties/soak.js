// The property test at length: node tests/js/properties/soak.js [first seed] [count]
import { failures } from './check.js';

const [first = 1, count = 100_000] = process.argv.slice(2).map(Number);
let failed = 0;
for (const failure of failures(first, count)) {
  console.log(failure);
  failed++;
}
console.log(`${count - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
