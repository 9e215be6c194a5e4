import { sum } from 'd3-array';
import type { ComponentChildren } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { COLOURS } from '../ui/chart.js';
import { downloadCharts } from '../ui/download.js';
import { formatCount, formatNumber, formatSeconds } from '../ui/format.js';
import { Legend, type Readout, Readouts } from '../ui/readouts.js';
import { FitCharts, ResidualCharts } from './charts.js';
import { Downloads } from './downloads.js';
import type { Data } from './plan.js';
import { Predictor } from './predictor.js';
import type { Band, ModelView } from './tasks.js';

interface Props {
  view: ModelView;
  output: string;
  /** Absent for a saved model. */
  data?: Data;
  band?: Band;
  bandControl?: ComponentChildren;
  comparison?: ComponentChildren;
  onTable?(): void;
}

function scoresOf(view: ModelView, { y, weights }: Data): Readout[] {
  const total = weights ? sum(weights) : y.length;
  const meanOf = (value: (v: number, i: number) => number) =>
    sum(y, (v, i) => (weights?.[i] ?? 1) * value(v, i)) / total;
  const centre = meanOf((v) => v);
  const error = meanOf((v, i) => (v - view.fitted[i]) ** 2);
  const spread = meanOf((v) => (v - centre) ** 2);
  const items = [
    { label: 'Rows', value: formatCount(y.length) },
    { label: 'R²', value: formatNumber(spread > 0 ? 1 - error / spread : undefined) },
    {
      label: 'Typical residual',
      title: 'The root of the mean squared residual',
      value: formatNumber(Math.sqrt(error)),
    },
  ];
  if (view.planeCount) items.push({ label: 'Planes', value: formatCount(view.planeCount) });
  if (view.kind === 'additive')
    items.push({
      label: 'Inputs chosen',
      value: `${view.used.length} of ${formatCount(view.names.length)}`,
    });
  return [...items, { label: 'Time', value: formatSeconds(view.seconds) }];
}

function captionOf({ names, used, slices, shown }: ModelView, data?: Data): string {
  if (used.length === 0) return 'No input helps to predict the output, so the model is a constant.';
  const sentences = [];
  if (names.length > 1) {
    sentences.push(
      data
        ? 'Each slice varies one input, with the others at their medians. Its dots are the rows’ residuals, added to it.'
        : 'Each slice varies one input, with the others at the middle of their ranges.',
    );
  }
  if (slices.length < used.length) sentences.push(`These ${slices.length} inputs matter most.`);
  if (data && shown.length < data.y.length) {
    sentences.push(`A random ${formatCount(shown.length)} of the rows are drawn.`);
  }
  return sentences.join(' ');
}

export function Results({ view, output, data, band, bandControl, comparison, onTable }: Props) {
  const figure = useRef<HTMLElement>(null);
  // Drawing is slow beside the rest, and progress reports must not repeat it.
  const scores = useMemo(() => data && scoresOf(view, data), [view, data]);
  const charts = useMemo(
    () => <FitCharts view={view} output={output} data={data} band={band} />,
    [view, output, data, band],
  );
  const residuals = useMemo(
    () => data && <ResidualCharts view={view} output={output} data={data} />,
    [view, output, data],
  );
  return (
    <>
      <section class="card" aria-label="Fit" ref={figure}>
        {scores && <Readouts items={scores} />}
        <div class="toolbar">
          <Legend
            keys={[
              { label: 'Fit', colour: COLOURS.blue },
              band && {
                label: `${100 * band.confidence}% confidence band`,
                kind: 'band',
                colour: COLOURS.blue,
              },
              data && { label: 'Rows', kind: 'dot', colour: COLOURS.grey },
            ]}
          />
          {bandControl}
        </div>
        {charts}
        <p class="caption">{captionOf(view, data)}</p>
        <details open={!data}>
          <summary>Summary</summary>
          <pre>{view.summary}</pre>
        </details>
      </section>
      {residuals && (
        <section class="card" aria-label="Residuals">
          <h2>What the fit misses</h2>
          {residuals}
        </section>
      )}
      {comparison}
      <Predictor key={JSON.stringify([view.names, view.base])} view={view} output={output} />
      <Downloads
        view={view}
        onTable={onTable}
        onFigure={() => downloadCharts('fit.svg', figure.current as Element)}
      />
    </>
  );
}
