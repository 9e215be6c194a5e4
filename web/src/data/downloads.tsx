import type { ExportFormat } from 'convex-regression';
import { useEffect, useState } from 'preact/hooks';
import { keysOf } from '../link/fields.js';
import { Select } from '../ui/controls.js';
import { download } from '../ui/download.js';
import { formatNumber } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Status } from '../work/status.js';
import { useTask } from '../work/use-task.js';
import type { ModelView } from './tasks.js';

const FORMATS: Record<ExportFormat, [label: string, file: string]> = {
  javascript: ['JavaScript', 'model.js'],
  python: ['Python', 'model.py'],
  spreadsheet: ['Spreadsheet formula', 'formula.txt'],
  lp: ['Linear program', 'model.lp'],
};

const SIZES = {
  0: 'The model exactly',
  5: 'At most 5 planes',
  20: 'At most 20 planes',
  100: 'At most 100 planes',
};

function Download({ onClick, children }: { onClick(): void; children: string }) {
  return (
    <button type="button" onClick={onClick}>
      <Icon name="download" /> {children}
    </button>
  );
}

function Exports({ json }: { json: string }) {
  const [planes, setPlanes] = useState(0);
  const [request, setRequest] = useState<{
    json: string;
    format: ExportFormat;
    planes: number;
    at: number;
  }>();
  const task = useTask('exportModel', request?.json === json ? request : undefined);
  const { input, output } = task;
  useEffect(() => {
    if (input && output) download(FORMATS[input.format][1], 'text/plain', output.text);
  }, [input, output]);
  const choose = (count: number) => {
    setPlanes(count);
    setRequest(undefined);
  };
  // The package points to a function, where the page has a menu.
  const error = task.error?.includes('toMaxAffine')
    ? 'This format needs a model of a few planes. Choose how many under “Export”.'
    : task.error;
  return (
    <>
      <div class="actions exports">
        <Select label="Export" options={SIZES} value={planes} onChange={choose} />
        {keysOf(FORMATS).map((format) => (
          <Download
            key={format}
            onClick={() => setRequest({ json, format, planes, at: performance.now() })}
          >
            {FORMATS[format][0]}
          </Download>
        ))}
      </div>
      <Status tasks={[{ ...task, error }]} doing="Exporting" />
      {output?.maxError !== undefined && (
        <p class="caption">
          The export differs from the model by at most {formatNumber(output.maxError)}.
        </p>
      )}
    </>
  );
}

interface Props {
  view: ModelView;
  onTable?(): void;
  onFigure(): void;
}

export function Downloads({ view, onTable, onFigure }: Props) {
  return (
    <section class="card" aria-label="Download">
      <h2>Download</h2>
      <div class="actions">
        {onTable && <Download onClick={onTable}>Fitted table</Download>}
        <Download onClick={() => download('model.json', 'application/json', view.json)}>
          Model
        </Download>
        {view.slices.length > 0 && <Download onClick={onFigure}>Figure</Download>}
      </div>
      {view.kind === 'convex' && <Exports json={view.json} />}
    </section>
  );
}
