import { useMemo } from 'preact/hooks';
import { Drawing } from '../drawing/drawing.js';
import { DrawingLegend } from '../drawing/legend.js';
import type { Picture } from '../drawing/picture.js';
import { Player } from '../drawing/player.js';
import { Tools, useEditing, useUndoKeys } from '../drawing/toolbar.js';
import { keysOf } from '../link/fields.js';
import { Share } from '../link/share.js';
import { type Linked, useLinked } from '../link/use-linked.js';
import { CutsControl } from '../methods/controls.js';
import { methods } from '../methods/settings.js';
import { checkEdits } from '../sample/edits.js';
import { isRound, measureStep, replayOf } from '../sample/replay.js';
import { targets } from '../sample/targets.js';
import { usePoints } from '../sample/use-points.js';
import { CopyButton } from '../ui/buttons.js';
import { Shown } from '../ui/controls.js';
import { plural } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Status, useSlow } from '../work/status.js';
import { useStable } from '../work/use-task.js';
import { NoiseCaption, PinCaption, SpreadCaption } from './captions.js';
import { codeFor } from './code.js';
import { DataPanel, MethodPanel } from './panels.js';
import { partsOf } from './parts.js';
import { Scores } from './scores.js';
import { canWatch, fields, follows, hasCuts, methodsOf, type State, upgrade } from './state.js';
import { useFits } from './use-fits.js';

function WatchControls({ linked: { state, change, bind } }: { linked: Linked<State> }) {
  if (!canWatch(state.method)) return null;
  return (
    <Shown name="watch">
      <div class="watch">
        {state.watch && hasCuts(state.method) && (
          <CutsControl
            {...bind('cuts')}
            onChange={(cuts) => change({ cuts, step: 0 })}
            name="watch"
            quiet
          />
        )}
        <button type="button" onClick={() => change({ watch: !state.watch, step: 0 })}>
          <Icon name={state.watch ? 'close' : 'play'} />{' '}
          {state.watch ? 'Stop watching' : 'Watch it solve'}
        </button>
      </div>
    </Shown>
  );
}

export function Playground() {
  const linked = useLinked(fields, { check: checkEdits, upgrade });
  const { state } = linked;
  const points = usePoints(state, linked.change);
  const editing = useEditing(points);
  const { options, rivalOptions, main, rival, spread } = useFits(state, points);
  useUndoKeys(linked);

  const { inputs } = state;
  const { rows } = points;
  // Until the next fit arrives the last is shown, unless it has another number of inputs.
  const [fit, other] = [main, rival].map(({ input, output }) =>
    input?.rows[0].length === inputs + 1 ? output : undefined,
  );
  const replay = options.trace ? replayOf(main, rows, state.step) : undefined;
  const picture: Picture = {
    description: `${plural(rows.length, 'point')} and their ${state.shape} fit`,
    inputs,
    extent: points.extent,
    rows,
    pinned: points.pinned,
    truth: targets[state.target].at,
    show: state.show,
    fit: fit?.surface,
    // A cutting-plane round has enough to show, and uses the rival's colour.
    rival: replay && isRound(replay.all[replay.position]) ? undefined : other?.surface,
    bound: options.range?.[1] ?? rivalOptions?.range?.[1],
    spread: spread.output,
    ...replay?.shown,
  };
  const tasks = [main, rival, spread];
  const stale = { fit: useSlow([main]), rival: useSlow([rival]), spread: useSlow([spread]) };
  const step = useMemo(
    () => replay && main.input && measureStep(replay, main.input.rows, main.input.target),
    [main.output, replay?.position],
  );
  const contenders = methodsOf(state).map((one, k) => ({
    label: methods[one].short,
    tuned: state.tuned && follows(one, 'tuned', state),
    ...(k === 0
      ? { measured: fit && (step ?? fit), stale: stale.fit }
      : { measured: other, stale: stale.rival }),
  }));
  // No panel depends on the points, so a drag leaves them alone.
  const panels = useMemo(
    () => (
      <>
        <DataPanel linked={linked} />
        <MethodPanel linked={linked} />
      </>
    ),
    [useStable({ ...state, edits: undefined, pins: undefined, step: undefined })],
  );

  return (
    <div class="playground">
      <Shown name="text">
        <h1 class="lede">
          <b>Convex regression</b> finds the bowl-shaped function closest to your points: a maximum
          of planes. <span>Drag a point, or add one.</span>
        </h1>
      </Shown>
      <section class="figure" aria-label="Figure" aria-busy={tasks.some((task) => task.pending)}>
        <div class="toolbar">
          <Tools editing={editing} history={linked} />
          <WatchControls linked={linked} />
          <DrawingLegend
            picture={picture}
            fit={contenders[0].label}
            rival={contenders[1]?.label}
            samples={`samples, by ${contenders[0].label}`}
          />
        </div>
        <div
          class="drawing-holder"
          data-stale={keysOf(stale)
            .filter((part) => stale[part])
            .join(' ')}
        >
          <Drawing picture={picture} editing={editing} />
          <Status tasks={tasks} />
        </div>
        <PinCaption state={state} />
        <NoiseCaption state={state} found={fit?.report.noise ?? other?.report.noise} />
        <SpreadCaption state={state} spread={spread.output} />
        {replay && <Player replay={replay} onChange={(step) => linked.browse({ step })} />}
        <div class="figure-foot">
          <Scores contenders={contenders} noise={state.noise} />
          <div class="actions">
            <Shown name="code">
              <CopyButton
                icon="code"
                disabled={rows.length === 0}
                text={() => codeFor(rows, points.recipe, options, rivalOptions)}
              >
                Copy the code
              </CopyButton>
            </Shown>
            <Share linked={linked} parts={partsOf(state)} />
          </div>
        </div>
      </section>
      {panels}
    </div>
  );
}
