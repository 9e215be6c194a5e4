import { fit } from 'convex-regression';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sample, times, voronoiCells } from '../support/samples.js';
import { fullObjective } from './full-program.js';

const sometimes = (...values) => fc.constantFrom(undefined, ...values);
const exactly = (count, item) => fc.array(item, { minLength: count, maxLength: count });

const problems = fc
  .tuple(fc.integer({ min: 3, max: 9 }), fc.integer({ min: 1, max: 3 }))
  .chain(([rows, inputs]) =>
    fc.record({
      data: fc
        .tuple(fc.constantFrom('full', 'half', 'norm'), fc.nat())
        .map(([target, seed]) => sample(target, rows, inputs, { seed, noise: 2 })),
      cellCount: fc.integer({ min: 1, max: 3 }),
      level: fc.constantFrom(0.1, 0.5, 0.75),
      options: fc.record({
        shape: sometimes('concave'),
        monotone: fc.oneof(
          sometimes('increasing'),
          exactly(inputs, fc.constantFrom('none', 'increasing', 'decreasing')),
        ),
        lipschitz: fc.oneof(sometimes(0.5, 4), exactly(inputs, fc.constantFrom(1, 3, Infinity))),
        range: sometimes([-5, 2], [-3, Infinity], [-Infinity, -1]),
        domain: fc.constant({ lower: times(inputs, () => -2), upper: times(inputs, () => 3) }),
        weights: exactly(rows, fc.constantFrom(1, 0.2, 5)),
        loss: sometimes('expectile', 'quantile'),
        ridge: sometimes(0.01, 1),
      }),
    }),
  );

test.each([
  ['lse', 'weighted'],
  ['lse', 'agcp'],
  ['plse', 'weighted'],
  ['plse', 'greedy'],
  ['linear', undefined],
])('%s by %s cuts has the objective of the full program', (method, cuts) => {
  fc.assert(
    fc.property(problems, ({ data: { x, y }, cellCount, level, options }) => {
      const cellOf = {
        lse: x.map((_, i) => i),
        plse: voronoiCells(x, cellCount),
        linear: x.map(() => 0),
      }[method];
      const all = { ...options, level: options.loss && level };
      const { report } = fit(x, y, {
        ...all,
        method,
        cuts,
        cells: method === 'plse' ? cellOf : undefined,
      });
      const expected = fullObjective(x, y, Array.from(cellOf), all);
      expect(report.status).toBe('optimal');
      expect(Math.abs(report.objective - expected)).toBeLessThan(1e-5 * (1 + expected));
      expect(report.lowerBound).toBeLessThanOrEqual(report.objective);
    }),
    { seed: 1, numRuns: 60, endOnFailure: true },
  );
});
