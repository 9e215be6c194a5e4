// A model as one spreadsheet formula. It refers to cells, and holds none of the caller's text.
import { ConvexRegressionError } from '../error.js';
import { refuseOption } from '../schema.js';
import { signed } from './formula.js';
// Excel's limits.
const mostCharacters = 8192;
const mostArguments = 255;
function columnName(index) {
    const letter = String.fromCharCode(65 + (index % 26));
    return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}
function readCells(cells, inputs) {
    if (!cells)
        return Array.from({ length: inputs }, (_, j) => `${columnName(j)}2`);
    if (cells.length !== inputs)
        refuseOption('cells', cells, `one per input: ${inputs}`);
    const wrong = cells.findIndex((cell) => !/^\$?[A-Z]{1,3}\$?[1-9]\d{0,6}$/i.test(cell));
    if (wrong >= 0)
        refuseOption(`cells[${wrong}]`, cells[wrong], "a reference such as 'B7'");
    return cells;
}
function affine({ intercept, slope }, cells) {
    return (intercept + slope.map((value, j) => (value ? `${signed(value)}*${cells[j]}` : '')).join(''));
}
function extreme(pick, values) {
    if (values.length === 1)
        return values[0];
    const rest = values.slice(mostArguments - 1);
    const last = rest.length > 0 ? [extreme(pick, rest)] : [];
    return `${pick}(${[...values.slice(0, mostArguments - 1), ...last]})`;
}
/** Array constants would be shorter, but spreadsheets disagree on when EXP takes a whole array. */
function summand(pick, softness, values) {
    const top = extreme(pick, values);
    if (softness === 0 || values.length === 1)
        return top;
    if (top.length * values.length > mostCharacters)
        refuseLength();
    const weights = values.length === 2
        ? ['1', `EXP(-ABS(${values[0]}-(${values[1]}))/${Math.abs(softness)})`]
        : values.map((value) => `EXP((${value}-${top})/${softness})`);
    return `${top}${signed(softness)}*LN(${weights.join('+')})`;
}
function refuseLength() {
    const message = `The formula is longer than the ${mostCharacters} characters that a spreadsheet cell holds. Export model.toMaxAffine({ planes }) with fewer planes.`;
    throw new ConvexRegressionError('too-large', message);
}
export function toSpreadsheet(formula, givenCells) {
    const { names, concave, terms, limit } = formula;
    const cells = readCells(givenCells, names.length);
    if (terms.some(({ planes }) => planes.length > mostCharacters))
        refuseLength();
    const pick = concave ? 'MIN' : 'MAX';
    const summands = terms.map(({ softness, planes }) => summand(pick, softness, planes.map((plane) => affine(plane, cells))));
    const total = summands.join('+').replaceAll('+-', '-');
    const text = `=${limit === undefined ? total : `${pick}(${total},${limit})`}`;
    return text.length > mostCharacters ? refuseLength() : text;
}
