import * as Plot from '@observablehq/plot';
import { extent } from 'd3-array';
import { Chart, COLOURS } from '../ui/chart.js';
import type { Data } from './plan.js';
import type { Band, ModelView } from './tasks.js';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });
const plain = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 6 });

/** Short enough for the margin, and without a comma in a year. */
function tickFormat(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e15)) return value.toExponential(1);
  return (size >= 1e4 ? compact : plain).format(value + 0).replace('-', '−');
}

const axes = (x: string, y: string, domain?: number[]): Plot.PlotOptions => ({
  marginLeft: 50,
  marginBottom: 44,
  marginTop: 26,
  marginRight: 18,
  x: {
    label: x,
    labelAnchor: 'center',
    labelOffset: 38,
    labelArrow: 'none',
    tickFormat,
    tickSpacing: 90,
    inset: 5,
  },
  y: { label: y, labelArrow: 'none', tickFormat, tickSpacing: 45, grid: true, inset: 5, domain },
});

const cloud = (dots: number[][]) =>
  Plot.dot(dots, {
    fill: COLOURS.grey,
    r: dots.length > 400 ? 1.7 : 2.6,
    fillOpacity: dots.length > 400 ? 0.45 : 0.65,
  });

interface Props {
  view: ModelView;
  output: string;
  data?: Data;
  band?: Band;
}

function LevelChart({ view: { grid, domain, names, shown }, output, data }: Props) {
  const [[x1, y1], [x2, y2]] = [domain.lower, domain.upper];
  if (!grid || x1 === x2 || y1 === y2) return null;
  const side = Math.sqrt(grid.length);
  const dots = data ? shown.map((i) => [data.x.data[2 * i], data.x.data[2 * i + 1]]) : [];
  const [low, high] = (extent(grid) as number[]).map((v) => tickFormat(Number(v.toPrecision(3))));
  const options = (): Plot.PlotOptions => ({
    ...axes(names[0], names[1]),
    color: { scheme: 'viridis' },
    marks: [
      Plot.contour(grid, {
        width: side,
        height: side,
        x1,
        y1,
        x2,
        y2,
        fill: Plot.identity,
        stroke: 'white',
        strokeOpacity: 0.4,
        thresholds: 14,
      }),
      Plot.dot(dots, { r: 2, fill: 'white', stroke: 'black', strokeWidth: 0.5 }),
      Plot.text([`${output}: ${low} (dark) to ${high} (light)`], {
        frameAnchor: 'top-right',
        dy: -22,
      }),
    ],
  });
  return (
    <Chart class="whole" description={`Fitted ${output} over both inputs`} options={options} />
  );
}

export function FitCharts(props: Props) {
  const { view, output, band } = props;
  // One scale for all the slices, so that their steepness compares.
  const domain = extent([
    ...view.slices.flatMap(({ heights, dots }) => [...heights, ...dots.map(([, y]) => y)]),
    ...(band?.ends.flatMap(({ lower, upper }) => [...lower, ...upper]) ?? []),
  ]) as number[];
  return (
    <>
      <LevelChart {...props} />
      <div class="charts">
        {view.slices.map(({ input, xs, heights, dots }, k) => (
          <Chart
            key={input}
            class={view.slices.length === 1 ? 'whole' : ''}
            description={`Fitted ${output} against ${view.names[input]}`}
            options={() => ({
              ...axes(view.names[input], output, domain),
              marks: [
                cloud(dots),
                band &&
                  Plot.areaY(xs, {
                    x: xs,
                    y1: band.ends[k].lower,
                    y2: band.ends[k].upper,
                    fill: COLOURS.blue,
                    fillOpacity: 0.28,
                  }),
                Plot.line(xs, { x: xs, y: heights, stroke: COLOURS.blue, strokeWidth: 2.4 }),
              ],
            })}
          />
        ))}
      </div>
    </>
  );
}

export function ResidualCharts({
  view: { fitted, shown },
  output,
  data: { y },
}: Props & { data: Data }) {
  const ends = extent(shown.flatMap((i) => [y[i], fitted[i]])) as number[];
  const guide = { stroke: COLOURS.blue, strokeWidth: 1.5 };
  return (
    <div class="charts">
      <Chart
        description="Fitted against observed values"
        options={() => ({
          ...axes(`observed ${output}`, 'fitted'),
          marks: [
            cloud(shown.map((i) => [y[i], fitted[i]])),
            Plot.line(
              ends.map((v) => [v, v]),
              guide,
            ),
          ],
        })}
      />
      <Chart
        description="Residuals against fitted values"
        options={() => ({
          ...axes(`fitted ${output}`, 'residual'),
          marks: [cloud(shown.map((i) => [fitted[i], y[i] - fitted[i]])), Plot.ruleY([0], guide)],
        })}
      />
    </div>
  );
}
