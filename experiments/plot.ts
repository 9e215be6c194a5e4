import * as Plot from '@observablehq/plot';
import { bisectLeft, bisectRight, extent, range } from 'd3-array';
import type { Panel } from './figures.js';
import type { Results } from './jobs.js';
import { type Point, summarise } from './summary.js';

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const okabeIto = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#888888', '#e69f00'];
const symbols = ['circle', 'square', 'triangle', 'diamond', 'cross', 'star'] as const;

const measureLabels: Record<Panel['measure'], string> = {
  error: 'mean squared error',
  seconds: 'seconds',
  constraints: 'constraints in the last round',
};

export interface PlotStyle {
  width?: number;
  height?: number;
  /** Six CSS colours. */
  palette?: readonly string[];
}

const margins = { marginLeft: 64, marginRight: 16, marginBottom: 42 };
const lineHeight = 18;
const compact = { notation: 'compact', maximumSignificantDigits: 1 } as const;

/** Drawn as marks, since Plot's own legend is HTML and would be lost from an SVG file. */
function legend({ curves }: Panel, width: number): { marks: Plot.Markish[]; lines: number } {
  let line = 0;
  let dx = 0;
  const entries = curves.map(({ label }) => {
    const room = 28 + 6.8 * label.length;
    if (dx > 0 && dx + room > width - margins.marginLeft) [line, dx] = [line + 1, 0];
    dx += room;
    return { label, line, dx: dx - room + 4 };
  });
  const marks = entries.flatMap((entry) => {
    const place = { frameAnchor: 'top-left', dy: (entry.line - line - 1) * lineHeight } as const;
    const key = { fill: Plot.identity, symbol: Plot.identity, r: 4 };
    return [
      Plot.dot([entry.label], { ...place, ...key, dx: entry.dx }),
      Plot.text([entry.label], { ...place, dx: entry.dx + 10, lineAnchor: 'middle' }),
    ];
  });
  return { marks, lines: line + 1 };
}

/** Round numbers that span the values: 1, 2, 5, 10, …, or over a wide span only powers of ten. */
function roundTicks(values: number[]): number[] {
  const [low = 0.1, high = 10] = extent(values);
  const powers = range(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)) + 1);
  const steps = high > 300 * low ? [1] : [1, 2, 5];
  const ticks = powers.flatMap((power) => steps.map((step) => Number(`${step}e${power}`)));
  return ticks.slice(Math.max(0, bisectRight(ticks, low) - 1), bisectLeft(ticks, high) + 1);
}

/** A bar that would reach 0 has no end on a logarithmic axis. */
const barBottom = ({ mean, deviation }: Point): number => Math.max(mean - deviation, mean / 4);
const barTop = ({ mean, deviation }: Point): number => mean + deviation;

function guideMarks({ guide }: Panel, places: number[]): Plot.Markish[] {
  if (!guide) return [];
  const line = places.map((x) => [x, guide.at(x)]);
  return [
    Plot.line(line, { strokeDasharray: '4 4', strokeWidth: 1 }),
    Plot.text(line.slice(-1), { text: () => guide.label, textAnchor: 'end', dx: -24 }),
  ];
}

/** Options for `Plot.plot`: means with bars of one standard deviation, on logarithmic axes. */
export function plotOptions(
  panel: Panel,
  results: Results,
  { width = 480, height = 360, palette = okabeIto }: PlotStyle = {},
): Plot.PlotOptions {
  const points = summarise(panel, results).filter(({ mean }) => mean > 0);
  const all = panel.curves.flatMap((curve) => curve.points.map(({ x }) => x));
  const places = [...new Set(all)].sort((a, b) => a - b);
  const guided = places.flatMap((x) => panel.guide?.at(x) ?? []);
  const heights = roundTicks([...points.map(barBottom), ...points.map(barTop), ...guided]);
  const domain = panel.curves.map(({ label }) => label);
  const { marks, lines } = legend(panel, width);
  const marginTop = (lines + 1) * lineHeight + 16;
  const position = { x: 'x', y: 'mean' };
  return {
    width,
    height,
    ...margins,
    marginTop,
    ariaLabel: `${measureLabels[panel.measure]} against ${panel.xLabel}: ${panel.title}`,
    style: { fontSize: '12px' },
    x: {
      type: 'log',
      domain: [places[0] / 1.1, places[places.length - 1] * 1.1],
      label: panel.xLabel,
      labelAnchor: 'center',
      labelArrow: 'none',
      // Sample sizes are their own best ticks, as far as they are powers of two apart.
      ticks: places.every(Number.isInteger)
        ? places.filter((x) => Number.isInteger(Math.log2(x / places[0])))
        : roundTicks(places),
      tickFormat: String,
    },
    y: {
      type: 'log',
      domain: [heights[0], heights[heights.length - 1]],
      grid: true,
      ticks: heights,
      tickFormat: (value: number) => value.toLocaleString('en', compact),
      label: measureLabels[panel.measure],
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    color: { domain, range: panel.curves.map(({ colour }) => palette[colour]) },
    symbol: { domain, range: panel.curves.map(({ colour }) => symbols[colour]) },
    marks: [
      Plot.text([panel.title], { frameAnchor: 'top-left', dy: 4 - marginTop, fontWeight: 600 }),
      ...marks,
      ...guideMarks(panel, places),
      Plot.ruleX(points, { x: 'x', y1: barBottom, y2: barTop, stroke: 'curve' }),
      Plot.line(points, { ...position, stroke: 'curve' }),
      Plot.dot(points, { ...position, fill: 'curve', symbol: 'curve', r: 3.5 }),
    ],
  };
}
