import { mean } from 'd3-array';
import { useMemo, useRef, useState } from 'preact/hooks';
import { writeTable } from '../../table/write.js';
import { CopyButton, DownloadButton } from '../../ui/buttons.js';
import { COLOURS } from '../../ui/chart.js';
import { Check } from '../../ui/controls.js';
import { download, downloadCharts } from '../../ui/download.js';
import { formatCount, formatNumber, formatPercent } from '../../ui/format.js';
import { literal } from '../../ui/literal.js';
import { Legend, type Readout, Readouts } from '../../ui/readouts.js';
import { Status } from '../../work/status.js';
import { useStable, useTask } from '../../work/use-task.js';
import type { PanelProps } from '../plan/columns-panel.js';
import { obstacleIn } from '../plan/obstacles.js';
import { linedUp, type Selection } from '../plan/selection.js';
import { codeFor } from '../results/code.js';
import { Effects } from '../results/effects.js';

import { isLogarithmic, scaleFor } from '../results/scales.js';
import type { FrontierView } from '../tasks/frontier.js';
import { FrontierCharts } from './charts.js';
import { type FrontierOptions, frontierOptions } from './options.js';
import { Ranking, ranksOf } from './ranking.js';

interface Props extends FrontierOptions {
  view: FrontierView;
  selection: Selection;
}

function readoutsOf({ view, options }: Props): Readout[] {
  const { scores, sigmaU, sigmaV, skewnessP, method } = view;
  const size = options.loss === 'log' ? formatPercent : formatNumber;
  const items = [
    { label: 'Firms', value: formatCount(scores.length) },
    { label: 'Mean efficiency', value: formatPercent(mean(scores)) },
  ];
  if (method === 'ratios') return items;
  return [
    ...items,
    {
      label: 'Inefficiency σᵤ',
      value: size(sigmaU),
      title: 'The scale of the half-normal inefficiency',
    },
    { label: 'Noise σᵥ', value: size(sigmaV), title: 'The standard deviation of the noise' },
    {
      label: 'Skewness p',
      value: skewnessP < 0.001 ? '< 0.001' : skewnessP.toFixed(3),
      title: 'The chance that noise alone would lean so far toward inefficiency',
    },
  ];
}

function downloadScores({ view, selection, scoring }: Props): void {
  const marginal = scoring.frontier === 'cost' ? 'marginal cost' : 'marginal product';
  const columns = [
    { name: 'efficiency', values: view.scores },
    { name: 'rank', values: ranksOf(view.scores) },
    { name: 'frontier', values: view.frontier },
    ...view.marginals.map(({ name, values }) => ({ name: `${marginal} of ${name}`, values })),
  ];
  const added = columns.map(({ name, values }) => ({ name, values: linedUp(selection, values) }));
  download('efficiency.csv', 'text/csv', writeTable(selection.table, added));
}

function FrontierResults(props: Props) {
  const { view, selection, options, scoring } = props;
  const figure = useRef<HTMLElement>(null);
  const [logarithmic, setLogarithmic] = useState(true);
  const skewed = isLogarithmic(
    scaleFor(
      view.shown.map((i) => selection.data.output.values[i]),
      true,
    ),
  );
  const lines = [
    '',
    `const found = efficiency(model, ${literal(scoring)});`,
    'console.log(found.toString());',
  ];
  return (
    <>
      <section class="card" aria-label="Frontier" ref={figure}>
        <Readouts items={readoutsOf(props)} />
        {view.note && <p class="notice">{view.note}</p>}
        <div class="toolbar">
          <Legend
            keys={[
              { label: 'Frontier', colour: COLOURS.red },
              view.method !== 'ratios' && { label: 'Average firm', colour: COLOURS.blue },
              { label: 'Firms', kind: 'dot', colour: COLOURS.grey },
            ]}
          />
          {skewed && (
            <Check label="Logarithmic axes" value={logarithmic} onChange={setLogarithmic} />
          )}
        </div>
        <FrontierCharts view={view} selection={selection} logarithmic={logarithmic || !skewed} />
        {view.method !== 'ratios' && (
          <p class="caption">
            Luck can carry a firm beyond the frontier. Its score counts only the part of its gap
            that is likely to be inefficiency.
          </p>
        )}
        <details>
          <summary>Summary</summary>
          <pre>{view.summary}</pre>
        </details>
      </section>
      <Ranking view={view} selection={selection} />
      <Effects effects={view.effects} output={selection.output.name} />
      <section class="card" aria-label="Download">
        <h2>Download</h2>
        <div class="actions">
          <DownloadButton
            onClick={() => downloadScores(props)}
          >{`Scores and marginal ${scoring.frontier === 'cost' ? 'costs' : 'products'}`}</DownloadButton>
          <DownloadButton onClick={() => downloadCharts('frontier.svg', figure.current as Element)}>
            Figure
          </DownloadButton>
          <CopyButton
            icon="code"
            text={() => codeFor(selection.data, options, { needs: ['efficiency'], lines })}
          >
            Copy the code
          </CopyButton>
        </div>
      </section>
    </>
  );
}

export function Frontier({ selection, plan }: PanelProps) {
  const { data } = selection;
  const asked = useStable(frontierOptions(plan.frontier, selection));
  const blocked = obstacleIn(selection, asked.options);
  const task = useTask('fitFrontier', blocked ? undefined : { data, ...asked });
  const { input, output: view } = task;
  // Drawing is slow beside the rest, and progress reports must not repeat it.
  const results = useMemo(
    () =>
      view &&
      input?.data === selection.data && (
        <FrontierResults {...input} view={view} selection={selection} />
      ),
    [view, input, selection],
  );
  return (
    <div class="results" aria-busy={task.pending}>
      {blocked && <p class="notice">{blocked}</p>}
      <Status tasks={[task]} />
      {results && (
        <div class="cards" inert={task.pending}>
          {results}
        </div>
      )}
    </div>
  );
}
