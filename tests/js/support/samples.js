// Seeded data and assertions for all the JavaScript tests and the benchmark.
import { ConvexRegressionError } from 'convex-regression';

/** A stream of numbers, uniform on (0, 1): a Weyl sequence through an integer mixer. */
export function random(seed) {
  let state = Math.imul(seed, 0x85ebca6b);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = state;
    bits ^= bits >>> 16;
    bits = Math.imul(bits, 0x21f0aaad);
    bits ^= bits >>> 15;
    bits = Math.imul(bits, 0x735a2d97);
    bits ^= bits >>> 15;
    return ((bits >>> 0) + 0.5) / 0x1_0000_0000;
  };
}

/** A standard normal number from a uniform stream, by Box–Muller. */
export function normal(next) {
  const radius = Math.sqrt(-2 * Math.log(next()));
  return radius * Math.cos(2 * Math.PI * next());
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function sum(values, term = (value) => value) {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += term(values[i], i);
  return total;
}

export const mean = (values, term) => sum(values, term) / values.length;
export const dot = (a, b) => sum(a, (value, i) => value * b[i]);
export const meanSquaredError = (a, b) => mean(a, (value, i) => (value - b[i]) ** 2);

/** Functions on [−2, 2]^d. `full` and `half` are those of Balázs, György and Szepesvári. */
export const targets = {
  full: (point) => 4 * mean(point, (value) => value ** 2) - 8,
  half: (point) => 4 * mean(point, (value) => Math.max(0, value) ** 2) - 8,
  norm: (point) => Math.sqrt(dot(point, point)),
  softplus: (point) => Math.log1p(Math.exp(sum(point))),
  /** Not convex, and additive in its first four inputs. */
  additive: ([a, b, c, d]) => b * b + c + Math.exp(-d) - 2 * Math.sin(2 * a),
};

/** Rows uniform on [−2, 2]^inputs, the values of a target (a name or a function), and noisy ones. */
export function sample(target, rows, inputs, { seed = 1, noise = 1 } = {}) {
  const next = random(seed);
  const valueAt = targets[target] ?? target;
  const drawn = { x: [], y: [], truth: [] };
  for (let i = 0; i < rows; i++) {
    const point = times(inputs, () => 4 * next() - 2);
    const value = valueAt(point);
    drawn.x.push(point);
    drawn.truth.push(value);
    drawn.y.push(value + noise * normal(next));
  }
  return drawn;
}

/** The slope bound, range and domain that `full` and `half` keep. */
export function paperBounds(inputs) {
  const domain = { lower: times(inputs, () => -2), upper: times(inputs, () => 2) };
  return { lipschitz: 16 / inputs, range: [-8, 8], domain };
}

/** Labels for `cells`: the Voronoi cells of the first `count` rows. */
export function voronoiCells(x, count) {
  return x.map((point) => {
    let nearest = 0;
    let least = Infinity;
    for (let k = 0; k < count; k++) {
      const distance = sum(point, (value, j) => (value - x[k][j]) ** 2);
      if (distance < least) [nearest, least] = [k, distance];
    }
    return nearest;
  });
}

// The benchmark loads this file in a browser, which has no node:assert.
function ok(holds, message) {
  if (!holds) throw new Error(message);
}

/** Numbers, or arrays of any depth, agree within an absolute tolerance. */
export function expectClose(actual, expected, tolerance = 1e-9, place = 'value') {
  if (typeof expected === 'number') {
    const close = actual === expected || Math.abs(actual - expected) <= tolerance;
    ok(close, `${place} is ${actual}, not within ${tolerance} of ${expected}`);
    return;
  }
  ok(actual.length === expected.length, `${place} has length ${actual.length}`);
  for (let i = 0; i < expected.length; i++) {
    expectClose(actual[i], expected[i], tolerance, `${place}[${i}]`);
  }
}

/** `call` throws a ConvexRegressionError with this code, whose message matches `words`. */
export function expectRefusal(call, code, words = /./) {
  try {
    call();
  } catch (error) {
    if (!(error instanceof ConvexRegressionError)) throw error;
    ok(error.code === code, `The code is ${error.code}: ${error.message}`);
    ok(words.test(error.message), `"${error.message}" does not match ${words}`);
    return error;
  }
  ok(false, `Expected a refusal with the code ${code}`);
}

/** The model is convex (or concave) along chords between successive points. */
export function expectShape(model, points, shape = 'convex', tolerance = 1e-9) {
  const sign = shape === 'convex' ? 1 : -1;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const middle = from.map((value, j) => (value + to[j]) / 2);
    const excess = sign * (model.at(middle) - (model.at(from) + model.at(to)) / 2);
    ok(excess <= tolerance, `Not ${shape} between [${from}] and [${to}], by ${excess}`);
  }
}
