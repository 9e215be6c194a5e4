// Numbers as spreadsheets and people write them.

export type DecimalMark = '.' | ',';

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const BARE = /^-?\d+([.,]\d+)?(e[-+]?\d+)?$/i;
const ONE_GROUP = /^-?[1-9]\d{0,2}[.,]\d{3}$/;
const ISO_DATE = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?Z?)?$/;
const MISSING = /^(|n\/?a|n\.a\.?|nan|null|none|nil|[-–—.?…]+|#[\w/]+[!?]?)$/i;
const LONGEST_NUMBER = 400;

/** Digits in threes, or in the Indian manner (12,34,567). The first digit is never 0. */
const GROUPED = /^[1-9](\d{0,2}(_\d{3})+|\d?(_\d\d)+_\d{3})$/;
const GROUP_MARKS = { '.': /[,\s'’]/g, ',': /[.\s'’]/g };

/** Strips what surrounds the digits: a sign in any of its forms, a currency, a percent sign. */
function undress(cell: string): { digits: string; sign: number; divisor: number } {
  let digits = cell
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–]/g, '-')
    .replace(/^["']|"$/g, '')
    .replace(/^([-+(]?)\p{Sc}\s*/u, '$1')
    .replace(/\s?\p{Sc}(\)?)$/u, '$1');
  const divisor = digits.endsWith('%') ? 100 : 1;
  if (divisor === 100) digits = digits.slice(0, -1).trimEnd();
  const negative = /^(?:-(.*)|\((.*)\)|(.*)-)$/.exec(digits);
  if (!negative) return { digits: digits.replace(/^\+/, ''), sign: 1, divisor };
  return { digits: negative[1] ?? negative[2] ?? negative[3], sign: -1, divisor };
}

/** The value of a trimmed cell, given its decimal mark; NaN if it has none. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  if (cell.length > LONGEST_NUMBER) return Number.NaN;
  const value = BARE.test(cell) ? parseBare(cell, mark) : parseDressed(cell, mark);
  return Number.isFinite(value) ? value : Number.NaN;
}

/** Nearly every cell of a large file is bare, so those skip the general way. */
function parseBare(cell: string, mark: DecimalMark): number {
  const other = mark === '.' ? ',' : '.';
  if (!cell.includes(other)) return Number(mark === '.' ? cell : cell.replace(',', '.'));
  return ONE_GROUP.test(cell) ? Number(cell.replace(other, '')) : Number.NaN;
}

function parseDressed(cell: string, mark: DecimalMark): number {
  if (!/[\d０-９]/.test(cell)) return Number.NaN;
  const { digits, sign, divisor } = undress(cell);
  const [whole, ...fraction] = digits.split(mark);
  const groups = whole.replace(GROUP_MARKS[mark], '_');
  if (groups !== whole && !GROUPED.test(groups)) return Number.NaN;
  const plain = [groups === whole ? whole : groups.replaceAll('_', ''), ...fraction].join('.');
  return /^[\d.]/.test(plain) && PLAIN.test(plain) ? (sign * Number(plain)) / divisor : Number.NaN;
}

/** An ISO date as a year with a fraction, such as 2020.5; NaN for anything else. */
export function parseDate(cell: string): number {
  const match = ISO_DATE.exec(cell);
  if (!match) return Number.NaN;
  const [year, month, day, hour, minute, second] = match.slice(1).map((part) => Number(part ?? 0));
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1) return Number.NaN;
  const time = midnight.getTime() + 1000 * (3600 * hour + 60 * minute + second);
  const start = Date.UTC(year, 0);
  return year + (time - start) / (Date.UTC(year + 1, 0) - start);
}

/** Whether the cell is a number under either decimal mark, or a date. */
export function looksNumeric(cell: string): boolean {
  return !(
    Number.isNaN(parseNumber(cell, '.')) &&
    Number.isNaN(parseNumber(cell, ',')) &&
    Number.isNaN(parseDate(cell))
  );
}

/** Whether the cell says "no value": empty, NA, a dash, or a spreadsheet's error. */
export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}
