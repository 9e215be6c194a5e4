import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** Runs a page's `js` blocks as one module. A `console.log` promises its line in a comment. */
export function runExamples(page) {
  const blocks = readFileSync(page, 'utf8').matchAll(/```js\n(.*?)```/gs);
  const code = Array.from(blocks, ([, block]) => block).join('\n');
  const options = { input: code, encoding: 'utf8', env: { ...process.env, FORCE_COLOR: '0' } };
  return {
    printed: execFileSync(process.execPath, ['--input-type=module'], options).trim().split('\n'),
    promised: Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line),
  };
}
