// Measures the figures of docs/auto.md:
// `node tests/studies/default-method.mjs uniform|realistic|tables|coverage`.
import { readFileSync } from 'node:fs';
import { confidenceBand, crossValidate, fit } from 'convex-regression';
import { designs, drawDesign, freshRows, relativeError } from '../js/support/realistic.js';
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

const code = (method) => `\`${method}\``;
const percent = (share) => `${Math.round(100 * share)}%`;
const twoDigits = (value) => Number(value.toPrecision(2));

function uniform() {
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
  printRow(['Target', 'Rows × inputs', ...methods.map(code)]);
  for (const [name, rows, inputs] of cases) {
    const fresh = sample(shapes[name], 2000, inputs, { seed: 999 });
    const samples = times(3, (k) => sample(shapes[name], rows, inputs, { seed: 101 + k }));
    const errorOf = (method) =>
      mean(samples, ({ x, y }) =>
        meanSquaredError(fit(x, y, { method }).predict(fresh.x), fresh.truth),
      );
    printRow([name, `${rows} × ${inputs}`, ...methods.map((one) => twoDigits(errorOf(one)))]);
  }
}

function realistic() {
  const methods = ['auto', 'amap', 'cap', 'lse', 'linear'];
  printRow(['Design', 'Rows × inputs', ...methods.map(code)]);
  for (const [name, design] of Object.entries(designs)) {
    const fresh = freshRows(design, 2000);
    const samples = times(5, (k) => drawDesign(design, 101 + k));
    const errorOf = (method) => {
      // The partitioning methods take no limit on their slopes.
      const { shape, monotone } = design.options ?? {};
      const options = { method, shape, monotone: method.endsWith('ap') ? undefined : monotone };
      const logs = samples.map(({ x, y }) => Math.log(relativeError(fit(x, y, options), fresh)));
      return twoDigits(Math.exp(mean(logs)));
    };
    printRow([name, `${design.rows} × ${fresh.x[0].length}`, ...methods.map(errorOf)]);
  }
}

/** The complete rows of a table in the vega-datasets package, none of whose numbers are quoted. */
function readTable(file, columns) {
  const url = new URL(`../../node_modules/vega-datasets/data/${file}`, import.meta.url);
  const text = readFileSync(url, 'utf8');
  const fromCsv = () => {
    const [header, ...lines] = text.replace(/".*?"/g, '').trim().split('\n');
    const names = header.trim().split(',');
    return lines.map((line) =>
      Object.fromEntries(line.split(',').map((cell, j) => [names[j], cell])),
    );
  };
  const rows = (file.endsWith('.json') ? JSON.parse(text) : fromCsv())
    .map((row) => columns.map((name) => Number.parseFloat(row[name])))
    .filter((row) => row.every(Number.isFinite));
  return { x: rows.map((row) => row.slice(1)), y: rows.map((row) => row[0]) };
}

function tables() {
  const methods = ['linear', 'auto', 'amap', 'cap'];
  const cases = [
    ['gapminder-health-income.csv', 'concave', 'health', 'income'],
    ['cars.json', 'convex', 'Miles_per_Gallon', 'Horsepower', 'Weight_in_lbs', 'Year'],
    ['cars.json', 'convex', 'Acceleration', 'Horsepower', 'Weight_in_lbs'],
    ['penguins.json', 'convex', 'Body Mass (g)', 'Flipper Length (mm)', 'Beak Length (mm)'],
    ['seattle-weather.csv', 'convex', 'temp_max', 'temp_min', 'precipitation', 'wind'],
    ['movies.json', 'convex', 'Worldwide Gross', 'Production Budget', 'IMDB Votes'],
    ['movies.json', 'concave', 'US DVD Sales', 'US Gross', 'Production Budget'],
  ];
  printRow(['Table', 'Output', 'Rows × inputs', ...methods.slice(1).map(code)]);
  for (const [file, shape, ...columns] of cases) {
    const { x, y } = readTable(file, columns);
    const candidates = methods.map((method) => ({ method, shape }));
    const [plane, ...others] = crossValidate(x, y, candidates);
    const ratios = others.map(({ error }) => (error / plane.error).toFixed(2));
    printRow([file, columns[0], `${y.length} × ${x[0].length}`, ...ratios]);
  }
}

function coverage() {
  const even = (name, rows, inputs) => ({
    rows,
    draw: (next) => times(inputs, () => 4 * next() - 2),
    truth: shapes[name],
    spread: () => 1,
  });
  const cases = {
    ...designs,
    kink: even('kink', 100, 1),
    cone: even('cone', 150, 2),
    pyramid: even('pyramid', 150, 3),
  };
  printRow(['Design', 'All', 'Lowest fifth', 'Highest fifth', 'Width']);
  for (const [name, design] of Object.entries(cases)) {
    const { x: points, truth, spreads } = freshRows(design, 100);
    const bands = times(100, (k) => {
      const { x, y } = drawDesign(design, 201 + k);
      return confidenceBand(x, y, points, { ...design.options, replicates: 39 });
    });
    const ranked = times(100, (i) => i).sort((a, b) => truth[a] - truth[b]);
    const held = (rows) =>
      mean(bands, ({ lower, upper }) =>
        mean(rows, (i) => Number(lower[i] <= truth[i] && truth[i] <= upper[i])),
      );
    const width = mean(bands, ({ lower, upper }) =>
      mean(spreads, (spread, i) => (upper[i] - lower[i]) / spread),
    );
    const shares = [ranked, ranked.slice(0, 20), ranked.slice(80)].map(held).map(percent);
    printRow([name, ...shares, width.toFixed(2)]);
  }
}

const studies = { uniform, realistic, tables, coverage };
const study = studies[process.argv[2]];
if (!study) throw new Error(`Name a study: ${Object.keys(studies).join(', ')}.`);
study();
