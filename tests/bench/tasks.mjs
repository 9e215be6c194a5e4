// Runs one case through the package, in Node or in a browser.
import { confidenceBand, crossValidate, fit, fitAdditive, loadModel } from 'convex-regression';
import { fitAsync } from 'convex-regression/worker';
import { saved } from '../js/support/models.js';
import { dot, times } from '../js/support/samples.js';
import { dataOf } from './data.mjs';
import { timeCalls } from './timing.mjs';

function modelOf({ x, y, options, planes, inputs }) {
  if (!planes) return fit(x, y, options);
  const tangents = times(planes, (k) => {
    const at = Array.from(x.data.subarray(k * inputs, (k + 1) * inputs));
    return { intercept: -dot(at, at), slope: at.map((value) => 2 * value) };
  });
  return loadModel(saved([{ softness: 0, planes: tangents }]));
}

const onModel = (use) => (given) => use.bind(undefined, modelOf(given), given);

/** Each prepares a case, and returns the call to time. */
const tasks = {
  fit:
    ({ x, y, options }) =>
    () =>
      fit(x, y, options),
  fitAsync:
    ({ x, y, options }) =>
    () =>
      fitAsync(x, y, options),
  fitAdditive:
    ({ x, y, options }) =>
    () =>
      fitAdditive(x, y, options),
  crossValidate:
    ({ x, y, options }) =>
    () =>
      crossValidate(x, y, [options]),
  confidenceBand:
    ({ x, y, points, options }) =>
    () =>
      confidenceBand(x, y, points, options),
  at: onModel((model, { points }) => model.at(points.data)),
  gradientAt: onModel((model, { points }) => model.gradientAt(points.data)),
  predict: onModel((model, { points }) => model.predict(points)),
  gradient: onModel((model, { points }) => model.gradient(points)),
  toMaxAffine: onModel((model) => model.toMaxAffine({ planes: 50 })),
  export: onModel((model, { format }) => model.export(format)),
  save: onModel((model) => JSON.stringify(model)),
  toString: onModel((model) => model.toString()),
  loadModel: (given) => loadModel.bind(undefined, JSON.stringify(modelOf(given))),
  predictAdditive({ x, y, points }) {
    const model = fitAdditive(x, y);
    return () => model.predict(points);
  },
};

export async function measure(entry) {
  const { cells, ...data } = dataOf(entry);
  const options = cells ? { ...entry.options, cells } : entry.options;
  const call = tasks[entry.task]({ ...entry, ...data, options });
  // These are too quick for the clock.
  const batch = ['at', 'gradientAt', 'toString'].includes(entry.task) ? 5000 : 1;
  const { result, first, warm } = await timeCalls(call, batch);
  return {
    first,
    warm,
    objective: entry.task.startsWith('fit') ? result.report.objective : undefined,
  };
}
