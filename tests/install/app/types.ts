import { type ConvexModel, ConvexRegressionError, fit, loadModel } from 'convex-regression';
import { createFitter, fitAsync } from 'convex-regression/worker';

const model: ConvexModel = fit([[0, 1]], Float32Array.of(1), { method: 'lse', range: [0, 1] });
export const slopes: number[][] = model.gradient({ data: new Float64Array(2), columns: 2 });
export const copy: ConvexModel = loadModel(model.toJSON());
export const later: Promise<ConvexModel> = fitAsync([0], [1], { signal: AbortSignal.abort() });
export const fitter = createFitter(() => new Worker('worker.js'));
export const isLarge = (error: unknown): boolean =>
  error instanceof ConvexRegressionError && error.code === 'too-large';

const loaded = loadModel('{}');
export const count = loaded.kind === 'convex' ? loaded.planes?.length : loaded.support.length;

// @ts-expect-error: there is no such method.
fit([0], [1], { method: 'spline' });
// @ts-expect-error: planes may be absent.
model.planes.length;
