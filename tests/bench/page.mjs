// Times the built page in headless Chromium: its first fit, and redraws while a point is dragged.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { median, quantile, sum } from 'd3-array';
import { buildSite, dotsOf, settled } from '../browser/page/site.js';
import { launchBrowser } from '../js/support/browser.js';

const VISITS = 7;
const MOVES = 120;
const viewport = { width: 1366, height: 768 };

/** Runs in the page: notes when each new fit is in the document, with its layout done. */
function watchFits() {
  window.fits = [];
  addEventListener('pointermove', () => (window.moved = performance.now()), { capture: true });
  new MutationObserver(() => {
    if (!document.querySelector('.figure[aria-busy=false] :is(g.fit, .regions) path')) return;
    document.body.getBoundingClientRect();
    window.fits.push(performance.now() - (window.moved ?? 0));
  }).observe(document, { subtree: true, attributeFilter: ['aria-busy'] });
}

async function firstFit(browser, site) {
  const times = [];
  const files = new Set(['index.html']);
  for (let visit = 0; visit < VISITS; visit++) {
    const page = await browser.newPage({ viewport });
    page.on('request', (request) => files.add(request.url().replace(site.url, '') || 'index.html'));
    await page.addInitScript(watchFits);
    await page.goto(site.url);
    await page.waitForFunction(() => window.fits.length > 0);
    times.push(await page.evaluate(() => window.fits[0]));
    await page.close();
  }
  const bytes = sum(files, (file) => gzipSync(readFileSync(join(site.folder, file))).length);
  console.log(
    `First fit, with an empty cache: ${median(times).toFixed(0)} ms, from ${(bytes / 1000).toFixed(0)} KB gzipped`,
  );
}

async function drag(browser, site, { name, query, script }) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(watchFits);
  if (script) await page.addInitScript(script);
  await page.goto(`${site.url}#/playground?${query}&v=1`);
  await settled(page);
  const [{ x, y }] = await dotsOf(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.evaluate(() => window.fits.splice(0));
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(x + 40 * Math.sin(move / 5), y + 40 * (Math.cos(move / 5) - 1));
    await settled(page);
  }
  const times = await page.evaluate(() => window.fits);
  console.log(
    `${name}: median ${median(times).toFixed(1)} ms, 90% within ${quantile(times, 0.9).toFixed(1)} ms`,
  );
  await page.close();
}

const site = await buildSite();
const browser = await launchBrowser();
try {
  await firstFit(browser, site);
  console.log('From a move of the pointer to the new exact fit, laid out for the next frame:');
  for (const setting of [
    { name: '300 points, one input', query: 'n=300' },
    // Without a graphics card, drawing the surface takes the cores that the fit needs.
    {
      name: '200 points, two inputs, map alone',
      query: 'inputs=2&n=200',
      script: 'HTMLCanvasElement.prototype.getContext = () => null',
    },
    { name: '200 points, two inputs, with the surface', query: 'inputs=2&n=200' },
  ]) {
    await drag(browser, site, setting);
  }
} finally {
  await browser.close();
  await site.close();
}
