// From cells to numbers. Each column's decimal mark is inferred, or else asked for.
import { type DecimalMark, isMissing, parseDate, parseNumber } from './numbers.js';

export interface Column {
  name: string;
  kind: 'number' | 'date' | 'text';
  cells: string[];
  /** NaN where a cell has no number. Dates are years with a fraction. */
  values: Float64Array;
  /** The row of a cell such as 1,234 whose meaning is still open. All such cells are NaN. */
  ambiguousRow?: number;
}

/** A column's values under each decimal mark, and the marks that some cell proves. */
interface Readings {
  '.': Float64Array;
  ',': Float64Array;
  proven: Set<DecimalMark>;
}

function readBothWays(cells: string[]): Readings {
  const point = new Float64Array(cells.length);
  const comma = new Float64Array(cells.length);
  const proven = new Set<DecimalMark>();
  cells.forEach((cell, i) => {
    point[i] = parseNumber(cell, '.');
    comma[i] = parseNumber(cell, ',');
    if (Number.isNaN(point[i]) !== Number.isNaN(comma[i])) {
      proven.add(Number.isNaN(comma[i]) ? '.' : ',');
    }
  });
  return { '.': point, ',': comma, proven };
}

function isMostlyNumbers(cells: string[], hasNumber: (i: number) => boolean): boolean {
  let numbers = 0;
  let words = 0;
  cells.forEach((cell, i) => {
    if (hasNumber(i)) numbers++;
    else if (!isMissing(cell)) words++;
  });
  return numbers > 0 && numbers >= words;
}

function resolve(readings: Readings, mark: DecimalMark | undefined) {
  let ambiguousRow: number | undefined;
  const values = readings['.'].map((point, i) => {
    const comma = readings[','][i];
    if (Number.isNaN(point)) return comma;
    if (Number.isNaN(comma) || comma === point) return point;
    if (mark) return readings[mark][i];
    ambiguousRow ??= i;
    return Number.NaN;
  });
  return { values, ambiguousRow };
}

const only = (marks: Set<DecimalMark>): DecimalMark | undefined =>
  marks.size === 1 ? [...marks][0] : undefined;

export function readColumns(
  named: { name: string; cells: string[] }[],
  separator: string,
  answer: DecimalMark | undefined,
): { columns: Column[]; decimal: DecimalMark } {
  const numeric = named.map(({ cells }) => {
    const read = readBothWays(cells);
    const hasNumber = (i: number) => !Number.isNaN(read['.'][i]) || !Number.isNaN(read[','][i]);
    return isMostlyNumbers(cells, hasNumber) ? read : undefined;
  });
  const provenInFile = new Set(numeric.flatMap((read) => [...(read?.proven ?? [])]));

  function markOf({ proven }: Readings, cells: string[]): DecimalMark | undefined {
    if (proven.size > 0) return only(proven) ?? answer;
    // Between commas, 1.234 is the standard spelling of a fraction. Another column's "1,5" may be
    // a list, so it only raises the question.
    if (separator === ',' && !cells.some((cell) => cell.includes(','))) {
      return provenInFile.has(',') ? answer : '.';
    }
    return only(provenInFile) ?? answer;
  }

  const columns = named.map(({ name, cells }, j): Column => {
    const read = numeric[j];
    if (read) return { name, cells, kind: 'number', ...resolve(read, markOf(read, cells)) };
    const values = Float64Array.from(cells, parseDate);
    if (isMostlyNumbers(cells, (i) => !Number.isNaN(values[i]))) {
      return { name, cells, kind: 'date', values };
    }
    return { name, cells, kind: 'text', values: values.fill(Number.NaN) };
  });
  return { columns, decimal: only(provenInFile) ?? answer ?? '.' };
}
