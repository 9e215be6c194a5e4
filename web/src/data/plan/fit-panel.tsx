import { labelsIn } from '../../link/fields.js';
import { CellsControl, DIRECTIONS, LevelControl, PlanesControl } from '../../methods/controls.js';
import { has } from '../../methods/settings.js';
import { Check, Segments, Select } from '../../ui/controls.js';
import type { PanelProps } from './columns-panel.js';
import { FixedPoints } from './fixed-points.js';
import { METHODS } from './method-names.js';
import { can, featureOf, inEffect } from './options.js';
import { MANY_INPUTS, type Plan } from './plan.js';

const SHAPES = { auto: 'Find it', convex: 'Convex', concave: 'Concave' };
const COMPONENT_SHAPES = { any: 'Any', convex: 'Convex', concave: 'Concave', linear: 'Straight' };
const LOSSES: Record<Plan['loss'], string> = {
  squared: 'Squared: the mean',
  log: 'Log: noise in proportion',
  expectile: 'Expectile',
  quantile: 'Quantile',
};
const METHOD_LABELS = labelsIn(METHODS);
/** More controls than this are folded away. */
const MOST_IN_VIEW = 3;
/** More than anyone would set one by one. */
const MOST_INPUTS = 200;

function EachInput({ selection, plan: { method, directions, shapes }, change }: PanelProps) {
  const inputs = selection.inputs.filter(({ kind }) => kind !== 'text');
  const shaped = method === 'additive';
  const controls = inputs
    .slice(0, MOST_INPUTS)
    .flatMap(({ name, position: j }) => [
      shaped && (
        <Select
          key={`shape ${j}`}
          label={`Shape in ${name}`}
          options={COMPONENT_SHAPES}
          value={shapes[j] ?? 'any'}
          onChange={(shape) => change({ shapes: { ...shapes, [j]: shape } })}
        />
      ),
      <Segments
        key={j}
        label={`Direction in ${name}`}
        options={DIRECTIONS}
        value={directions[j] ?? 'none'}
        onChange={(direction) => change({ directions: { ...directions, [j]: direction } })}
      />,
    ]);
  if (controls.filter(Boolean).length <= MOST_IN_VIEW) return <>{controls}</>;
  return (
    <details>
      <summary>{shaped ? 'Shape and direction' : 'Direction'} in each input</summary>
      <div class="panel">
        {controls}
        {inputs.length > MOST_INPUTS && (
          <p class="about">Untick some columns to reach the other inputs.</p>
        )}
      </div>
    </details>
  );
}

export function FitPanel(props: PanelProps) {
  const { plan, selection, change } = props;
  const { method } = plan;
  const { loss } = inEffect(plan);
  const bind = <Name extends keyof Plan>(name: Name) => ({
    value: plan[name],
    onChange: (value: Plan[Name]) => change({ [name]: value }),
  });
  const losses = Object.entries(LOSSES).filter(
    ([one]) => one === 'squared' || can(method, featureOf(one as Plan['loss'])),
  );
  const convex = method !== 'additive';
  return (
    <>
      <h2>Fit</h2>
      <Select {...bind('method')} label="Method" options={METHOD_LABELS} />
      <p class="about">
        {METHODS[method].about}
        {convex && selection.inputs.length > MANY_INPUTS && (
          <b> With this many inputs, try the sparse additive model.</b>
        )}
      </p>
      {convex && <Segments {...bind('shape')} label="Shape" options={SHAPES} />}
      {can(method, 'monotone') && <EachInput {...props} />}
      {can(method, 'cells') && <CellsControl {...bind('cells')} />}
      {can(method, 'planes') && <PlanesControl {...bind('planes')} />}
      {convex && has(method, 'tuned') && (
        <Check {...bind('tuned')} label="Bound the slopes, by cross-validation" />
      )}
      {losses.length > 1 && (
        <Select {...bind('loss')} value={loss} label="Loss" options={Object.fromEntries(losses)} />
      )}
      {(loss === 'quantile' || loss === 'expectile') && <LevelControl {...bind('level')} />}
      {can(method, 'through') && <FixedPoints {...props} />}
    </>
  );
}
