// What the benchmark times. Each case is plain data, so that every host can be sent it.
//   task       a key of tasks.mjs; the default is 'fit'
//   target     of samples.js, or a design of data.mjs; the default is 'full'
//   envelope   passes y as `between.upper`
//   voronoi    passes the Voronoi cells of this many rows as `cells`
//   planes     the model is this many tangents of ‖x‖², and not a fit
//   points     how many points the model is evaluated at
//   objective  the known optimum
//   hosts      the only ones to run it in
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
  bounded('lse', 200, 2, { objective: 142.47433312 }),
  bounded('lse', 500, 2, { objective: 397.70279757 }),
  bounded('lse', 2000, 2, { objective: 1771.0413065 }),
  bounded('lse', 10_000, 2, { slow: true }),
  bounded('lse', 2000, 4, { objective: 1191.9936736 }),
  bounded('lse', 1024, 8, { objective: 30.25289679 }),
  bounded('lse', 1536, 8, { objective: optima.full }),
  bounded('lse', 1536, 8, { target: 'half', objective: optima.half }),
  bounded('lse', 10_000, 8, { objective: 2375.701097, slow: true }),
  bounded('lse', 300, 1),
  bounded('lse', 1_000_000, 1),
  plse(1536, 8, 134, { objective: 1678.02326702 }),
  plse(10_000, 2, 22, { objective: 13853.30089975 }),
  plse(100_000, 2, 47, { objective: 105015.545583 }),
  plse(10_000, 8, 465, { objective: 11072.282346, slow: true }),
  bounded('linear', 200, 2),
  bounded('linear', 100_000, 8),
];

const variant = (options, rows, inputs, rest) =>
  bounded('lse', rows, inputs, { name: `lse, ${Object.values(options)[0]}`, options, ...rest });

const variants = [
  ...['agcp', 'greedy'].flatMap((cuts) => [
    variant({ cuts }, 200, 2, { objective: exact[0].objective }),
    ...Object.entries(optima).map(([target, objective]) =>
      variant({ cuts }, 1536, 8, { target, objective, slow: true }),
    ),
  ]),
  ...['quantile', 'expectile'].map((loss) =>
    fitting('lse', 500, 3, { name: `lse, ${loss} 0.9`, options: { loss, level: 0.9 } }),
  ),
  fitting('lse', 500, 3, { name: 'lse, ridge', options: { ridge: 0.01 } }),
  fitting('lse', 200, 2, { name: 'lse, tuned lipschitz', options: { lipschitz: 'auto' } }),
];

const onDesign = (target, method, rows, inputs, { name, ...options } = {}, rest = {}) =>
  fitting(method, rows, inputs, {
    name: [method, target !== 'full' && target, name].filter(Boolean).join(', '),
    target,
    options,
    ...rest,
  });
const inNode = { slow: true, hosts: ['node'] };
const rising = { monotone: 'increasing' };
const quantile = (level) => ({ name: `quantile ${level}`, loss: 'quantile', level });
const ridge = (size) => ({ name: 'ridge', ridge: size });

const untidy = [
  ...['flat', 'skewed', 'clustered'].flatMap((design) =>
    [2, 3].flatMap((inputs) =>
      [{}, quantile(0.95), ridge(0.01)].map((options) =>
        onDesign(design, 'lse', 1000, inputs, { ...rising, ...options }, options.name && inNode),
      ),
    ),
  ),
  ...[{}, ridge(1e-3)].flatMap((options) => [
    onDesign('noisy', 'lse', 3000, 4, options, options.name && inNode),
    onDesign('noisy', 'lse', 10_000, 10, options, inNode),
  ]),
  ...[30_000, 100_000].map((rows) => onDesign('noisy', 'lse', rows, 10, {}, inNode)),
  onDesign('full', 'lse', 100_000, 1, quantile(0.99)),
  onDesign('full', 'linear', 100_000, 8, quantile(0.5)),
];

const frontier = {
  name: 'log, homogeneous, covariate',
  loss: 'log',
  homogeneous: true,
  covariates: [3],
  ...rising,
};
const constraints = [
  ...[
    [200, 2],
    [2000, 4],
    [100_000, 1],
  ].flatMap(([rows, inputs]) => [
    onDesign('full', 'lse', rows, inputs),
    onDesign('full', 'lse', rows, inputs, {
      name: 'through',
      through: { x: [times(inputs, () => 0)], y: [-8] },
    }),
    onDesign('full', 'lse', rows, inputs, { name: 'between' }, { envelope: true }),
    onDesign('full', 'lse', rows, inputs, { name: 'slopes', slopes: [-8 / inputs, 12 / inputs] }),
    onDesign('full', 'lse', rows, inputs + 1, { name: 'covariate', covariates: [inputs] }),
  ]),
  ...[200, 2000].flatMap((rows) =>
    [{}, { name: 'homogeneous', homogeneous: true }, { name: 'log', loss: 'log' }].map((options) =>
      onDesign('firms', 'lse', rows, 4, { ...rising, ...options }),
    ),
  ),
  ...[89, 2000].map((rows) => onDesign('firms', 'lse', rows, 4, frontier)),
  ...[89, 2000].map((rows) => onDesign('firms', 'auto', rows, 4, frontier)),
  onDesign('skewed', 'lspa', 10_000, 4, { name: 'monotone', planes: 10, ...rising }),
];

const local = [
  fitting('auto', 200, 2),
  fitting('auto', 1536, 8),
  fitting('auto', 100_000, 8, { slow: true }),
  fitting('auto', 200, 150),
  onDesign('skewed', 'auto', 200, 2),
  onDesign('skewed', 'auto', 10_000, 3),
  ...['softmax', 'lspa', 'cap', 'amap'].flatMap((method) => [
    fitting(method, 200, 2),
    fitting(method, 1536, 8),
    fitting(method, 100_000, 8, { slow: true }),
  ]),
];

const path = { sparsity: times(30, (k) => 3 * 0.9 ** k), smoothness: 0.002, refit: false };
const additive = [
  {
    name: 'one fit',
    rows: 150,
    inputs: 60,
    options: { sparsity: 0.4, smoothness: 0.002 },
  },
  { name: 'default', rows: 200, inputs: 200 },
  ...[200, 10_000].map((rows) => ({
    name: 'a shape per input',
    rows,
    inputs: 4,
    options: { shape: ['any', 'convex', 'linear', 'convex'] },
  })),
  { name: '30-step path', rows: 1000, inputs: 1000, options: path },
  { name: 'default', rows: 1000, inputs: 5000, slow: true },
  { name: 'predict', task: 'predictAdditive', rows: 200, inputs: 10, points: 100_000 },
].map((entry) => ({ task: 'fitAdditive', target: 'additive', ...entry }));

const around = [
  fitting('plse', 200, 2, { task: 'crossValidate' }),
  fitting('plse', 1536, 8, { task: 'crossValidate' }),
  fitting('auto', 200, 2, { task: 'confidenceBand', points: 100 }),
  fitting('auto', 1536, 8, { task: 'confidenceBand', points: 100, slow: true }),
  ...['predictionBand', 'checkShape'].flatMap((task) => [
    fitting('auto', 200, 2, { task, points: task === 'predictionBand' ? 100 : undefined }),
    fitting('auto', 1536, 8, {
      task,
      points: task === 'predictionBand' ? 100 : undefined,
      slow: true,
    }),
  ]),
  ...['fitRows', 'fitTable'].map((task) => fitting('linear', 100_000, 3, { task })),
  fitting('linear', 200, 2, { task: 'fitAsync' }),
  fitting('linear', 100_000, 8, { task: 'fitAsync' }),
].map((entry) => ({ ...entry, name: `${entry.task}, ${entry.name}` }));

const small = { planes: 100, inputs: 2 };
const large = { planes: 1536, inputs: 8 };
const soft = { rows: 200, inputs: 2, options: { method: 'auto' } };
const model = [
  { task: 'at', ...small },
  { task: 'at', ...large },
  { task: 'at', ...soft },
  { task: 'gradientAt', ...small },
  { task: 'predict', ...small, points: 1000 },
  { task: 'predict', ...large, points: 1_000_000 },
  { task: 'predict', ...soft, points: 100_000 },
  { task: 'gradient', ...small, points: 1000 },
  { task: 'gradient', ...large, points: 100_000 },
  { task: 'gradient', ...soft, points: 100_000 },
  ...[small, large, soft].map((size) => ({
    task: 'toMaxAffine',
    name: 'toMaxAffine, 50',
    ...size,
  })),
  ...['optimum', 'curve'].flatMap((task) =>
    [small, large, soft].map((size) => ({ task, ...size })),
  ),
  ...[200, 100_000].map((rows) => ({
    task: 'efficiency',
    target: 'skewed',
    rows,
    inputs: 1,
    options: { method: 'lse', loss: 'log' },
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
  ...['flat', 'skewed', 'clustered'].map((target) =>
    versus('lse', 300, 3, ['clarabel'], { name: `lse, ${target}`, target, slow: true }),
  ),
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

const groups = {
  exact,
  variants,
  untidy,
  constraints,
  local,
  additive,
  around,
  model,
  peers,
  scaling,
};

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
