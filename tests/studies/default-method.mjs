// Measures the figures of docs/auto.md: `node tests/studies/default-method.mjs accuracy|coverage`.
import { confidenceBand, fit } from 'convex-regression';
import { dot, mean, meanSquaredError, sample, sum, targets, times } from '../js/support/samples.js';

const shapes = {
  bowl: targets.full,
  'half bowl': targets.half,
  cone: (x) => 3 * Math.sqrt(dot(x, x)),
  pyramid: (x) => 4 * Math.max(...x.map(Math.abs)),
  ridge: (x) => 2 * targets.softplus(x),
  'flat disc': (x) => 4 * Math.max(0, Math.sqrt(dot(x, x)) - 1.5),
  'two bowls': ([a, b, c]) => Math.max((a - 1) ** 2 + b * b, 2 * c * c + a + 2),
  'sum of maxima': ([a, b, c, d, e]) => 2 * Math.max(a + b, -a, c) + 2 * Math.max(d - e, e, -1),
  'few of many': ([a, b, c]) => 2 * Math.max(0, a + b - c),
  'root of a sum': (x) => -2 * sum(x, (value) => Math.sqrt(value + 2.05)) ** 1.3,
  kink: ([a]) => 2 * Math.abs(a - 0.3),
};

function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}

function accuracy() {
  const methods = ['auto', 'softmax', 'amap', 'cap', 'lse'];
  const cases = [
    ['kink', 200, 1],
    ['bowl', 200, 2],
    ['flat disc', 1000, 3],
    ['two bowls', 500, 3],
    ['root of a sum', 500, 3],
    ['cone', 500, 4],
    ['sum of maxima', 1000, 5],
    ['ridge', 500, 6],
    ['few of many', 500, 12],
  ];
  printRow(['Target', 'Rows × inputs', ...methods.map((method) => `\`${method}\``)]);
  for (const [name, rows, inputs] of cases) {
    const fresh = sample(shapes[name], 2000, inputs, { seed: 999 });
    const samples = times(3, (k) => sample(shapes[name], rows, inputs, { seed: 101 + k }));
    const errorOf = (method) =>
      mean(samples, ({ x, y }) =>
        meanSquaredError(fit(x, y, { method }).predict(fresh.x), fresh.truth),
      );
    printRow([name, `${rows} × ${inputs}`, ...methods.map((one) => errorOf(one).toPrecision(2))]);
  }
}

function coverage() {
  const cases = [
    ['kink', 100, 1],
    ['half bowl', 100, 1],
    ['bowl', 150, 2],
    ['cone', 150, 2],
    ['pyramid', 150, 3],
  ];
  printRow(['Target', 'Rows × inputs', '`auto`', 'mean width', '`lse`', 'mean width']);
  for (const [name, rows, inputs] of cases) {
    const points = sample(shapes[name], 50, inputs, { seed: 999 }).x.map((point) =>
      point.map((value) => 0.8 * value),
    );
    const truth = points.map(shapes[name]);
    const figuresOf = (method) => {
      const bands = times(20, (k) => {
        const { x, y } = sample(shapes[name], rows, inputs, { seed: 201 + k });
        return confidenceBand(x, y, points, { method, replicates: 39 });
      });
      const held = mean(bands, ({ lower, upper }) =>
        mean(truth, (value, i) => Number(lower[i] <= value && value <= upper[i])),
      );
      const width = mean(bands, ({ lower, upper }) => mean(upper) - mean(lower));
      return [`${Math.round(100 * held)}%`, width.toFixed(2)];
    };
    printRow([name, `${rows} × ${inputs}`, ...figuresOf('auto'), ...figuresOf('lse')]);
  }
}

const study = { accuracy, coverage }[process.argv[2]];
if (!study) throw new Error('Name a study: accuracy or coverage.');
study();
