import { expect, test } from 'vitest';
import { downloaded, press, visit } from './harness.js';

test('the experiments fill in live, stop, and go on from there', async () => {
  const page = await visit('experiments');
  const done = () => page.getByRole('progressbar').evaluate((bar) => bar.value);
  const lines = page.locator('.experiment').first().locator('[aria-label=line] path');
  expect(await lines.count()).toBe(0);

  await press(page, 'Run all');
  await expect.poll(() => lines.count(), { timeout: 60_000 }).toBe(5);
  await press(page, 'Stop');
  expect(await downloaded(page, 'Download this figure')).toMatch(/^<svg.*PLSE/s);
  const stopped = await done();
  await page.waitForTimeout(600);
  expect(await done()).toBe(stopped);

  await press(page, 'Continue');
  await expect.poll(done, { timeout: 60_000 }).toBeGreaterThan(stopped);
});
