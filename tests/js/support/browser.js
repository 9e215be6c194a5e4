import { chromium } from 'playwright-core';
import { preview } from 'vite';
import { findChromium } from '../../../scripts/chromium.mjs';

/** A headless Chrome or Chromium that makes no requests of its own. Close it when done. */
export function launchBrowser({ args = [], ...options } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Install Chrome or Chromium, or set CHROME_PATH.');
  // Playwright's own flags turn off background networking, updates and sync.
  return chromium.launch({ executablePath, args: ['--disable-quic', ...args], ...options });
}

/** A page in a context of its own, and the list that collects its errors and console errors. */
export async function openPage(browser, options) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  return { page, errors };
}

/** Serves a folder's files unchanged, under `base`, on a free loopback port. */
export async function serve(folder, { base = '/', headers } = {}) {
  const server = await preview({
    configFile: false,
    root: folder,
    base,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}
