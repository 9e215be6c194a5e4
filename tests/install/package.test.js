// The package as users get it: installed outside the checkout, and run in each kind of host.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as main from 'convex-regression';
import * as worker from 'convex-regression/worker';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listFiles, root } from '../../scripts/run.mjs';
import binary from '../../wasm/dist/binary.js';
import { launchBrowser, openPage, serve } from '../js/support/browser.js';
import { use } from './app/use.js';

const scratch = mkdtempSync(join(tmpdir(), 'convexreg-'));
// What npm and git set for our own scripts would point them back at the checkout.
const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|GIT_)/.test(name));
// npm 12 takes git URLs only when told to.
const env = { ...Object.fromEntries(inherited), npm_config_allow_git: 'all' };

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 90_000,
    });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
const bin = (name) => join(root, 'node_modules/.bin', name);

let browser;
let tarball;
let expected;
beforeAll(async () => {
  browser = await launchBrowser();
  tarball = join(
    scratch,
    run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch).trim(),
  );
  expected = await use(main, worker);
  expect(JSON.parse(expected).errors).toEqual(['aborted', 'invalid-data']);
});
afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

function gitUrl() {
  const repository = join(scratch, 'repository');
  for (const path of new Set([...listFiles(), 'wasm/dist'])) {
    cpSync(join(root, path), join(repository, path), { recursive: true });
  }
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args) => run(repository, 'git', ...settings.flatMap((s) => ['-c', s]), ...args);
  git('init');
  git('add', '.');
  git('commit', '--no-verify', '-m', 'Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

function install(app, source) {
  cpSync(join(root, 'tests/install/app'), app, { recursive: true });
  writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
  for (const name of ['import', 'inline', 'plain']) {
    const head = '<!doctype html><link rel="icon" href="data:,">';
    writeFileSync(
      join(app, `${name}.html`),
      `${head}<script type="module" src="./${name}.js"></script>`,
    );
  }
  run(app, 'npm', 'install', '--offline', '--no-audit', source);
}

async function expectPage(url) {
  const { page, errors } = await openPage(browser);
  onTestFinished(() => page.close());
  const logged = page.waitForEvent('console', (message) => message.type() === 'log');
  await page.goto(url);
  const text = await logged.then((message) => message.text(), String);
  expect(errors).toEqual([]);
  expect(text).toBe(expected);
}

async function serving(folder, options) {
  const { url, close } = await serve(folder, options);
  onTestFinished(close);
  return url;
}

async function bundle(app, name) {
  const outDir = join(app, `built-${name}`);
  const rolldownOptions = { input: join(app, `${name}.html`) };
  await build({ root: app, base: './', logLevel: 'error', build: { outDir, rolldownOptions } });
  return outDir;
}

describe.each([
  ['tarball', () => tarball],
  ['git', gitUrl],
])('installed by %s', (name, source) => {
  const app = join(scratch, name);
  beforeAll(() => install(app, source()));

  test('it holds the build and the licences, and brings nothing else', () => {
    const modules = join(app, 'node_modules');
    expect(readdirSync(modules).filter((entry) => entry[0] !== '.')).toEqual(['convex-regression']);
    const files = readdirSync(join(modules, 'convex-regression'));
    expect(files).toEqual(expect.arrayContaining(['LICENSE', 'NOTICES.md', 'wasm']));
    expect(files).not.toContain('src');
  });

  test.each(['import.js', 'require.cjs'])('Node runs %s, and then exits', (script) => {
    expect(run(app, process.execPath, script).trim()).toBe(expected);
  });

  test('a plain module script runs it, under a strict content security policy', async () => {
    const policy = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";
    await expectPage(
      `${await serving(app, { headers: { 'Content-Security-Policy': policy } })}plain.html`,
    );
  });

  test('a Vite build runs it under any path, with one copy of the WebAssembly', async () => {
    const built = await bundle(app, 'import');
    await expectPage(`${await serving(built, { base: '/some/path/' })}import.html`);
    const assets = readdirSync(join(built, 'assets'));
    const holdsWasm = (file) =>
      readFileSync(join(built, 'assets', file), 'utf8').includes(binary.slice(0, 40));
    expect(assets.filter(holdsWasm)).toHaveLength(1);
  });
});

describe('the tarball', () => {
  const app = join(scratch, 'other');
  beforeAll(() => install(app, tarball));

  test('runs from another origin', async () => {
    const host = await serving(app, { headers: { 'Access-Control-Allow-Origin': '*' } });
    await expectPage(`${await serving(app)}plain.html?host=${host}`);
  });

  test('runs on a worker that Vite inlines', async () => {
    await expectPage(`${await serving(await bundle(app, 'inline'))}inline.html`);
  });

  test("runs on Vite's development server", async () => {
    const optimizeDeps = { entries: ['import.html'] };
    const server = await createServer({
      root: app,
      logLevel: 'error',
      optimizeDeps,
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    await expectPage(`${server.resolvedUrls.local[0]}import.html`);
  });

  test('runs from node --eval, whose flags a worker cannot take', () => {
    const script = readFileSync(join(app, 'import.js'), 'utf8');
    expect(run(app, process.execPath, '--input-type=module', '--eval', script).trim()).toBe(
      expected,
    );
  });

  test('has types that a strict project accepts', () => {
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2020'];
    expect(run(app, bin('tsc'), ...flags, 'types.ts')).toBe('');
  });

  test('passes publint and attw', () => {
    expect(run(app, bin('publint'), 'run', tarball, '--strict')).toContain('All good');
    const report = run(app, bin('attw'), tarball, '--profile', 'esm-only', '--no-definitely-typed');
    expect(report).toContain('convex-regression/worker');
  });
});
