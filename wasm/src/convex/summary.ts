// What a fit found, then how it was found, then what to do about it.
import { covariatesOf } from '../model/covariates.js';
import {
  covariateLines,
  firstOf,
  type Line,
  laidOut,
  plain,
  rSquaredLines,
  statusAdvice,
  statusLine,
  under,
} from '../model/summary.js';
import type { Report } from '../report.js';
import { counted, listed, rounded } from '../text.js';
import type { ConvexResult } from './result.js';

const mostLearners = 4;
/** An input with less than this share of the influence hardly matters. */
const leastShare = 0.02;
/** A held-out R² below this is no better than the mean, but for chance. */
const leastRSquared = 0.01;
const flatRSquared = 1e-9;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function inputLines(result: ConvexResult): Line[] {
  const { influence = [] } = result.report;
  const covariates = covariatesOf(result);
  const inputs = result.names
    .map((name, j) => ({ name: plain(name), size: influence[j] }))
    .filter((_, j) => !covariates.some(({ input }) => input === j));
  const names = (some: typeof inputs): string => listed(some.map(({ name }) => name));
  const total = inputs.reduce((sum, { size }) => sum + size, 0);
  if (inputs.length < 2 || !(total > 0))
    return under('inputs', inputs.length ? [names(inputs)] : []);
  const least = total * Math.min(leastShare, 0.5 / inputs.length);
  const idle = inputs.filter(({ size }) => size < least);
  const active = inputs
    .filter(({ size }) => size >= least)
    .sort((a, b) => b.size - a.size)
    .map(({ name, size }) => `${name} ${percent(size / total)}`);
  return [['inputs', listed(active)], ...under('hardly used', idle.length ? [names(idle)] : [])];
}

function size({ model, planeOf }: ConvexResult): Line {
  const planes = model.terms.reduce((total, term) => total + term.intercepts.length, 0);
  if (planeOf) return ['planes', String(planes)];
  return ['terms', `${model.terms.length}, with ${counted(planes, 'plane')} in all`];
}

function heldOutLines({ heldOutError, planeError }: Report): Line[] {
  if (heldOutError === undefined) return [];
  if (!planeError) return [['held-out error', rounded(heldOutError)]];
  const gain = 1 - heldOutError / planeError;
  const amount = gain > 0.995 ? 'over 99%' : percent(gain);
  const against = gain >= 0.005 ? `${amount} below a plane's` : "no lower than a plane's";
  return [['held-out error', `${rounded(heldOutError)}, ${against}`]];
}

function solverLines(report: Report): Line[] {
  const { objective, lowerBound, maxViolation, rounds, lipschitz, loss, level } = report;
  const ofLoss = loss ? ` (${loss} loss${level === undefined ? '' : `, level ${level}`})` : '';
  const lines: Line[] = [statusLine(report), ['objective', rounded(objective) + ofLoss]];
  if (lowerBound !== undefined && maxViolation !== undefined && rounds !== undefined) {
    const gap = Math.max(0, objective - lowerBound).toExponential(0);
    const violation = maxViolation.toExponential(0);
    lines.push(['certificate', `gap ${gap}, violation ${violation}, ${counted(rounds, 'round')}`]);
  }
  lines.push(...heldOutLines(report));
  if (lipschitz) lines.push(['lipschitz', listed(lipschitz.map(rounded))]);
  return lines;
}

function learnerLines({ learners = [] }: Report): Line[] {
  const texts = learners
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(
      ({ name, weight, heldOutError }) =>
        `${percent(weight).padStart(4)} ${plain(name)} (held-out error ${rounded(heldOutError)})`,
    );
  return under('learners', firstOf(texts, mostLearners));
}

/** The solvers know inputs only by number. */
function noiseLines({ report: { noise }, names }: ConvexResult): Line[] {
  const named = noise?.replace(/input (\d+)/g, (words, j) => names[Number(j)] ?? words);
  return named ? [['noise', plain(named)]] : [];
}

function shapeAdvice({ model, report, names }: ConvexResult): string[] {
  const [shape, opposite] = model.concave ? ['concave', 'convex'] : ['convex', 'concave'];
  const { oppositeShapeError, unconstrainedError, freeError, heldOutRSquared, rSquared } = report;
  const better = (error: number): string => `fits far better (held-out error ${rounded(error)})`;
  if (oppositeShapeError !== undefined) {
    return [`A ${opposite} model ${better(oppositeShapeError)}. Try shape: '${opposite}'.`];
  }
  if (unconstrainedError !== undefined) {
    return [
      `monotone or another limit has flattened the fit: a ${shape} model without limits ${better(unconstrainedError)}. Check that the data keep them.`,
    ];
  }
  if (freeError !== undefined) {
    const unless = names.length > 1 ? 'Unless the inputs interact, try' : 'Try';
    return [
      `Neither convex nor concave suits these rows: a model of free shape ${better(freeError)}. ${unless} fitAdditive.`,
    ];
  }
  if (rSquared !== undefined && Math.abs(rSquared) < flatRSquared) {
    return ['The fit is flat. If y does vary with x, check shape and monotone.'];
  }
  return heldOutRSquared !== undefined && heldOutRSquared < leastRSquared
    ? ['The fit predicts new rows no better than the mean of y does.']
    : [];
}

export function summarise(result: ConvexResult): string {
  const { model, names, fitted, report } = result;
  const { approximation } = report;
  const lines = [
    ...inputLines(result),
    ...covariateLines(result, model.multiplicative),
    size(result),
  ];
  if (approximation) {
    const { rmsError, maxError } = approximation;
    lines.push(['added error', `${rounded(rmsError)} (rms), ${rounded(maxError)} (largest found)`]);
    lines.push(['original fit:', '']);
  }
  lines.push(...rSquaredLines(report), ...noiseLines(result));
  lines.push(...solverLines(report), ...learnerLines(report));

  const shape = model.concave ? 'Concave' : 'Convex';
  const rows = fitted.length > 0 ? ` to ${counted(fitted.length, 'row')}` : '';
  return [
    `${shape} model of ${counted(names.length, 'input')}, fitted${rows} by ${report.method}`,
    ...laidOut(lines),
    ...shapeAdvice(result),
    ...statusAdvice(report),
  ].join('\n');
}
