import { useMemo, useState } from 'preact/hooks';
import { Status } from '../work/status.js';
import { useTask } from '../work/use-task.js';
import type { ModelView } from './tasks.js';

const sixDigits = (value: number): string => String(Number(value.toPrecision(6)));

export function Predictor({ view, output }: { view: ModelView; output: string }) {
  const { json, names, used, base, domain } = view;
  // As typed, so that a half-written number stays in its field.
  const [rows, setRows] = useState([base.map(sixDigits)]);
  const complete = useMemo(() => rows.filter((row) => !row.includes('')), [rows]);
  const points = useMemo(() => complete.map((row) => row.map(Number)), [complete]);
  const task = useTask('predict', points.length > 0 ? { json, points } : undefined);
  const predictionAt = (row: string[]) => {
    const value = task.pending ? undefined : task.output?.[complete.indexOf(row)];
    if (value === undefined) return '–';
    const outside = used.some(
      (j) => Number(row[j]) < domain.lower[j] || Number(row[j]) > domain.upper[j],
    );
    return (
      <>
        <b>{sixDigits(value)}</b> {outside && <span class="caption">beyond the data</span>}
      </>
    );
  };
  return (
    <section class="card predictor" aria-label="Predict">
      <h2>Predict</h2>
      <div class="scroller">
        <table>
          <thead>
            <tr>
              {used.map((j) => (
                <th key={j} scope="col">
                  {names[j]}
                </th>
              ))}
              <th scope="col" class="prediction">
                {output}
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row, i) => (
              <tr key={i}>
                {used.map((j) => (
                  <td key={j}>
                    <input
                      type="number"
                      step="any"
                      aria-label={`${names[j]}, point ${i + 1}`}
                      defaultValue={row[j]}
                      onInput={(event) =>
                        setRows(rows.with(i, row.with(j, event.currentTarget.value)))
                      }
                    />
                  </td>
                ))}
                <td class="prediction">
                  <output>{predictionAt(row)}</output>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Status tasks={[task]} doing="Predicting" />
      <div class="actions">
        <button type="button" onClick={() => setRows([...rows, [...rows[rows.length - 1]]])}>
          Add a point
        </button>
      </div>
    </section>
  );
}
