import { random, sample, voronoiCells } from '../js/support/samples.js';

/** A case's numbers, as flat arrays. With `planes`, `x` holds the points of tangency. */
export function dataOf({ target, rows, planes, inputs, points = 1, voronoi }) {
  const { x, y } = sample(target, rows ?? planes, inputs);
  const data = new Float64Array(x.length * inputs);
  for (const [i, row] of x.entries()) data.set(row, i * inputs);
  const next = random(2);
  return {
    x: { data, columns: inputs },
    y: Float64Array.from(y),
    cells: voronoi && voronoiCells(x, voronoi),
    points: { data: new Float64Array(points * inputs).map(() => 4 * next() - 2), columns: inputs },
  };
}
