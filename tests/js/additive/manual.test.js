import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test("the manual's example prints what its comments say", () => {
  const [, code] = readFileSync('docs/additive.md', 'utf8').match(/```js\n(.*?)```/s);
  const promised = Array.from(code.matchAll(/console\.log.*\/\/ (.*)/g), ([, line]) => line);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const options = { input: code, encoding: 'utf8', env };
  const printed = execFileSync(process.execPath, ['--input-type=module'], options);
  expect(printed.trim().split('\n')).toEqual(promised);
});
