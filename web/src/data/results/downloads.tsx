import { writeTable } from '../../table/write.js';
import { CopyButton, DownloadButton } from '../../ui/buttons.js';
import { download } from '../../ui/download.js';
import type { Options } from '../plan/options.js';
import { linedUp, type Selection } from '../plan/selection.js';
import type { ModelView } from '../tasks/view.js';
import { codeFor } from './code.js';
import { Exports } from './exports.js';

interface Props {
  view: ModelView;
  selection?: Selection;
  options?: Options;
  onFigure(): void;
}

function downloadFitted(selection: Selection, fitted: Float64Array): void {
  const residuals = selection.data.output.values.map((y, k) => y - fitted[k]);
  const added = [
    { name: 'fitted', values: linedUp(selection, fitted) },
    { name: 'residual', values: linedUp(selection, residuals) },
  ];
  download('fitted.csv', 'text/csv', writeTable(selection.table, added));
}

export function Downloads({ view, selection, options, onFigure }: Props) {
  return (
    <section class="card" aria-label="Download">
      <h2>Download</h2>
      <div class="actions">
        {selection && (
          <DownloadButton onClick={() => downloadFitted(selection, view.fitted)}>
            Fitted table
          </DownloadButton>
        )}
        <DownloadButton onClick={() => download('model.json', 'application/json', view.json)}>
          Model
        </DownloadButton>
        {view.slices.length > 0 && <DownloadButton onClick={onFigure}>Figure</DownloadButton>}
        {selection && options && (
          <CopyButton icon="code" text={() => codeFor(selection.data, options)}>
            Copy the code
          </CopyButton>
        )}
      </div>
      {selection && (
        <p class="caption">
          The model holds the fitted function, and no list of your rows. The code holds the rows
          that were fitted.
        </p>
      )}
      <Exports key={view.json} view={view} selection={selection} />
    </section>
  );
}
