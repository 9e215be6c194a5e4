// A model as a linear program, in CPLEX's LP format.
import { ConvexRegressionError } from '../../error.js';

import { firstInputs, widthOf } from '../../table/columns.js';
import { quoted } from '../../text.js';
import { type Row, scaleProgram } from './lp-scaling.js';
import type { Terms } from './terms.js';

/** Some readers take only 255 bytes a line. */
const summandsPerLine = 4;
const longestName = 36;

/** Writes left sides in these variables. The text between two numbers is made once for all rows. */
function sumIn(variables: string[]): (coefficients: number[]) => string {
  const [plus, minus] = ['+', '-'].map((sign) =>
    variables.map((name, k) => {
      const gap = k > 0 && k % summandsPerLine === 0 ? '\n   ' : ' ';
      return [k > 0 ? ' ' : '', name, gap, sign, ' '].join('');
    }),
  );
  return (coefficients) => {
    let text = coefficients[0] === 1 ? '' : `${coefficients[0]} `;
    for (let k = 1; k < coefficients.length; k++) {
      text += `${(coefficients[k] < 0 ? minus : plus)[k - 1]}${Math.abs(coefficients[k])}`;
    }
    return `${text} ${variables.at(-1)}`;
  };
}

/** variable = unit · its stand-in, with coefficients that are equally far from 1. */
function link(variable: string, unit: number): string {
  const root = Math.sqrt(unit);
  return ` unit_${variable}: ${sumIn([variable, `scaled_${variable}`])([1 / root, -root])} = 0`;
}

/** At most one of a category's indicators is 1. */
function categories({ columns = [] }: Terms): string[] {
  return firstInputs(columns).flatMap((first, j) => {
    const ones = new Array<number>(widthOf(columns[j])).fill(1);
    const indicators = ones.map((_, k) => `x${first + k}`);
    return ones.length > 1 ? ` category${j}: ${sumIn(indicators)(ones)} <= 1` : [];
  });
}

function refuseForm({ maxAffine, factors }: Terms): void {
  if (factors.length > 0) {
    const message =
      "An LP file cannot hold covariates that multiply, as they do with loss: 'log'. Use model.optimum(), or export 'javascript', 'python' or 'spreadsheet'.";
    throw new ConvexRegressionError('unsupported-option', message);
  }
  if (!maxAffine) {
    const message =
      "An LP file needs planes, and this model is a sum of soft maxima. Use model.toMaxAffine({ planes }).export('lp').";
    throw new ConvexRegressionError('unsupported-option', message);
  }
}

export function toLp(model: Terms): string {
  refuseForm(model);
  const { names, concave, domain } = model;
  const { units, rows } = scaleProgram(model);
  const variables = ['y', ...names.map((_, j) => `x${j}`)];
  const inPlanes = variables.map((name, j) => (units[j] === 1 ? name : `scaled_${name}`));
  const scaled = [...variables.keys()].filter((j) => units[j] !== 1);
  const sum = sumIn(inPlanes);
  const plane = ({ coefficients, bound }: Row, k: number): string =>
    ` plane${k}: ${sum(coefficients)} ${concave ? '<=' : '>='} ${bound}`;
  // The format's names allow few characters and have reserved words, so ours are in comments.
  const legend = names.map((name, j) => `\\ x${j} is ${quoted(name.slice(0, longestName))}`);
  return [
    `\\ y is a ${concave ? 'concave' : 'convex'} function, exported from convex-regression.`,
    ...legend,
    concave ? 'Maximize' : 'Minimize',
    ' value: y',
    'Subject To',
    ...rows.map(plane),
    ...scaled.map((j) => link(variables[j], units[j])),
    ...categories(model),
    'Bounds',
    ' y free',
    ...names.map((_, j) => ` ${domain.lower[j]} <= x${j} <= ${domain.upper[j]}`),
    ...scaled.map((j) => ` ${inPlanes[j]} free`),
    'End\n',
  ].join('\n');
}
