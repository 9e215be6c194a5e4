import type { Spreadsheet } from 'convex-regression';
import { useEffect, useState } from 'preact/hooks';
import { keysOf } from '../../link/fields.js';
import { columnLetter } from '../../table/cells.js';
import { DownloadButton } from '../../ui/buttons.js';
import { Select } from '../../ui/controls.js';
import { download } from '../../ui/download.js';
import { formatPrecisely } from '../../ui/format.js';
import { Status } from '../../work/status.js';
import { useTask } from '../../work/use-task.js';
import type { ExportRequest } from '../tasks/export.js';
import { type Subject, TEMPLATE_ROW } from './subject.js';

type Format = ExportRequest['format'];

const FORMATS: Record<Format, [label: string, file: string]> = {
  workbook: ['Workbook', 'model.xlsx'],
  spreadsheet: ['Spreadsheet formula', 'formula.txt'],
  javascript: ['JavaScript', 'model.js'],
  python: ['Python', 'model.py'],
  lp: ['Linear program', 'model.lp'],
};

const SIZES = {
  0: 'The model exactly',
  5: 'At most 5 planes',
  20: 'At most 20 planes',
  100: 'At most 100 planes',
};

const MOST_NAMED = 12;

/** To three digits, and never less, since it is stated as a bound. */
function roundedUp(value: number): string {
  const unit = 10 ** (Math.floor(Math.log10(value || 1)) - 2);
  return formatPrecisely(Math.ceil(value / unit) * unit, 3);
}

/** What an export needs of the sheet that it is for, and what to tell the user about it. */
function layoutFor(
  format: Format,
  subject: Subject,
): Pick<ExportRequest, 'cells'> & { note?: string } {
  const { view, selection } = subject;
  if (format === 'workbook') {
    const places = selection?.inputs.map((input) => selection.table.columns.indexOf(input));
    const cells = (places ?? [...view.axes.keys()]).map(
      (place) => columnLetter(place) + TEMPLATE_ROW,
    );
    return { cells, note: 'The column “prediction” is a formula. Fill it down for more rows.' };
  }
  if (format !== 'spreadsheet') return {};
  if (!selection)
    return { note: 'The formula reads the inputs from A2, B2 and so on, in the model’s order.' };
  const { table, inputs } = selection;
  const row = table.rows.find(({ line }) => line === table.lines[0])?.sheetRow;
  const at = (position: number) => `${columnLetter(position)}${row}`;
  const cells = inputs.map(({ position }) => at(position));
  const free = at(table.columns[table.columns.length - 1].position + 1);
  const sheet = table.turned ? 'the turned table' : 'your sheet';
  const read = cells.length > MOST_NAMED ? `the inputs on row ${row}` : cells.join(', ');
  return {
    cells,
    note: `Paste the formula into ${free} of ${sheet}, and fill down. It reads ${read}.`,
  };
}

async function save({ format }: ExportRequest, content: string | Spreadsheet, subject: Subject) {
  const [, name] = FORMATS[format];
  if (typeof content === 'string') return download(name, 'text/plain', content);
  const { workbookOf } = await import('./workbook.js');
  const file = await workbookOf(subject, content);
  download(name, file.type, file);
}

export function Exports(subject: Subject) {
  const { view, selection } = subject;
  const [planes, setPlanes] = useState(0);
  // The time makes each press a new request.
  const [request, setRequest] = useState<ExportRequest & { note?: string; time: number }>();
  const [failure, setFailure] = useState<string>();
  const task = useTask('exportModel', request);
  const { input, output } = task;
  useEffect(() => {
    setFailure(undefined);
    if (input && output)
      save(input, output.content, subject).catch(({ message }) => setFailure(message));
  }, [output]);
  const hasPlanes = view.kind === 'convex';
  const choose = (count: number) => {
    setPlanes(count);
    setRequest(undefined);
  };
  const ask = (format: Format) => () =>
    setRequest({
      json: view.json,
      format,
      planes,
      data: planes ? selection?.data : undefined,
      time: performance.now(),
      ...layoutFor(format, subject),
    });
  return (
    <>
      <div class="actions exports">
        {hasPlanes && <Select label="Export" options={SIZES} value={planes} onChange={choose} />}
        {keysOf(FORMATS)
          .filter((format) => hasPlanes || format !== 'lp')
          .map((format) => (
            <DownloadButton key={format} onClick={ask(format)}>
              {FORMATS[format][0]}
            </DownloadButton>
          ))}
      </div>
      <Status tasks={[{ ...task, error: task.error ?? failure }]} doing="Exporting" />
      {output && !task.pending && (
        <p class="caption">
          {request?.note}{' '}
          {output.maxError !== undefined &&
            (selection
              ? `On your rows, the export differs from the model by at most ${roundedUp(output.maxError)}.`
              : `The largest difference from the model that a search found is ${roundedUp(output.maxError)}.`)}
        </p>
      )}
    </>
  );
}
