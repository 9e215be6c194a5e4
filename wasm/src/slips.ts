// Recognises the commonest ways to pass data wrongly, and says what was probably meant.
import { type Matrix, toMatrix } from './arrays.js';
import { isIterable, isList, isRow } from './guards.js';
import { refuseData } from './table/cells.js';
import { counted, namesToChoose, quoted } from './text.js';

function refuseObjects(row: Record<string, unknown>, third?: string): never {
  const names = Object.keys(row);
  const numeric = names.filter((name) => typeof row[name] === 'number');
  const [x = 'input', y = 'outcome'] = numeric.length > 1 ? numeric : names;
  const call = `(rows, ${third ? `${third}, ` : ''}{ x: ${quoted(x)}, y: ${quoted(y)} })`;
  const known = namesToChoose(names);
  return refuseData(
    `The rows are objects, so say which columns to use, as in ${call}. The first row has ${known}.`,
  );
}

/** Returns `x` as a matrix. `third` names the argument that comes before the options. */
export function checkedArrays(given: unknown, y: unknown, third?: string): Matrix {
  const [first] = isIterable(given) ? given : [];
  if (isRow(first)) refuseObjects(first, third);
  if (isList(first) && first.length === 2 && !isList(y)) {
    refuseData(
      'y is missing. If the rows are [x, y] pairs, pass the options { x: (row) => row[0], y: (row) => row[1] }.',
    );
  }
  const x = toMatrix(given, 'x');
  if (!isList(y)) return x;
  if (isList(y[0])) {
    const advice =
      isList(first) || y[0].length === 1
        ? 'Give one number per row.'
        : 'x and y seem to be swapped: the inputs come first.';
    refuseData(`y[0] is an array of length ${y[0].length}. ${advice}`);
  }
  const rows = x.data.length / x.columns;
  if (rows !== y.length && x.columns === y.length && x.columns > 1) {
    refuseData(
      `x has ${counted(rows, 'row')} of ${x.columns} values, and y has ${y.length} values. x seems to be transposed: give one row per value of y.`,
    );
  }
  return x;
}
