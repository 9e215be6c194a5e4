import * as Plot from '@observablehq/plot';
import { useMemo } from 'preact/hooks';
import { Drawing } from '../drawing/drawing.js';
import { DrawingLegend } from '../drawing/legend.js';
import type { Picture } from '../drawing/picture.js';
import { keysOf, labelsIn } from '../link/fields.js';
import { useLinked } from '../link/use-linked.js';
import { SHAPE_FITS } from '../methods/settings.js';
import { NoiseControl, SeedControl, SizeControl } from '../sample/controls.js';
import { extentOf } from '../sample/rows.js';
import { Chart, COLOURS } from '../ui/chart.js';
import { Select, Slider } from '../ui/controls.js';
import { formatNumber } from '../ui/format.js';
import type { Output } from '../work/run-task.js';
import { useTask } from '../work/use-task.js';
import { MARGINS } from './axes.js';
import { BASES, dentedTruth, drawDented } from './dented.js';
import { lessonFields } from './fields.js';
import { Formula, Lesson, type LessonText } from './lesson.js';

const fields = lessonFields.shape;

const text: LessonText = {
  title: 'A convex fit looks convex, whatever the truth',
  story: (
    <>
      <p>
        So the fit cannot tell you that you were right to assume it. Points that it has not seen
        can. Hold some out, fit the rest in four ways, and compare how well each predicts them.
      </p>
      <p>
        A true shape costs nothing against a fit that is <i>free</i> to bend both ways. A false one
        does, once the dent stands out from the noise. The verdict is the simplest shape that the
        points do not rule out, which is no proof of it.
      </p>
    </>
  ),
  task: 'Deepen the dent until the verdict changes. Then keep the dent, and take away points: does it still show?',
  mathematics: (
    <>
      <p>Each point is predicted by a fit that left it out, which gives each shape the error</p>
      <Formula block tex="\frac1n \sum_i \big(y_i - \hat f_{-i}(x_i)\big)^2." />
      <p>
        That estimates σ², plus the fit’s variance, plus the squared distance from the truth to the
        nearest function of that shape. More points remove the variance but not the distance, so a
        false shape falls behind in the end. In code, this is <code>checkShape</code>. It makes
        quick fits of its own; the two curves on show are an exact fit and an additive one, to all
        the points.
      </p>
    </>
  ),
};

type Judged = Output<'judgeShape'>;

const VERDICTS: Record<Judged['verdict'], string> = {
  linear: 'Straight',
  convex: 'Convex',
  concave: 'Concave',
  neither: 'Neither',
};

function ErrorChart({ scores, verdict }: Judged) {
  const bars = keysOf(SHAPE_FITS).map((name) => {
    const { error, standardError } = scores[name];
    const kept = name === (verdict === 'neither' ? 'free' : verdict);
    return {
      label: SHAPE_FITS[name],
      error,
      low: Math.max(error - standardError, 0),
      high: error + standardError,
      colour: kept ? COLOURS.green : COLOURS.grey,
    };
  });
  return (
    <div class="aside">
      <Chart
        description="The held-out error of a straight, a convex, a concave and a free fit"
        options={() => ({
          ...MARGINS,
          marginLeft: 62,
          x: { label: 'held-out error', labelArrow: 'none', ticks: 4, grid: true, nice: true },
          y: { label: null, domain: Object.values(SHAPE_FITS), tickSize: 0, padding: 0.4 },
          color: { type: 'identity' },
          marks: [
            Plot.barX(bars, { x: 'error', y: 'label', fill: 'colour', fillOpacity: 0.7 }),
            Plot.ruleY(bars, { x1: 'low', x2: 'high', y: 'label', strokeWidth: 1.5 }),
          ],
        })}
      />
      <p class="caption">Lines reach one standard error. The verdict’s fit is green.</p>
    </div>
  );
}

export function ShapeLesson() {
  const linked = useLinked(fields);
  const { state, bind } = linked;
  const rows = useMemo(() => drawDented(state), [state]);
  const task = useTask('judgeShape', { rows });
  const judged = task.output;
  const picture: Picture = {
    description: 'The points, with a fit that keeps one shape and a fit that is free',
    inputs: 1,
    extent: extentOf(rows),
    rows,
    truth: dentedTruth(state),
    show: ['truth'],
    fit: judged?.shaped,
    freeCurve: judged?.free,
  };
  const shape = judged?.shaped.concave ? 'concave' : 'convex';
  return (
    <Lesson
      text={text}
      linked={linked}
      parts={{ dent: 'Dent', n: 'Points', noise: 'Noise', base: 'Function', seed: 'New sample' }}
      tasks={[task]}
      legend={<DrawingLegend picture={picture} fit={`${SHAPE_FITS[shape]} fit`} />}
      readouts={[
        { label: 'Verdict', value: judged ? VERDICTS[judged.verdict] : '–' },
        ...([shape, 'free'] as const).map((name) => ({
          label: `${SHAPE_FITS[name]} error`,
          title: 'Mean squared, on held-out points',
          value: formatNumber(judged?.scores[name].error),
        })),
      ]}
      controls={
        <>
          <Slider
            {...bind('dent')}
            label="Dent"
            stops={[0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8]}
            hint="How far the middle of the truth is pushed out of shape."
          />
          <SizeControl {...bind('n')} limits={fields.n} />
          <NoiseControl {...bind('noise')} />
          <Select {...bind('base')} label="Function" options={labelsIn(BASES)} />
          <SeedControl {...bind('seed')} />
        </>
      }
    >
      <div class="with-aside">
        <Drawing picture={picture} />
        {judged ? <ErrorChart {...judged} /> : <div class="chart aside" />}
      </div>
    </Lesson>
  );
}
