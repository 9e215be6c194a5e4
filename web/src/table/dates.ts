// Dates as people write them. A date's value is its year with a fraction, such as 2020.5.
import { range } from 'd3-array';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const LONGEST_DATE = 60;
const TIME =
  /(?:T|,?\s+)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?\s*(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:[-/年]|\. ?)(\d\d?)(?:[-/月]|\. ?)(\d\d?)[.日]?$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d?)$/;
const MONTH_ONLY = /^(?:(\d{4})[-/M](\d\d)|(\d\d?)[-/](\d{4}))$/;
const QUARTER = /^(?:(\d{4})[- ]?Q([1-4])|Q([1-4])[- /](\d{4}))$/;
const NAMED_MONTH =
  /^(?:\p{L}+\.?, )?(?:(\d\d?)\.?[- ]?(?:de )?(\p{L}{3,})\.?|(\p{L}{3,})\.?(?: (\d\d?)(?:st|nd|rd|th)?)?),?[- ](?:de )?(\d{4}|\d\d)$/u;
/** Excel's rule: 29 is 2029, and 30 is 1930. */
const LAST_SHORT_YEAR = 29;
const MONTH_LANGUAGES = ['en', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'pl'];

let monthsByName: Map<string, number> | undefined;

function monthNamed(name: string): number {
  monthsByName ??= new Map(
    MONTH_LANGUAGES.flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        return range(12).map(
          (m) => [format(Date.UTC(2000, m)).toLowerCase().replace('.', ''), m + 1] as const,
        );
      }),
    ),
  );
  return monthsByName.get(name.toLowerCase()) ?? Number.NaN;
}

function fullYear(digits: string): number {
  if (digits.length > 2) return Number(digits);
  return Number(digits) + (Number(digits) > LAST_SHORT_YEAR ? 1900 : 2000);
}

/** The year, the month from 1, and the day. */
function calendarDay(text: string, order: DateOrder): number[] | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [, first, , second, last] = yearLast;
    if ((order === 'ymd' ? first : last).length < 2) return undefined;
    if (order === 'ymd') return [fullYear(first), Number(second), Number(last)];
    const [day, month] = order === 'dmy' ? [first, second] : [second, first];
    return [fullYear(last), Number(month), Number(day)];
  }
  const month = MONTH_ONLY.exec(text);
  if (month) return [Number(month[1] ?? month[4]), Number(month[2] ?? month[3]), 1];
  const quarter = QUARTER.exec(text);
  if (quarter)
    return [Number(quarter[1] ?? quarter[4]), 3 * Number(quarter[2] ?? quarter[3]) - 2, 1];
  const named = NAMED_MONTH.exec(text);
  if (!named) return undefined;
  return [fullYear(named[5]), monthNamed(named[2] ?? named[3]), Number(named[1] ?? named[4] ?? 1)];
}

function secondsOf([, hours, minutes, seconds = '0', half, sign, ...offset]: string[]): number {
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const ahead = sign ? Number(`${sign}1`) * (60 * Number(offset[0]) + Number(offset[1] ?? 0)) : 0;
  return 60 * (60 * hour + Number(minutes) - ahead) + Number(seconds.replace(',', '.'));
}

function yearOf(date: Date): number {
  const year = date.getUTCFullYear();
  const start = Date.UTC(year, 0);
  return year + (date.getTime() - start) / (Date.UTC(year + 1, 0) - start);
}

export function dateOf(year: number): Date {
  const whole = Math.floor(year);
  const start = Date.UTC(whole, 0);
  return new Date(Math.round(start + (year - whole) * (Date.UTC(whole + 1, 0) - start)));
}

/** NaN for anything but a date. `order` decides only dates such as 01/02/2024. */
export function parseDate(cell: string, order: DateOrder = 'dmy'): number {
  if (cell.length > LONGEST_DATE || !/\d/.test(cell)) return Number.NaN;
  const time = cell.includes(':') ? TIME.exec(cell) : null;
  const found = calendarDay(cell.slice(0, time?.index), order);
  if (!found) return Number.NaN;
  const [year, month, day] = found;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1) return Number.NaN;
  return yearOf(new Date(midnight.getTime() + (time ? 1000 * secondsOf(time) : 0)));
}

export const isDate = (cell: string): boolean =>
  DATE_ORDERS.some((order) => !Number.isNaN(parseDate(cell, order)));

/** Whether the cell's meaning depends on the order. */
export const hasOrder = (cell: string): boolean => /^\d\d?([-/]|\. ?)\d\d?\1/.test(cell);

/** In ISO's order, with the time only where there is one. */
export const spellDate = (date: Date): string =>
  date
    .toISOString()
    .replace(/(T00:00)?(:00)?(\.000)?Z$/, '')
    .replace('T', ' ');
