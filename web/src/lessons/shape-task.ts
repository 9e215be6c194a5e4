import { checkShape, fit, fitAdditive } from 'convex-regression';
import { surfaceOf } from '../sample/measure.js';
import { heightOf, inputsOf, type Row } from '../sample/rows.js';
import { CURVE_PLACES } from '../sample/targets.js';
import type { OnProgress } from '../work/progress.js';

/** The verdict on the rows, with a fit of the better of the two shapes and one of any shape. */
export function judgeShape({ rows }: { rows: Row[] }, onProgress: OnProgress) {
  const [x, y] = [rows.map(inputsOf), rows.map(heightOf)];
  const { verdict, scores } = checkShape(x, y, { onProgress });
  const shape = scores.concave.error < scores.convex.error ? 'concave' : 'convex';

  const free = fitAdditive(x, y).predict(CURVE_PLACES);
  return {
    verdict,
    scores,
    shaped: surfaceOf(fit(x, y, { method: 'lse', shape })),
    free: CURVE_PLACES.map((place, i) => [place, free[i]]),
  };
}
