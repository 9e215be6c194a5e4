// The LSE as one dense quadratic program, with a value and a slope per row, for npm's quadprog.
import { solveQP } from 'quadprog';
import { sum, times } from '../js/support/samples.js';
import { dataOf } from './data.mjs';
import { timeCalls } from './timing.mjs';

/** quadprog needs a positive definite Hessian. */
const slopeRidge = 1e-10;

const fromOne = (values) => [undefined, ...values];

function solve({ data, columns }, y, lipschitz) {
  const rows = y.length;
  const size = rows * (columns + 1);
  const slopeAt = (i, j) => rows + i * columns + j;
  // Each is a list of [variable, coefficient] and the least value of their sum.
  const constraints = [];
  for (let i = 0; i < rows; i++) {
    for (let k = 0; k < rows; k++) {
      const rise = times(columns, (j) => [
        slopeAt(i, j),
        data[i * columns + j] - data[k * columns + j],
      ]);
      if (k !== i) constraints.push([[[k, 1], [i, -1], ...rise], 0]);
    }
    for (let j = 0; j < columns; j++) {
      for (const sign of [1, -1]) constraints.push([[[slopeAt(i, j), sign]], -lipschitz]);
    }
  }
  const normals = times(size, () => new Array(constraints.length + 1).fill(0));
  for (const [c, [terms]] of constraints.entries()) {
    for (const [variable, coefficient] of terms) normals[variable][c + 1] = coefficient;
  }
  const curvature = (a) => (a < rows ? 1 : slopeRidge);
  const { solution, message } = solveQP(
    fromOne(times(size, (a) => fromOne(times(size, (b) => (a === b ? curvature(a) : 0))))),
    fromOne(times(size, (a) => y[a] ?? 0)),
    fromOne(normals),
    fromOne(constraints.map(([, least]) => least)),
  );
  if (message) throw new Error(message);
  return sum(y, (value, i) => (value - solution[i + 1]) ** 2);
}

export async function measure(entry) {
  const { x, y } = dataOf(entry);
  const { result, first, warm } = await timeCalls(() => solve(x, y, entry.options.lipschitz));
  return { first, warm, objective: result };
}
