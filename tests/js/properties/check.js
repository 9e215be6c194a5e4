// What every fit must satisfy.
import assert from 'node:assert/strict';
import { fit, loadModel } from 'convex-regression';
import { random, sum, times } from '../support/samples.js';
import { drawCase, inOtherUnits } from './cases.js';

function checkShapeAndBounds(model, options, slack, next) {
  const { lower, upper } = model.domain;
  const inside = () => Array.from(lower, (low, j) => low + next() * (upper[j] - low));
  const corner = () => Array.from(lower, (low, j) => (next() < 0.5 ? low : upper[j]));
  const sign = options.shape === 'concave' ? -1 : 1;
  const [low, high] = options.range ?? [-Infinity, Infinity];
  for (const [from, to] of times(8, () => [inside(), corner()])) {
    const [start, middle, end] = model.predict([
      from,
      from.map((value, j) => (value + to[j]) / 2),
      to,
    ]);
    // Points are rounded too, which shows where all rows agree to a dozen digits.
    const slopes = model.gradientAt(from);
    const steeper = model
      .gradientAt(to)
      .map((slope, j) => Math.max(Math.abs(slope), Math.abs(slopes[j])));
    const allowed = slack + 1e-15 * sum(steeper, (slope, j) => slope * Math.abs(from[j]));
    assert.ok(sign * (middle - (start + end) / 2) <= allowed, 'it bends the wrong way');
    assert.ok(
      Math.min(start, end) >= low - allowed && Math.max(start, end) <= high + allowed,
      'it leaves the range',
    );
    slopes.forEach((slope, j) => {
      const most = options.lipschitz?.[j] ?? options.lipschitz ?? Infinity;
      const direction = { increasing: 1, decreasing: -1 }[options.monotone?.[j]] ?? 0;
      assert.ok(Math.abs(slope) <= most * (1 + 1e-9), `slope ${j} is too steep`);
      assert.ok(direction * slope >= 0, `slope ${j} has the wrong sign`);
    });
  }
}

function checkUnits(model, drawn, spread) {
  const { design, y, options } = drawn;
  const other = inOtherUnits(drawn, 3.7e5, 1.3e-4);
  const converted = fit(other.x, other.y, other.options);
  const weights = options.weights ?? y.map(() => 1);
  const smallLoss = sum(weights) * (options.loss === 'quantile' ? spread : spread ** 2);
  const difference = Math.abs(converted.report.objective / other.lossUnit - model.report.objective);
  assert.ok(
    difference <= 1e-5 * (model.report.objective + 0.1 * smallLoss),
    'its objective depends on units',
  );
  // Between near ties the fit hangs on rounding, and a quantile fit need not be unique.
  if (design === 'near ties' || options.loss === 'quantile') return;
  const moved = sum(
    weights,
    (weight, i) => weight * (converted.fitted[i] / 1.3e-4 - model.fitted[i]) ** 2,
  );
  assert.ok(Math.sqrt(moved / sum(weights)) <= 1e-4 * spread, 'its values depend on units');
}

/** Throws if the fit of this seed's case fails, or breaks a promise. */
export function checkCase(seed) {
  const drawn = drawCase(seed);
  const { x, y, options } = drawn;
  const model = fit(x, y, options);
  const spread = Math.max(...y, ...model.fitted) - Math.min(...y, ...model.fitted) || 1;
  assert.ok([model.report.objective, ...model.fitted].every(Number.isFinite), 'it is not finite');
  if (['lse', 'plse', 'linear'].includes(options.method))
    assert.equal(model.report.status, 'optimal');
  checkShapeAndBounds(model, options, 1e-6 * spread, random(seed + 1));
  assert.deepEqual(model.predict(x), model.fitted, 'it predicts other than its fitted values');
  assert.deepEqual(loadModel(JSON.stringify(model)).predict(x), model.fitted, 'saving changes it');
  checkUnits(model, drawn, spread);
}

/** A line for each case from `first` on that fails. */
export function* failures(first, count) {
  for (let seed = first; seed < first + count; seed++) {
    try {
      checkCase(seed);
    } catch (error) {
      const { design, x, options } = drawCase(seed);
      const given = Object.keys(options)
        .filter((name) => options[name] !== undefined)
        .slice(2);
      const about = `${options.method}, ${x.length} × ${x[0].length}, ${design}, ${options.loss ?? 'squared'}`;
      yield `${seed} (${about}; ${given.join(' ')}): ${error.message.split(/\n|\. /)[0]}`;
    }
  }
}
