import * as Plot from '@observablehq/plot';
import { mean, range } from 'd3-array';
import { keysOf } from '../link/fields.js';
import { useLinked } from '../link/use-linked.js';
import { SeedControl, SizeControl } from '../sample/controls.js';
import { Chart, COLOURS } from '../ui/chart.js';
import { Select, Slider } from '../ui/controls.js';
import { formatPercent } from '../ui/format.js';
import { Legend } from '../ui/readouts.js';
import type { Output } from '../work/run-task.js';
import { useTask } from '../work/use-task.js';
import { MARGINS } from './axes.js';
import { lessonFields } from './fields.js';
import { FRONTIERS, type FrontierName, INPUT_RANGE, trueFrontier } from './firms.js';
import { Formula, Lesson, type LessonText } from './lesson.js';

const fields = lessonFields.frontier;

const text: LessonText = {
  title: 'Is a firm behind, or only unlucky?',
  story: (
    <>
      <p>
        Each simulated firm falls short of the dashed frontier by its <i>inefficiency</i>, and luck
        then moves it up or down. We see only the sum.
      </p>
      <p>
        The <i>mean</i> runs too low. The <i>envelope</i> lies over every firm, so it takes the
        luckiest for the standard. A <i>quantile</i> is right only at a level that we would have to
        guess. But luck is symmetric and inefficiency is not: how far the residuals lean tells how
        far to <i>shift</i> the mean.
      </p>
    </>
  ),
  task: 'Set the noise to 0, where the envelope is nearly exact. Raise it, and watch the envelope climb. Do more firms bring it back down?',
  mathematics: (
    <>
      <p>With normal noise v and half-normal inefficiency u, a firm makes</p>
      <Formula block tex="y = f(x) - u + v." />
      <p>
        Least squares finds f − E u. Only u skews the residuals r, so their third moment gives its
        scale, and that gives the shift:
      </p>
      <Formula block tex="\sigma_u^3 = \frac{\mathbb{E}\,r^3}{\sqrt{2/\pi}\,(1 - 4/\pi)}," />
      <Formula block tex="\mathbb{E}\,u = \sigma_u \sqrt{2/\pi}." />
      <p>
        A firm is then scored by E[u | r], its expected inefficiency given its residual. This is
        StoNED, and the envelope is DEA. The other three score a firm by y over their curve. In
        code, see <code>efficiency</code> and <code>between</code>.
      </p>
    </>
  ),
};

const TONES: Record<FrontierName, string> = {
  mean: COLOURS.orange,
  quantile: COLOURS.green,
  envelope: COLOURS.red,
  shifted: COLOURS.blue,
};
const NAMES = keysOf(FRONTIERS);

type Found = Output<'fitFrontiers'> & { chosen: FrontierName };

function FirmsChart({ firms, frontiers, chosen }: Found) {
  const [least, most] = INPUT_RANGE;
  const truth = range(least, most + 0.05, 0.1).map((input) => [input, trueFrontier(input)]);
  return (
    <Chart
      class="main"
      description="The firms’ outputs against their inputs, with the true frontier and four estimates"
      options={() => ({
        ...MARGINS,
        x: { label: 'input', labelArrow: 'none', domain: INPUT_RANGE },
        y: { label: 'output', labelArrow: 'none', domain: [4, 24], grid: true },
        marks: [
          Plot.dot(firms, { x: 'input', y: 'output', r: 2.2, fill: COLOURS.grey, clip: true }),
          Plot.line(truth, { strokeDasharray: '5 5', strokeWidth: 1.5 }),
          ...NAMES.map((name) =>
            Plot.line(frontiers[name].curve, {
              stroke: TONES[name],
              strokeWidth: name === chosen ? 3.5 : 1.5,
              clip: true,
            }),
          ),
        ],
      })}
    />
  );
}

function ScoresChart({ firms, frontiers, chosen }: Found) {
  const axis = (label: string): Plot.ScaleOptions => ({
    label,
    labelArrow: 'none',
    domain: [0.4, 1.3],
    ticks: [0.5, 0.75, 1, 1.25],
    tickFormat: '.0%',
    clamp: true,
  });
  const { scores } = frontiers[chosen];
  return (
    <div class="aside">
      <Chart
        description={`Each firm’s score by the ${FRONTIERS[chosen]}, against its true efficiency`}
        options={() => ({
          ...MARGINS,
          marginLeft: 44,
          x: { ...axis('true efficiency'), domain: [0.4, 1], ticks: [0.5, 0.75, 1] },
          y: { ...axis(`score: ${FRONTIERS[chosen].toLowerCase()}`), grid: true },
          marks: [
            Plot.line([0.4, 1], { x: Plot.identity, y: Plot.identity, strokeDasharray: '5 5' }),
            Plot.dot(firms, {
              x: 'efficiency',
              y: scores,
              r: 2,
              fill: TONES[chosen],
              fillOpacity: 0.7,
            }),
          ],
        })}
      />
      <p class="caption">
        The firms are {formatPercent(mean(firms, (firm) => firm.efficiency))} efficient on average,
        and score {formatPercent(mean(scores))}. {frontiers[chosen].note}
      </p>
    </div>
  );
}

export function FrontierLesson() {
  const linked = useLinked(fields);
  const { state, bind } = linked;
  const { scored, ...industry } = state;
  const task = useTask('fitFrontiers', industry);
  const found = task.output && { ...task.output, chosen: scored };
  return (
    <Lesson
      text={text}
      linked={linked}
      parts={{
        noise: 'Noise',
        scored: 'Scores',
        waste: 'Inefficiency',
        n: 'Firms',
        seed: 'New sample',
      }}
      tasks={[task]}
      legend={
        <Legend
          keys={[
            { label: 'True frontier', kind: 'truth' },
            ...NAMES.map((name) => ({ label: FRONTIERS[name], colour: TONES[name] })),
          ]}
        />
      }
      readouts={NAMES.map((name) => ({
        label: `${FRONTIERS[name]} misses by`,
        title: 'The mean distance of a firm’s score from its true efficiency',
        value: formatPercent(found?.frontiers[name].miss),
      }))}
      controls={
        <>
          <Slider
            {...bind('noise')}
            label="Noise"
            stops={[0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5]}
            hint="The standard deviation of luck, which moves a firm up as often as down."
          />
          <Slider
            {...bind('waste')}
            label="Inefficiency"
            stops={[0, 0.5, 1, 1.5, 2]}
            hint="The scale of a firm’s own shortfall, which only ever moves it down."
          />
          <SizeControl
            {...bind('n')}
            limits={fields.n}
            label="Firms n"
            hint="How many firms are simulated."
          />
          <Select {...bind('scored')} label="Show the scores of" options={FRONTIERS} />
          <SeedControl {...bind('seed')} />
        </>
      }
    >
      <div class="with-aside">
        {found ? <FirmsChart {...found} /> : <div class="chart main" />}
        {found && <ScoresChart {...found} />}
      </div>
    </Lesson>
  );
}
