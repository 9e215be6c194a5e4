// Keeps an LP file's numbers where solvers read them rightly. They drop a coefficient under 1e-9,
// and take a slope under about 1e-7 as flat, which scaling the rows alone does not prevent.
import { ConvexRegressionError } from '../../error.js';
import type { Plane } from '../../planes.js';
import { quoted } from '../../text.js';
import type { Terms } from './terms.js';

/** coefficients · (y, x0, x1, …), each in its unit, against `bound`. */
export interface Row {
  coefficients: number[];
  bound: number;
}

const leastCoefficient = 1e-8;
const mostCoefficient = 1e14;
/** Solvers take a bound of 1e20 as infinite. */
const mostBound = 1e19;
/** The objective keeps its unit, and solvers cannot tell smaller changes of it from 0. */
const leastRise = 1e-6;
/** A rise, or a typical slope, between these needs no other unit. */
const [leastPlain, mostPlain] = [1e-3, 1e6];
/** A slope that adds this share of the rise, or of its plane's height, is rounding. */
const negligible = 1e-9;

/** A power of 4, so that both it and its root scale numbers exactly. */
const nearestUnit = (size: number): number => 4 ** Math.round(Math.log2(size) / 2);
const isPlain = (size: number): boolean => size >= leastPlain && size <= mostPlain;

function refuse(subject: string): never {
  const message = `An LP solver could call a wrong answer optimal, because ${subject} too far from 1. Fit in other units, or use model.optimum().`;
  throw new ConvexRegressionError('unsupported-option', message);
}

/** The median, as an exact fit has a few very steep planes at its edge. */
function typicalRise(planes: Plane[], widths: number[]): number {
  const rises: number[] = [];
  for (const { intercept, slope } of planes) {
    let rise = 0;
    for (let j = 0; j < slope.length; j++) rise += Math.abs(slope[j]) * widths[j];
    if (rise > negligible * Math.abs(intercept)) rises.push(rise);
  }
  return new Float64Array(rises).sort()[rises.length >> 1] ?? 1;
}

/** Gives the unit of y and of each input, and the planes in those units. */
export function scaleProgram({ names, terms, domain }: Terms): { units: number[]; rows: Row[] } {
  const { lower, upper } = domain;
  const widths = names.map((_, j) => upper[j] - lower[j] || Math.abs(lower[j]) || 1);
  const rise = typicalRise(terms[0].planes, widths);
  if (rise < leastRise) refuse('the changes of y are');
  const yUnit = isPlain(rise) ? 1 : nearestUnit(rise);
  const units = [
    yUnit,
    ...widths.map((width) => {
      const slope = rise / yUnit / width;
      return isPlain(slope) ? 1 : nearestUnit(1 / slope);
    }),
  ];
  for (const [j, unit] of units.entries()) {
    const end = j === 0 ? 0 : Math.max(-lower[j - 1], upper[j - 1]);
    if (Math.min(unit, 1 / unit) >= leastCoefficient ** 2 && end <= mostBound) continue;
    refuse(`the values of ${j === 0 ? 'y' : quoted(names[j - 1])} are`);
  }

  const rows = terms[0].planes.map(({ intercept, slope }) => {
    let bound = intercept / yUnit;
    const coefficients = new Array<number>(slope.length + 1).fill(0);
    coefficients[0] = 1;
    let least = 1;
    let most = 1;
    for (let j = 0; j < slope.length; j++) {
      const size = Math.abs((slope[j] * units[j + 1]) / yUnit);
      if (size < leastCoefficient && Math.abs(slope[j]) * widths[j] <= negligible * rise) {
        bound += (slope[j] * (lower[j] / 2 + upper[j] / 2)) / yUnit;

        continue;
      }
      coefficients[j + 1] = -Math.sign(slope[j]) * size;
      least = Math.min(least, size);
      most = Math.max(most, size);
    }
    const factor =
      least < leastCoefficient ? 2 ** Math.ceil(Math.log2(leastCoefficient / least)) : 1;
    const height = Math.max(factor * Math.abs(bound), Math.abs(intercept));
    if (!(factor * most <= mostCoefficient && height <= mostBound)) refuse("a plane's numbers are");
    for (let j = 0; j < coefficients.length; j++) coefficients[j] *= factor;
    return { coefficients, bound: factor * bound };
  });
  return { units, rows };
}
