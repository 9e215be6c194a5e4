import { useCallback, useMemo, useRef, useState } from 'preact/hooks';
import { type Figure, figures, jobsOf, type Panel } from '../../../experiments/figures.js';
import { type Job, jobKey, type Results } from '../../../experiments/jobs.js';
import { plotOptions } from '../../../experiments/plot.js';
import { protocols } from '../../../experiments/protocols.js';
import '../styles/experiments.css';
import { IconButton } from '../ui/buttons.js';
import { Chart, COLOURS } from '../ui/chart.js';
import { Segments } from '../ui/controls.js';
import { downloadCharts } from '../ui/download.js';
import { formatCount, plural } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import type { Size } from '../ui/use-size.js';
import { useRun, WORKERS } from './use-run.js';

const SETTINGS = { quick: 'Quick', docs: 'Thorough', full: 'The paper’s' };
const PALETTE = [COLOURS.blue, COLOURS.red, COLOURS.green, '#cc79a7', COLOURS.grey, COLOURS.orange];

const countDone = (jobs: Job[], results: Results): number =>
  jobs.filter((job) => results.has(jobKey(job))).length;

function PanelChart({ panel, results, done }: { panel: Panel; results: Results; done: number }) {
  const options = useCallback(
    (size: Size) => plotOptions(panel, results, { ...size, palette: PALETTE }),
    [panel, done],
  );
  const description = `${panel.measure} against ${panel.xLabel}: ${panel.title}`;
  return <Chart description={description} options={options} />;
}

function FigureCard({ figure, run }: { figure: Figure; run: ReturnType<typeof useRun> }) {
  const card = useRef<HTMLElement>(null);
  const jobs = useMemo(() => jobsOf([figure]), [figure]);
  const done = countDone(jobs, run.results);
  const save = () => downloadCharts(`${figure.id}.svg`, card.current as Element);
  return (
    <section
      class={`card experiment${figure.panels.length > 1 ? ' wide' : ''}`}
      ref={card}
      aria-label={figure.title}
    >
      <header>
        <div>
          <h2>{figure.title}</h2>
          <p class="caption">The claim: {figure.claim}</p>
        </div>
        <span class="caption count">
          {formatCount(done)} / {formatCount(jobs.length)}
        </span>
        <IconButton
          icon="play"
          label="Run this figure"
          onClick={done < jobs.length ? () => run.start(jobs) : undefined}
        />
        <IconButton
          icon="download"
          label="Download this figure"
          onClick={done > 0 ? save : undefined}
        />
      </header>
      <div class="panels">
        {figure.panels.map((panel, i) => (
          <PanelChart key={i} panel={panel} results={run.results} done={done} />
        ))}
      </div>
    </section>
  );
}

export function Experiments() {
  const [setting, setSetting] = useState<keyof typeof SETTINGS>('quick');
  const protocol = protocols[setting];
  const all = useMemo(() => figures(protocol), [protocol]);
  const jobs = useMemo(() => jobsOf(all), [all]);
  const run = useRun();
  const done = countDone(jobs, run.results);
  const choose = (next: typeof setting) => {
    run.stop();
    setSetting(next);
  };
  return (
    <div class="experiments">
      <h1 class="lede">
        <b>Rerun two papers’ experiments</b> in this browser, and see whether their claims hold.
      </h1>
      <p class="caption">
        The first four are from Balázs, György and Szepesvári, “Near-optimal max-affine estimators
        for convex regression” (2015). The last tests the rate of Raskutti, Wainwright and Yu,
        “Minimax-optimal rates for sparse additive models over kernel classes via convex
        programming” (2012). Each mark is a mean over the repetitions, and each bar one standard
        deviation.
      </p>
      <div class="card run-bar">
        <button
          type="button"
          class="primary"
          disabled={done === jobs.length}
          onClick={run.running ? run.stop : () => run.start(jobs)}
        >
          <Icon name={run.running ? 'pause' : 'play'} />{' '}
          {run.running ? 'Stop' : done > 0 ? 'Continue' : 'Run all'}
        </button>
        <Segments quiet label="Setting" options={SETTINGS} value={setting} onChange={choose} />
        <div class="run-progress">
          <progress aria-label="Fits done" value={done} max={jobs.length} />
          <span class="caption">
            {formatCount(done)} of {plural(jobs.length, 'fit')}: {protocol.repetitions} repetitions,
            up to {formatCount(Math.max(...protocol.sizes))} points, on {plural(WORKERS, 'worker')}
          </span>
        </div>
      </div>
      {run.error && (
        <p class="notice error" role="alert">
          {run.error}
        </p>
      )}
      {all.map((figure) => (
        <FigureCard key={figure.id} figure={figure} run={run} />
      ))}
    </div>
  );
}
