// What the rows say about their shape, in words.
import type { Shape } from 'convex-regression';
import { useState } from 'preact/hooks';
import { SHAPE_FITS } from '../../methods/settings.js';
import { formatNumber } from '../../ui/format.js';
import { Status } from '../../work/status.js';
import { useTask } from '../../work/use-task.js';
import type { Data } from '../plan/data.js';
import type { Plan } from '../plan/plan.js';

interface Props {
  data: Data;
  plan: Plan;
  /** Of the fit on show. */
  shape: Shape;
  change(patch: Partial<Plan>): void;
}

/** The check takes several fits, so for more numbers than this it waits to be asked for. */
const SMALL_TABLE = 5000;

const VERDICTS = {
  linear: 'A straight fit predicts new rows about as well as any curve.',
  convex:
    'The rows bend as a convex function does: it beats a straight fit, and a free curve does no better.',
  concave:
    'The rows bend as a concave function does: it beats a straight fit, and a free curve does no better.',
  neither: 'The rows are neither convex nor concave: a free curve predicts them clearly better.',
};

function remedyFor(
  verdict: keyof typeof VERDICTS,
  { plan, shape }: Props,
): [string, Partial<Plan>] | undefined {
  if (verdict === 'neither') return ['Use the additive model', { method: 'additive' }];
  if (verdict === 'linear')
    return plan.method === 'linear' ? undefined : ['Use a straight fit', { method: 'linear' }];
  if (plan.method === 'linear') return [`Make it ${verdict}`, { method: 'auto', shape: verdict }];
  return verdict === shape ? undefined : [`Make it ${verdict}`, { shape: verdict }];
}

export function Verdict(props: Props & { loss?: 'log' }) {
  const { data, plan, shape, loss, change } = props;
  const [askedFor, setAskedFor] = useState<Data>();
  const wanted = data.inputs.length * data.output.values.length <= SMALL_TABLE || askedFor === data;
  const task = useTask('shapeOf', wanted ? { data, loss } : undefined);
  const found = task.pending ? undefined : task.output;
  const remedy = found && remedyFor(found.verdict, props);
  return (
    <div class="verdict">
      <p>
        {plan.shape === 'auto' && plan.method !== 'linear' && <b>Fitted as {shape}. </b>}
        {found && VERDICTS[found.verdict]}
        {task.error && `The shape could not be checked. ${task.error}`}
      </p>
      {!wanted && (
        <button type="button" onClick={() => setAskedFor(data)}>
          Check the shape
        </button>
      )}
      {remedy && (
        <button type="button" onClick={() => change(remedy[1])}>
          {remedy[0]}
        </button>
      )}
      {!task.error && <Status tasks={[task]} doing="Checking the shape" />}
      {found && (
        <details class="caption">
          <summary>Held-out errors</summary>
          {Object.entries(found.scores).map(([fit, { error, standardError }]) => (
            <p key={fit}>
              {SHAPE_FITS[fit as keyof typeof SHAPE_FITS]}: {formatNumber(error)} ±{' '}
              {formatNumber(standardError)}
            </p>
          ))}
        </details>
      )}
    </div>
  );
}
