import { useMemo, useState } from 'preact/hooks';
import type { Answers, Table } from '../table/read.js';
import { writeTable } from '../table/write.js';
import { download } from '../ui/download.js';
import { Status } from '../work/status.js';
import { type Task, useStable, useTask } from '../work/use-task.js';
import { Comparison } from './comparison.js';
import { candidatesFor, columnsOf, fitOptions, type Plan, type Selection, select } from './plan.js';
import { PlanPanel } from './plan-panel.js';
import { type Loaded, Preview } from './preview.js';
import { Results } from './results.js';

interface Props {
  loaded: Loaded;
  plan: Plan;
  change(patch: Partial<Plan>): void;
  onAnswer(answers: Answers): void;
}

/** A band takes hundreds of fits, so for more numbers than this it waits to be asked for. */
const SMALL_TABLE = 800;

/** Why nothing can be fitted yet, in the table's own words. */
function obstacle(table: Table, plan: Plan, { data, rows }: Selection): string | undefined {
  if (plan.inputs.length === 0) return 'Choose at least one column to predict from.';
  if (columnsOf(table, plan).some(({ ambiguousRow }) => ambiguousRow !== undefined)) {
    return 'Answer the question about the numbers first.';
  }
  if (rows.length === 0) return 'No row has a number in all of these columns. Choose fewer.';
  const negative = data.weights?.findIndex((weight) => weight < 0) ?? -1;
  if (negative < 0) return undefined;
  return `The weight on line ${table.lines[rows[negative]]} is negative. Choose another column.`;
}

function useBand({ input, output: view, pending }: Task<'fitTable'>) {
  const [askedFor, setAskedFor] = useState<unknown>();
  const options = input?.options === 'additive' ? undefined : input?.options;
  const possible = input && view && options && !pending;
  const wanted = possible && (input.data.x.data.length <= SMALL_TABLE || askedFor === view);
  const task = useTask(
    'band',
    wanted ? { data: input.data, options, base: view.base, slices: view.slices } : undefined,
  );
  const control =
    possible && !wanted ? (
      <button type="button" onClick={() => setAskedFor(view)}>
        Add a confidence band
      </button>
    ) : task.error ? (
      <p class="caption">No band. {task.error}</p>
    ) : (
      <Status tasks={[task]} doing="Finding the band" />
    );
  return { band: task.input?.slices === view?.slices ? task.output : undefined, control };
}

function downloadFitted(table: Table, { data, rows }: Selection, fitted: Float64Array): void {
  const spread = (valueAt: (k: number) => number) => {
    const values = new Float64Array(table.lines.length).fill(Number.NaN);
    for (const [k, row] of rows.entries()) values[row] = valueAt(k);
    return values;
  };
  const added = [
    { name: 'fitted', values: spread((k) => fitted[k]) },
    { name: 'residual', values: spread((k) => data.y[k] - fitted[k]) },
  ];
  download('fitted.csv', 'text/csv', writeTable(table, added));
}

export function Analysis({ loaded, plan, change, onAnswer }: Props) {
  const { table } = loaded;
  const columns = useStable({ output: plan.output, inputs: plan.inputs, weights: plan.weights });
  const selection = useMemo(() => select(table, columns), [table, columns]);
  const { data } = selection;
  const blocked = obstacle(table, plan, selection);
  const options = useStable(
    plan.method === 'additive' ? plan.method : fitOptions(plan.method, plan),
  );
  const candidates = useStable(candidatesFor(plan));
  const task = useTask('fitTable', blocked ? undefined : { data, options });
  const { band, control } = useBand(task);
  // While another method runs, the last fit stays in view, dimmed. A fit of other columns does not.
  const view = task.input?.data === data ? task.output : undefined;
  const opposite = plan.shape === 'convex' ? 'concave' : 'convex';
  // With thousands of columns these are slow to draw, so progress reports must not repeat that.
  const choices = useMemo(
    () => (
      <>
        <Preview loaded={loaded} plan={plan} leftOut={selection.leftOut} onAnswer={onAnswer} />
        <PlanPanel table={loaded.table} plan={plan} change={change} />
      </>
    ),
    [loaded, plan, selection, change, onAnswer],
  );

  return (
    <div class="analysis">
      {choices}
      <div class="results" aria-busy={task.pending}>
        {blocked && <p class="notice">{blocked}</p>}
        <Status tasks={[task]} />
        {view?.wrongShape && !task.pending && (
          <div class="notice">
            <p>A {opposite} function fits these rows far better.</p>
            <button type="button" onClick={() => change({ shape: opposite })}>
              Make it {opposite}
            </button>
          </div>
        )}
        {view && (
          <div class="cards" inert={task.pending}>
            <Results
              view={view}
              output={table.columns[plan.output].name}
              data={data}
              band={band}
              bandControl={control}
              onTable={() => downloadFitted(table, selection, view.fitted)}
              comparison={
                plan.method !== 'additive' && (
                  <Comparison
                    data={data}
                    candidates={candidates}
                    method={plan.method}
                    onChoose={(method) => change({ method })}
                  />
                )
              }
            />
          </div>
        )}
      </div>
    </div>
  );
}
