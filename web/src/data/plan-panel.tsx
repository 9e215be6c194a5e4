import {
  CellsControl,
  DIRECTIONS,
  LossControl,
  PlanesControl,
  ShapeControl,
} from '../methods/controls.js';
import { has, methodLabels, methods } from '../methods/settings.js';
import type { Table } from '../table/read.js';
import { Check, Chips, Segments, Select } from '../ui/controls.js';
import { MANY_INPUTS, numericColumns, type Plan } from './plan.js';

interface Props {
  table: Table;
  plan: Plan;
  change(patch: Partial<Plan>): void;
}

const ADDITIVE = {
  label: 'Sparse additive model',
  about:
    'Picks the few inputs that matter, and fits a smooth curve to each. It need not be convex.',
};

function Columns({ table, plan, change }: Props) {
  const { output, inputs, weights } = plan;
  const numeric = numericColumns(table);
  const free = numeric.filter((j) => j !== output && j !== weights);
  const labels = (list: number[], shift = 0) =>
    Object.fromEntries(list.map((j) => [j + shift, table.columns[j].name]));
  const without = (j: number) => inputs.filter((input) => input !== j);
  // Choosing the only input as the output swaps the two.
  const setOutput = (j: number) =>
    change({
      output: j,
      inputs: without(j).length === 0 ? [output] : without(j),
      weights: weights === j ? undefined : weights,
    });
  return (
    <>
      <h2>Columns</h2>
      <Select label="Predict" options={labels(numeric)} value={output} onChange={setOutput} />
      <Chips
        label="From"
        options={labels(free)}
        value={inputs.map(String)}
        onChange={(chosen) => change({ inputs: chosen.map(Number).sort((a, b) => a - b) })}
      />
      {free.length > 3 && (
        <div class="actions">
          <button type="button" onClick={() => change({ inputs: free })}>
            All
          </button>
          <button type="button" onClick={() => change({ inputs: [] })}>
            None
          </button>
        </div>
      )}
      {numeric.length > 2 && (
        <Select
          label="Weights"
          options={{
            0: 'Equal',
            ...labels(
              numeric.filter((j) => j !== output),
              1,
            ),
          }}
          value={weights === undefined ? 0 : weights + 1}
          onChange={(k) => change({ weights: k === 0 ? undefined : k - 1, inputs: without(k - 1) })}
        />
      )}
    </>
  );
}

function Directions({ table, plan: { inputs, directions }, change }: Props) {
  const controls = inputs.map((j) => (
    <Segments
      key={j}
      label={`Direction in ${table.columns[j].name}`}
      options={DIRECTIONS}
      value={directions[j] ?? 'none'}
      onChange={(direction) => change({ directions: { ...directions, [j]: direction } })}
    />
  ));
  if (inputs.length <= 3) return <>{controls}</>;
  return (
    <details>
      <summary>Direction in each input</summary>
      <div class="panel">{controls}</div>
    </details>
  );
}

export function PlanPanel(props: Props) {
  const { plan, change } = props;
  const { method } = plan;
  const bind = <Name extends keyof Plan>(name: Name) => ({
    value: plan[name],
    onChange: (value: Plan[Name]) => change({ [name]: value }),
  });
  return (
    <section class="panel plan" aria-label="What to fit">
      <Columns {...props} />
      <h2>Fit</h2>
      <Select
        {...bind('method')}
        label="Method"
        options={{ ...methodLabels, additive: ADDITIVE.label }}
      />
      <p class="about">
        {(method === 'additive' ? ADDITIVE : methods[method]).about}
        {method !== 'additive' && plan.inputs.length > MANY_INPUTS && (
          <b> With this many inputs, try the sparse additive model.</b>
        )}
      </p>
      {method !== 'additive' && (
        <>
          <ShapeControl {...bind('shape')} />
          {has(method, 'monotone') && <Directions {...props} />}
          {has(method, 'cells') && <CellsControl {...bind('cells')} />}
          {has(method, 'planes') && <PlanesControl {...bind('planes')} />}
          {has(method, 'tuned') && (
            <Check {...bind('tuned')} label="Bound the slopes, by cross-validation" />
          )}
          {has(method, 'loss') && <LossControl loss={bind('loss')} level={bind('level')} />}
        </>
      )}
    </section>
  );
}
