const whole = new Intl.NumberFormat('en');
const significant = new Intl.NumberFormat('en', {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

const withMinus = (text: string): string => text.replaceAll('-', '−');

/** To three significant digits, or a dash for no value. */
export function formatNumber(value: number | undefined): string {
  if (value === undefined || Number.isNaN(value)) return '–';
  if (value === 0) return '0';
  const size = Math.abs(value);
  return withMinus(size < 1e-4 || size >= 1e7 ? value.toExponential(1) : significant.format(value));
}

/** With at least `digits` significant digits, and all of the whole part and one more. */
export function formatPrecisely(value: number, digits = 6): string {
  const places = Math.floor(Math.log10(Math.abs(value) || 1)) + 1;
  return String(Number(value.toPrecision(Math.min(Math.max(digits, places + 1), 15))));
}

export const formatTick = (value: number): string => withMinus(String(value));

export const formatCount = (count: number): string => whole.format(count);

export const plural = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatSeconds(seconds: number): string {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return seconds < 1e-4 ? '< 0.1 ms' : `${(1000 * seconds).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

export const formatPercent = (share = Number.NaN): string =>
  Number.isNaN(share) ? '–' : `${(100 * share).toFixed(1)}%`;
