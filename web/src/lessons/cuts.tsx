import { range, sort } from 'd3-array';
import { useMemo, useState } from 'preact/hooks';
import { Drawing } from '../drawing/drawing.js';
import { DrawingLegend } from '../drawing/legend.js';
import type { Picture } from '../drawing/picture.js';
import { constraintsOf, Player } from '../drawing/player.js';
import { useLinked } from '../link/use-linked.js';
import { CutsControl } from '../methods/controls.js';
import { SeedControl, SizeControl } from '../sample/controls.js';
import { isRound, replayOf } from '../sample/replay.js';
import { drawRows, extentOf, type Recipe } from '../sample/rows.js';
import { targets } from '../sample/targets.js';
import { useStable, useTask } from '../work/use-task.js';
import { lessonFields } from './fields.js';
import { Formula, Lesson, type LessonText } from './lesson.js';
import { Square } from './square.js';

const fields = lessonFields.cuts;

const text: LessonText = {
  title: 'Almost every constraint takes care of itself',
  story: (
    <>
      <p>
        The exact fit gives each point a plane of its own, and no plane may pass above the fit at
        any other point. That makes n(n − 1) constraints: a million, for a thousand points.
      </p>
      <p>
        A cutting-plane loop starts with hardly any. It solves, adds the one that each plane
        violates most, and solves again. A plane that stays under a few low points stays under all
        the others too, so most of the square stays empty.
      </p>
    </>
  ),
  task: 'Press play. The constraints gather in a few columns of the square. Point at those columns: which points are they? Then raise n, and watch their share.',
  mathematics: (
    <>
      <p>With a value v and a slope g for each point, the fit is the quadratic program</p>
      <Formula block tex="\min_{v,\,g}\; \sum_i (y_i - v_i)^2" />
      <Formula block tex="v_i + g_i \cdot (x_k - x_i) \le v_k \quad \text{for all } i \ne k." />
      <p>
        Leaving constraints out can only lower the minimum. So when the solution of the smaller
        problem violates none of them, it solves the whole problem. The greedy loop starts from no
        constraints. AGCP starts from one per point: the sum of those toward its neighbours along
        each input.
      </p>
    </>
  ),
};

export function CutsLesson() {
  const linked = useLinked(fields);
  const { state, bind } = linked;
  const recipe = useStable<Recipe>({
    inputs: 1,
    target: 'bowl',
    n: state.n,
    noise: 1.5,
    seed: state.seed,
  });
  const rows = useMemo(() => drawRows(recipe), [recipe]);
  const options = useStable({ method: 'lse', cuts: state.cuts, trace: true } as const);
  const task = useTask('fitSample', { rows, target: recipe.target, options });
  const replay = replayOf(task, rows, state.step);
  const rounds = (task.pending ? undefined : replay)?.all.filter(isRound) ?? [];
  const needed = replay && rounds.length > 0 && constraintsOf(replay, rounds[rounds.length - 1]);
  const order = useMemo(() => sort(range(rows.length), (i) => rows[i][0]), [rows]);
  const [pointed, setPointed] = useState<number>();
  const column = Math.min(pointed ?? rows.length >> 1, rows.length - 1);
  const picture: Picture = {
    description: 'One round of a cutting-plane loop',
    inputs: 1,
    extent: extentOf(rows),
    rows,
    truth: targets.bowl.at,
    show: [],
    marked: rows[order[column]],
    ...replay?.shown,
  };
  return (
    <Lesson
      text={text}
      linked={linked}
      parts={{ n: 'Points', cuts: 'Loop', seed: 'New sample' }}
      tasks={[task]}
      readouts={[
        { label: 'Rounds', value: rounds.length || '–' },
        {
          label: 'Share of the constraints needed',
          value: needed ? `${Math.round((100 * needed.held) / needed.all)}%` : '–',
        },
      ]}
      legend={<DrawingLegend picture={picture} />}
      under={replay && <Player replay={replay} onChange={(step) => linked.browse({ step })} />}
      controls={
        <>
          <SizeControl {...bind('n')} limits={fields.n} />
          <CutsControl {...bind('cuts')} onChange={(cuts) => linked.change({ cuts, step: 0 })} />
          <SeedControl {...bind('seed')} />
        </>
      }
    >
      <div class="with-aside">
        <Drawing picture={picture} />
        <Square
          steps={picture.steps}
          rows={rows}
          order={order}
          column={column}
          onColumn={setPointed}
        />
      </div>
    </Lesson>
  );
}
