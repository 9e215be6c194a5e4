// From text to rows of cells.
import { greatest, mode, sum } from 'd3-array';
import Papa from 'papaparse';
import { TableError } from './error.js';
import { looksNumeric } from './numbers.js';

export interface Row {
  /** In the file, from 1. */
  line: number;
  cells: string[];
}

/** Ties go to the earlier. With the space in the separator, a quote after it opens a field. */
const SEPARATORS = ['\t', ';', '|', ',', '; ', ', ', ' '];
/** More than a spreadsheet holds. */
const MAX_COLUMNS = 20_000;
const SAMPLE_ROWS = 60;
const SAMPLE_CHARACTERS = 1_000_000;

/** Stops at the first broken quote, and gives its line. Rows without any text are dropped. */
function split(text: string, separator: string, limit = Number.POSITIVE_INFINITY) {
  const rows: Row[] = [];
  let brokenLine: number | undefined;
  let line = 1;
  let position = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      let cells = data.map((cell) => cell.trim());
      if (separator === ' ') cells = cells.filter(Boolean);
      if (errors.length > 0) brokenLine = line;
      else if (cells.some(Boolean)) rows.push({ line, cells });
      for (; position < meta.cursor; position++) if (text[position] === '\n') line++;
      if (brokenLine || rows.length >= limit) parser.abort();
    },
  });
  return { rows, brokenLine };
}

/** How many digits end up in whole numbers, in rows of the usual width. */
function score(sample: string, separator: string): number {
  const rows = split(sample, separator, SAMPLE_ROWS).rows.filter(({ cells }) => cells.length > 1);
  const width = mode(rows.map(({ cells }) => cells.length));
  const cells = rows.flatMap((row) => (row.cells.length === width ? row.cells : []));
  return sum(cells, (cell) => (looksNumeric(cell) ? cell.replace(/\D/g, '').length : 0));
}

export function splitRows(file: string): { rows: Row[]; separator: string } {
  let declared: string | undefined;
  // Lines that are not part of the table are emptied, so that the others keep their numbers.
  const text = file
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```.*$/gm, '')
    .replace(/^"?sep=([\t;|,])"?$/im, (_, separator) => {
      declared = separator;
      return '';
    });
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const separator = declared ?? greatest(SEPARATORS, (one) => score(sample, one)) ?? ',';
  const { rows, brokenLine } = split(text, separator);
  if (brokenLine) {
    throw new TableError(
      `Line ${brokenLine} has a quotation mark that is not closed where its cell ends. ` +
        'Close it, or write it twice ("") if it belongs to the text.',
    );
  }
  const wide = rows.find(({ cells }) => cells.length > MAX_COLUMNS);
  if (wide) {
    throw new TableError(
      `Line ${wide.line} has ${wide.cells.length} cells, and the page reads up to ${MAX_COLUMNS} ` +
        'columns. Put each observation on a line of its own.',
    );
  }
  return { rows, separator: separator[0] };
}
