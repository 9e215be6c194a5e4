import { expect, test } from 'vitest';
import { runExamples } from './support/manual.js';

test.each(['README.md', 'docs/additive.md', 'docs/choosing.md', 'docs/examples.md'])(
  'the examples of %s print what their comments say',
  (page) => {
    const { printed, promised } = runExamples(page);
    expect(promised.length).toBeGreaterThan(0);
    expect(printed).toEqual(promised);
  },
);
