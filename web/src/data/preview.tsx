import type { Answers, LeftOut, Table } from '../table/read.js';
import { Check } from '../ui/controls.js';
import { formatCount, plural } from '../ui/format.js';
import type { Example } from './examples.js';
import type { Plan } from './plan.js';

export interface Loaded {
  name: string;
  text: string;
  answers: Answers;
  table: Table;
  credit?: Example['credit'];
}

interface Props {
  loaded: Loaded;
  plan: Plan;
  leftOut: LeftOut[];
  onAnswer(answers: Answers): void;
}

const PREVIEW_ROWS = 5;
const PREVIEW_COLUMNS = 40;
const LISTED = 100;

const shortened = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

function Lines({ summary, items }: { summary: string; items: { line: number; text: string }[] }) {
  if (items.length === 0) return null;
  return (
    <details>
      <summary>{summary}</summary>
      <ul>
        {items.slice(0, LISTED).map(({ line, text }) => (
          <li key={line}>
            Line {line}: {shortened(text)}
          </li>
        ))}
        {items.length > LISTED && <li>and {formatCount(items.length - LISTED)} more</li>}
      </ul>
    </details>
  );
}

function Question({ loaded: { table }, onAnswer }: Props) {
  const column = table.columns.find(({ ambiguousRow }) => ambiguousRow !== undefined);
  if (column?.ambiguousRow === undefined) return null;
  const cell = column.cells[column.ambiguousRow];
  const [mark, other] = cell.includes(',') ? ([',', '.'] as const) : (['.', ','] as const);
  const [whole, rest] = cell.split(mark).map((part) => part.replace(/\D/g, ''));
  return (
    <div class="notice" role="alert">
      <p>
        What does <b>{cell}</b> mean, on line {table.lines[column.ambiguousRow]} in “{column.name}”?
      </p>
      <button type="button" onClick={() => onAnswer({ decimal: other })}>
        Thousands: {whole + rest}
      </button>
      <button type="button" onClick={() => onAnswer({ decimal: mark })}>
        A fraction: {whole} and {rest}/1000
      </button>
    </div>
  );
}

function Notes({ loaded: { table, text, answers }, leftOut, onAnswer }: Props) {
  const numbers = table.columns.filter(({ kind }) => kind === 'number');
  const gaps = leftOut.map(({ line, column, cell }) => ({
    line,
    text: cell === '' ? `“${column}” is empty` : `“${column}” holds “${cell}”`,
  }));
  const skipped = table.skipped.map(({ line, cells }) => ({
    line,
    text: cells.filter(Boolean).join(' · '),
  }));
  return (
    <div class="caption notes">
      <div class="left-out">
        <Lines
          summary={`${plural(gaps.length, 'row')} left out for a missing or unreadable number`}
          items={gaps}
        />
      </div>
      <Lines
        summary={`${plural(skipped.length, 'line')} skipped as titles, units or totals`}
        items={skipped}
      />
      {table.columns.some(({ kind }) => kind === 'date') && (
        <p>Dates are read as years: 2020-07-02 is 2020.5.</p>
      )}
      {numbers.some(({ cells }) => cells[0].endsWith('%')) && (
        <p>Percentages are read as fractions: 12% is 0.12.</p>
      )}
      {text.includes('\uFFFD') && (
        <p class="left-out">
          Some characters are not UTF-8, and show as �. Save the file as “CSV UTF-8” to keep them.
        </p>
      )}
      {answers.decimal && (
        <p>
          Read with a decimal {answers.decimal === '.' ? 'point' : 'comma'}.{' '}
          <button type="button" onClick={() => onAnswer({ decimal: undefined })}>
            Ask me again
          </button>
        </p>
      )}
      {(!table.hasHeader || answers.namesFirst) && (
        <Check
          label="The first row holds the columns’ names"
          value={answers.namesFirst ?? false}
          onChange={(namesFirst) => onAnswer({ namesFirst })}
        />
      )}
    </div>
  );
}

function roleOf(j: number, { output, inputs, weights }: Plan): string | undefined {
  if (j === output) return 'output';
  if (j === weights) return 'weights';
  return inputs.includes(j) ? 'input' : undefined;
}

export function Preview(props: Props) {
  const { name, table, credit } = props.loaded;
  const columns = table.columns
    .slice(0, PREVIEW_COLUMNS)
    .map((column, j) => ({ ...column, role: roleOf(j, props.plan) }));
  return (
    <section class="card preview" aria-label="Table">
      <header>
        <h2>{name}</h2>
        <p class="caption">
          {plural(table.lines.length, 'row')}, {plural(table.columns.length, 'column')}.{' '}
          {credit && (
            <>
              From the{' '}
              <a href={credit.sourceUrl} target="_blank" rel="noreferrer">
                {credit.source}
              </a>
              ,{' '}
              <a href={credit.licenceUrl} target="_blank" rel="noreferrer">
                {credit.licence}
              </a>
              .
            </>
          )}
        </p>
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scroller" tabIndex={0} aria-label="The first rows">
        <table>
          <thead>
            <tr>
              {columns.map(({ name, kind, role }) => (
                <th key={name} scope="col" class={`${kind} ${role ?? ''}`}>
                  <small>{role ?? (kind === 'text' ? 'text' : 'unused')}</small> {shortened(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.lines.slice(0, PREVIEW_ROWS).map((line, i) => (
              <tr key={line}>
                {columns.map(({ name, kind, role, cells }) => (
                  <td key={name} class={`${kind} ${role ?? ''}`}>
                    {shortened(cells[i])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Question {...props} />
      <Notes {...props} />
    </section>
  );
}
