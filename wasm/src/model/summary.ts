// The lines that the summaries of both kinds of model share.

import type { Report } from '../report.js';
import { quoted, rounded } from '../text.js';
import { namedCovariates } from './covariates.js';
import type { FitResult } from './result.js';

export type Line = [label: string, text: string];

const mostCovariates = 12;

export const plain = (text: string): string => quoted(text).slice(1, -1);

/** Several lines under one label. */
export const under = (label: string, texts: string[]): Line[] =>
  texts.map((text, k) => [k === 0 ? label : '', text]);

export const firstOf = (texts: string[], most: number): string[] =>
  texts.length > most
    ? [...texts.slice(0, most - 1), `and ${texts.length - most + 1} more`]
    : texts;

export const laidOut = (lines: Line[]): string[] =>
  lines.map(([label, text]) => `  ${label.padEnd(16)}${text}`.trimEnd());

/** With enough decimals to tell it from 1. */
function rSquaredText(value: number): string {
  const decimals = Math.ceil(-Math.log10(1 - Math.min(value, 1))) + 1;
  return value > -10 && decimals < 9 ? value.toFixed(Math.max(decimals, 3)) : rounded(value);
}

export function rSquaredLines({
  rSquared,
  heldOutRSquared,
  loss,
}: Pick<Report, 'rSquared' | 'heldOutRSquared' | 'loss'>): Line[] {
  if (rSquared === undefined) return [];
  const heldOut =
    heldOutRSquared === undefined ? '' : `, ${rSquaredText(heldOutRSquared)} held out`;
  return [[loss === 'log' ? 'R² of log y' : 'R²', `${rSquaredText(rSquared)} fitted${heldOut}`]];
}

export function covariateLines(result: FitResult, multiplies = false): Line[] {
  const texts = namedCovariates(result).map(({ name, coefficient, standardError }) => {
    // A category's first level has no input.
    if (!result.names.includes(name)) return `${plain(name)} (baseline)`;
    const error = standardError === undefined ? '' : ` ± ${Number(standardError.toPrecision(2))}`;
    const factor = multiplies ? ` (× ${rounded(Math.exp(coefficient))} per unit)` : '';
    return `${plain(name)} ${coefficient > 0 ? '+' : ''}${rounded(coefficient)}${error}${factor}`;
  });
  return under('covariates', firstOf(texts, mostCovariates));
}

export function statusAdvice({ status, reason }: Pick<Report, 'status' | 'reason'>): string[] {
  if (status === 'time-limit') return ['Time ran out, so a better fit may exist. Raise timeLimit.'];
  if (status !== 'inaccurate') return [];
  const why = reason === undefined ? '' : ` ${plain(reason)}`;
  return [`The fit keeps its constraints, but is not shown to be the best.${why}`];
}

export const statusLine = ({ status, seconds }: Pick<Report, 'status' | 'seconds'>): Line => [
  'status',
  `${status}, in ${Number(seconds.toPrecision(2))} s`,
];
