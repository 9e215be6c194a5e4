// Finds a Chrome or Chromium for the browser tests and the benchmark.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const commands = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const applications = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
];

/** The browser that CHROME_PATH names, else the system's, else Playwright's, else undefined. */
export function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const candidates = [...onPath, ...applications, chromium.executablePath()];
  return process.env.CHROME_PATH || candidates.find((path) => existsSync(path));
}
