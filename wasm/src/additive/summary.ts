import { callCore } from '../call-core.js';
import {
  covariateLines,
  type Line,
  laidOut,
  plain,
  rSquaredLines,
  statusAdvice,
  statusLine,
  under,
} from '../model/summary.js';
import { counted, rounded } from '../text.js';
import type { AdditiveFunction, AdditiveReport, AdditiveResult, Component } from './result.js';

const mostComponents = 12;
const samplePoints = 64;
/** A turn back by less than this share of a component's span goes unmentioned. */
const leastSwing = 0.1;
/** An R² that only rows which the fit has set aside can cause. */
const clearlyWorseThanMean = -0.1;

function valuesAlong(model: AdditiveFunction, component: Component): Float64Array {
  const { input, knots } = component;
  const [low, high] = [model.domain.lower[input], model.domain.upper[input]];
  const places =
    'slopes' in component
      ? [low, ...knots.filter((knot) => knot > low && knot < high), high]
      : Array.from({ length: samplePoints + 1 }, (_, k) => low + ((high - low) * k) / samplePoints);
  return callCore('additiveComponent', model, input, Float64Array.from(places));
}

/** Such as "rises, then falls". */
function course(values: Float64Array): string {
  const swing = leastSwing * (Math.max(...values) - Math.min(...values));
  const moves: string[] = [];
  let [least, most] = [values[0], values[0]];
  for (const value of values) {
    [least, most] = [Math.min(least, value), Math.max(most, value)];
    const move = moves.at(-1) !== 'rises' && value - least > swing ? 'rises' : 'falls';
    if (move === 'falls' && (moves.at(-1) === 'falls' || most - value <= swing)) continue;
    moves.push(move);
    [least, most] = [value, value];
  }
  return moves.length > 3 ? `turns ${moves.length - 1} times` : moves.join(', then ') || 'flat';
}

function componentLines({ model, names }: AdditiveResult): Line[] {
  const covariates = new Set(model.covariates?.map(({ input }) => input));
  const curves = model.components.filter(({ input }) => !covariates.has(input));
  const texts = curves
    .sort((a, b) => b.size - a.size)
    .slice(0, mostComponents)
    .map((component) => {
      const name = plain(names[component.input]);
      const isLine = 'slopes' in component && component.slopes.length === 1;
      const form = isLine
        ? `a line of slope ${rounded(component.slopes[0])}`
        : course(valuesAlong(model, component));
      return `${name} (size ${rounded(component.size)}): ${form}`;
    });
  if (curves.length > texts.length) texts.push(`and ${curves.length - texts.length} smaller`);
  return under('components', texts);
}

function methodLines(report: AdditiveReport): Line[] {
  const { kernel, rank, sparsity, smoothness, refitSmoothness, objective, gap } = report;
  const status = statusLine(report);
  if (report.adaptive) return [status];
  const refit = refitSmoothness === undefined ? '' : `; refitted at ${rounded(refitSmoothness)}`;
  return [
    ['kernel', `${kernel}, rank ${rank}`],
    ['penalties', `sparsity ${rounded(sparsity)}, smoothness ${rounded(smoothness)}${refit}`],
    status,
    ['objective', `${rounded(objective)} (gap ${gap.toExponential(0)})`],
  ];
}

function advice({ model, report }: AdditiveResult): string[] {
  if (report.adaptive && (report.rSquared ?? 0) < clearlyWorseThanMean) {
    return [
      'A few rows are missed by far: see residuals. If an input has a code such as 999 there, remove those rows.',
    ];
  }
  if (model.components.length > 0 || !report.adaptive || report.status === 'time-limit') return [];
  return [
    'No input has a clear effect of its own. If y does vary with x, check shape and monotone; if the inputs act only together, try fit.',
  ];
}

export function summariseAdditive(result: AdditiveResult): string {
  const { model, names, fitted, report } = result;
  const lines = [...componentLines(result), ...covariateLines(result), ...rSquaredLines(report)];
  if (report.heldOutError !== undefined)
    lines.push(['held-out error', rounded(report.heldOutError)]);
  const rows = fitted.length > 0 ? `, fitted to ${counted(fitted.length, 'row')}` : '';
  return [
    `Additive model using ${model.components.length} of ${counted(names.length, 'input')}${rows}`,
    ...laidOut([...lines, ...methodLines(report)]),
    ...advice(result),
    ...statusAdvice(report),
  ].join('\n');
}
