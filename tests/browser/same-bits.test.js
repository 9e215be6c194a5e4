import { fileURLToPath } from 'node:url';
import * as api from 'convex-regression';
import { expect, test } from 'vitest';
import { drawCase } from '../js/properties/cases.js';
import { launchBrowser, openPage, serve } from '../js/support/browser.js';
import { sample, times } from '../js/support/samples.js';

// Runs in both places, so it uses nothing from outside itself.
function fitAll({ fit, fitAdditive }, cases) {
  return cases.map(({ x, y, options }) => {
    const model = options ? fit(x, y, options) : fitAdditive(x, y);
    return JSON.stringify({ ...model.toJSON(), report: { ...model.report, seconds: 0 } });
  });
}

test('Node and Chromium give the same bits', async () => {
  const cases = [
    ...times(200, (seed) => drawCase(seed + 1)),
    { ...sample('full', 900, 2), options: { method: 'lse' } },
    { ...sample('half', 400, 5), options: {} },
    sample('additive', 80, 10),
  ];
  const site = await serve(fileURLToPath(new URL('../../wasm/dist', import.meta.url)));
  const browser = await launchBrowser();
  try {
    const { page } = await openPage(browser);
    await page.goto(`${site.url}index.js`);
    const inBrowser = await page.evaluateHandle(
      `import('./index.js').then((api) => (cases) => (${fitAll})(api, cases))`,
    );
    expect(await inBrowser.evaluate((run, all) => run(all), cases)).toEqual(fitAll(api, cases));
  } finally {
    await browser.close();
    await site.close();
  }
});
