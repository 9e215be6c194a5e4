// What the benchmark times. Each case is plain data, so that every host can be sent it.
//   task       a key of tasks.mjs; the default is 'fit'
//   target     of samples.js; the default is 'full'
//   voronoi    passes the Voronoi cells of this many rows as `cells`
//   planes     the model is this many tangents of ‖x‖², and not a fit
//   points     how many points the model is evaluated at
//   objective  the known optimum
//   goal       seconds, for a warm call in Node; goalMegabytes likewise
//   slow       left out without --full
import { paperBounds, times } from '../js/support/samples.js';

const fitting = (method, rows, inputs, { options, ...rest } = {}) => ({
  name: method,
  rows,
  inputs,
  options: { method, ...options },
  ...rest,
});

/** Under the slope bound, range and domain of the paper's experiments. */
const bounded = (method, rows, inputs, { options, ...rest } = {}) =>
  fitting(method, rows, inputs, { options: { ...paperBounds(inputs), ...options }, ...rest });

const plse = (rows, inputs, voronoi, rest) =>
  bounded('plse', rows, inputs, { name: `plse, ${voronoi} cells`, voronoi, ...rest });

const optima = { full: 74.39121313, half: 270.38148525 };

const exact = [
  bounded('lse', 200, 2, { objective: 142.47433312, goal: 0.0135 }),
  bounded('lse', 500, 2, { objective: 397.70279757, goal: 0.05 }),
  bounded('lse', 2000, 2, { objective: 1771.0413065, goal: 1.5 }),
  bounded('lse', 10_000, 2, { goal: 60, slow: true }),
  bounded('lse', 2000, 4, { objective: 1191.9936736, goal: 0.5 }),
  bounded('lse', 1024, 8, { objective: 30.25289679, goal: 0.099 }),
  bounded('lse', 1536, 8, { objective: optima.full, goal: 0.08 }),
  bounded('lse', 1536, 8, { target: 'half', objective: optima.half, goal: 0.17 }),
  bounded('lse', 10_000, 8, { objective: 2375.701097, goal: 8, goalMegabytes: 300, slow: true }),
  bounded('lse', 300, 1),
  bounded('lse', 1_000_000, 1, { goal: 1 }),
  plse(1536, 8, 134, { objective: 1678.02326702, goal: 0.1 }),
  plse(10_000, 2, 22, { objective: 13853.30089975, goal: 0.0105 }),
  plse(100_000, 2, 47, { objective: 105015.545583, goal: 0.08 }),
  plse(10_000, 8, 465, { objective: 11072.282346, goal: 4, slow: true }),
  bounded('linear', 200, 2),
  bounded('linear', 100_000, 8),
];

const variant = (options, rows, inputs, rest) =>
  bounded('lse', rows, inputs, { name: `lse, ${Object.values(options)[0]}`, options, ...rest });

const variants = [
  ...['agcp', 'greedy'].flatMap((cuts) => [
    variant({ cuts }, 200, 2, { objective: exact[0].objective }),
    ...Object.entries(optima).map(([target, objective]) =>
      variant({ cuts }, 1536, 8, { target, objective, goal: 15, slow: true }),
    ),
  ]),
  ...[
    ['quantile', 3],
    ['expectile', undefined],
  ].map(([loss, goal]) =>
    fitting('lse', 500, 3, { name: `lse, ${loss} 0.9`, options: { loss, level: 0.9 }, goal }),
  ),
  fitting('lse', 500, 3, { name: 'lse, ridge', options: { ridge: 0.01 } }),
  fitting('lse', 200, 2, { name: 'lse, tuned lipschitz', options: { lipschitz: 'auto' } }),
];

const local = [
  fitting('auto', 200, 2, { goal: 0.1 }),
  fitting('auto', 1536, 8, { goal: 2 }),
  fitting('auto', 100_000, 8, { goal: 60, slow: true }),
  ...['softmax', 'lspa', 'cap', 'amap'].flatMap((method) => [
    fitting(method, 200, 2),
    fitting(method, 1536, 8, { goal: { cap: 0.04, amap: 0.1 }[method] }),
    fitting(method, 100_000, 8, { goal: { cap: 10 }[method], slow: true }),
  ]),
];

const path = { sparsity: times(30, (k) => 3 * 0.9 ** k), smoothness: 0.002, refit: false };
const additive = [
  {
    name: 'one fit',
    rows: 150,
    inputs: 60,
    options: { sparsity: 0.4, smoothness: 0.002 },
    goal: 0.03,
  },
  { name: 'default', rows: 200, inputs: 200, goal: 1 },
  { name: '30-step path', rows: 1000, inputs: 1000, options: path, goal: 3 },
  { name: 'default', rows: 1000, inputs: 5000, goalMegabytes: 1000, slow: true },
  { name: 'predict', task: 'predictAdditive', rows: 200, inputs: 10, points: 100_000 },
].map((entry) => ({ task: 'fitAdditive', target: 'additive', ...entry }));

const around = [
  fitting('plse', 200, 2, { task: 'crossValidate' }),
  fitting('plse', 1536, 8, { task: 'crossValidate' }),
  fitting('auto', 200, 2, { task: 'confidenceBand', points: 100 }),
  fitting('auto', 1536, 8, { task: 'confidenceBand', points: 100, slow: true }),
  fitting('linear', 200, 2, { task: 'fitAsync' }),
  fitting('linear', 100_000, 8, { task: 'fitAsync' }),
].map((entry) => ({ ...entry, name: `${entry.task}, ${entry.name}` }));

const small = { planes: 100, inputs: 2 };
const large = { planes: 1536, inputs: 8 };
const soft = { rows: 200, inputs: 2, options: { method: 'auto' } };
const model = [
  { task: 'at', ...small, goal: 3e-6 },
  { task: 'at', ...large },
  { task: 'at', ...soft },
  { task: 'gradientAt', ...small },
  { task: 'predict', ...small, points: 1000 },
  { task: 'predict', ...large, points: 1_000_000, goal: 1.5 },
  { task: 'predict', ...soft, points: 100_000 },
  { task: 'gradient', ...small, points: 1000 },
  { task: 'gradient', ...large, points: 100_000 },
  { task: 'gradient', ...soft, points: 100_000 },
  ...[small, large, soft].map((size) => ({
    task: 'toMaxAffine',
    name: 'toMaxAffine, 50',
    ...size,
  })),
  ...['save', 'loadModel', 'toString'].flatMap((task) =>
    [small, large].map((size) => ({ task, ...size })),
  ),
  ...['javascript', 'python', 'lp', 'spreadsheet'].flatMap((format) =>
    (format === 'spreadsheet' ? [small] : [small, large]).map((size) => ({
      task: 'export',
      name: `export, ${format}`,
      format,
      ...size,
    })),
  ),
].map((entry) => ({ name: entry.task, ...entry }));

/** The full programs, with a slope bound alone. */
const versus = (method, rows, inputs, peers, rest) =>
  fitting(method, rows, inputs, { options: { lipschitz: 16 / inputs }, peers, ...rest });

const peers = [
  ...[25, 50].map((rows) => versus('lse', rows, 2, ['quadprog', 'clarabel'])),
  versus('lse', 100, 2, ['quadprog', 'clarabel'], { slow: true }),
  versus('lse', 200, 2, ['clarabel']),
  versus('lse', 500, 2, ['clarabel'], { slow: true }),
  versus('lse', 512, 8, ['clarabel'], { slow: true }),
  versus('plse', 1536, 8, ['clarabel'], { name: 'plse, 134 cells', voronoi: 134, slow: true }),
  versus('plse', 10_000, 2, ['clarabel'], { name: 'plse, 22 cells', voronoi: 22 }),
];

/** For the plot. Sizes past `quick` are slow. */
const curve = (make, method, inputs, quick, most) =>
  [30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000]
    .filter((rows) => rows <= most)
    .map((rows) => make(method, rows, inputs, { slow: rows > quick, hosts: ['node'] }));

const scaling = [
  ...curve(bounded, 'lse', 1, 100_000, 100_000),
  ...curve(bounded, 'lse', 2, 1000, 10_000),
  ...curve(bounded, 'lse', 8, 3000, 10_000),
  ...curve(bounded, 'plse', 2, 100_000, 100_000),
  ...curve(fitting, 'auto', 8, 3000, 100_000),
  ...curve(fitting, 'cap', 8, 10_000, 100_000),
];

const count = (number) => number.toLocaleString('en');

function sizeOf({ rows, inputs, planes, points, task, options }) {
  const fitted = `${count(rows ?? 0)} × ${count(inputs)}`;
  const onModel = model.some((entry) => entry.task === task);
  const subject = planes
    ? `${count(planes)} planes, d = ${inputs}`
    : onModel
      ? `${options.method} of ${fitted}`
      : fitted;
  return points ? `${subject}, ${count(points)} points` : subject;
}

const groups = { exact, variants, local, additive, around, model, peers, scaling };

export const cases = Object.entries(groups).flatMap(([group, entries]) =>
  entries.map((entry) => ({
    group,
    task: 'fit',
    target: 'full',
    ...entry,
    name: entry.target === 'half' ? `${entry.name}, half` : entry.name,
    size: sizeOf(entry),
  })),
);
