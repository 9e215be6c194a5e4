import { expect, test } from 'vitest';
import { runExamples } from '../support/manual.js';

test.each(['choosing', 'examples'])('docs/%s.md prints what its comments say', (page) => {
  const { printed, promised } = runExamples(`docs/${page}.md`);
  expect(printed).toEqual(promised);
});
