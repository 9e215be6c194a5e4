import * as Plot from '@observablehq/plot';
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

const margins = { marginLeft: 52, marginRight: 16, marginBottom: 42 };
const lineHeight = 18;

/** Drawn as marks, since Plot's own legend is HTML and would be lost from an SVG file. */
function legend({ curves }: Panel, width: number): { marks: Plot.Markish[]; lines: number } {
  const spacing = 30 + 6.5 * Math.max(...curves.map(({ label }) => label.length));
  const perLine = Math.max(1, Math.floor((width - margins.marginLeft) / spacing));
  const lines = Math.ceil(curves.length / perLine);
  const marks = curves.flatMap(({ label }, k) => {
    const dx = (k % perLine) * spacing + 4;
    const dy = (Math.floor(k / perLine) - lines) * lineHeight + 4;
    const place = { frameAnchor: 'top-left', dy } as const;
    return [
      Plot.dot([label], { ...place, dx, fill: Plot.identity, symbol: Plot.identity, r: 4 }),
      Plot.text([label], { ...place, dx: dx + 10, lineAnchor: 'middle' }),
    ];
  });
  return { marks, lines };
}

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
  const domain = panel.curves.map(({ label }) => label);
  const { marks, lines } = legend(panel, width);
  const marginTop = (lines + 1) * lineHeight + 10;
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
      // The sizes themselves make the best ticks, as far as they are powers of two apart.
      ticks: places.every(Number.isInteger)
        ? places.filter((x) => Number.isInteger(Math.log2(x / places[0])))
        : undefined,
      tickFormat: places.every(Number.isInteger) ? String : undefined,
    },
    y: {
      type: 'log',
      domain: points.length > 0 ? undefined : [0.1, 10],
      grid: true,
      ticks: 6,
      tickFormat: panel.measure === 'constraints' ? '~s' : '~g',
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
      Plot.ruleX(points, {
        x: 'x',
        // A bar that would reach 0 has no end on this axis.
        y1: ({ mean, deviation }: Point) => Math.max(mean - deviation, mean / 4),
        y2: ({ mean, deviation }: Point) => mean + deviation,
        stroke: 'curve',
      }),
      Plot.line(points, { ...position, stroke: 'curve' }),
      Plot.dot(points, { ...position, fill: 'curve', symbol: 'curve', r: 3.5 }),
    ],
  };
}
