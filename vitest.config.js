import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Times belong in the benchmark. These limits only end a test that hangs.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    // Node loads the built package itself, as it does for users.
    server: { deps: { external: [/\/wasm\/dist\//] } },
    projects: ['js', 'browser', 'install'].map((name) => ({
      extends: true,
      test: { name, include: [`tests/${name}/**/*.test.{js,ts}`] },
    })),
  },
});
