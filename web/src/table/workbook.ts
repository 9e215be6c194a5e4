// An .xlsx workbook's sheets, each as the text of a table. Loaded on demand.
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/universal';
import { spellDate } from './dates.js';
import { TableError } from './error.js';
import { ONE_GROUP } from './numbers.js';

export interface Sheet {
  name: string;
  /** One line for each of the sheet's rows, so that lines and rows have the same numbers. */
  text: string;
  separator: string;
}

const SEPARATOR = '\t';
/** A workbook is packed, and holds several times its size in text. */
const MAX_MEGABYTES = 25;
/** As many as a spreadsheet shows. */
const DIGITS = 15;

function spell(cell: unknown): string {
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime())
      ? ''
      : spellDate(new Date(1000 * Math.round(cell.getTime() / 1000)));
  if (typeof cell !== 'number') return String(cell ?? '').replace(/[\r\n]+/g, ' ');
  const figure = String(Number(cell.toPrecision(DIGITS)));
  // A stored number is not in doubt, and the zero says so.
  return ONE_GROUP.test(figure) ? `${figure}0` : figure;
}

/** The sheets that hold anything. */
export async function readSheets(file: Blob): Promise<Sheet[]> {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new TableError(
      `This workbook is ${Math.ceil(file.size / 1e6)} MB, and the page reads up to ` +
        `${MAX_MEGABYTES} MB. Save the sheet that you need as CSV.`,
    );
  }
  const sheets = await readWorkbook(file).catch(() => {
    throw new TableError(
      'This is not an .xlsx workbook, or it is damaged or has a password. ' +
        'Save it as .xlsx or CSV, or copy its cells and paste them here.',
    );
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw new TableError('The workbook is empty.');
  return filled.map(({ sheet, data }) => ({
    name: sheet,
    separator: SEPARATOR,
    text: Papa.unparse(
      data.map((row) => row.map(spell)),
      { delimiter: SEPARATOR },
    ),
  }));
}
