// The kinds of value that a link can hold. Each is read from text by a schema, and printed back.
import * as v from 'valibot';

export interface Field<Value> {
  initial: Value;
  schema: v.GenericSchema<string, Value>;
  print(value: Value): string;
}

export type Fields<State> = { [Name in keyof State]: Field<State[Name]> };
export type StateOf<Of> = { [Name in keyof Of]: Of[Name] extends Field<infer V> ? V : never };

export interface Limits {
  min: number;
  max: number;
}

/** Tiny numbers print with an exponent, and what is printed must read back. */
const DECIMAL = /^-?(\d+(\.\d+)?|\.\d+)(e-\d+)?$/;

export const decimal = ({ min, max }: Limits) =>
  v.pipe(
    v.string(),
    v.regex(DECIMAL),
    v.transform((text) => Number(text) + 0),
    v.minValue(min),
    v.maxValue(max),
  );

export const separated = <Item>(separator: string, item: v.GenericSchema<string, Item>) =>
  v.pipe(
    v.string(),
    v.transform((text) => (text === '' ? [] : text.split(separator))),
    v.array(item),
  );

export function number(initial: number, min: number, max: number): Field<number> & Limits {
  return { initial, min, max, schema: decimal({ min, max }), print: String };
}

export function integer(initial: number, min: number, max: number): Field<number> & Limits {
  return { ...number(initial, min, max), schema: v.pipe(decimal({ min, max }), v.integer()) };
}

/** A number that may be left unset, as it is at first. */
export function optional(field: Field<number> & Limits): Field<number | null> & Limits {
  const none = v.pipe(
    v.literal('none'),
    v.transform(() => null),
  );
  return {
    ...field,
    initial: null,
    schema: v.union([none, field.schema]),
    print: (value) => String(value ?? 'none'),
  };
}

export function choice<const Value extends string | number | boolean>(
  initial: NoInfer<Value>,
  values: readonly Value[],
): Field<Value> {
  const schema = v.pipe(
    v.picklist(values.map(String)),
    v.transform((text) => values[values.map(String).indexOf(text)]),
  );
  return { initial, schema, print: String };
}

export const flag = (initial: boolean): Field<boolean> => choice(initial, [true, false]);

export function subset<const Value extends string>(
  initial: NoInfer<Value>[],
  values: readonly Value[],
): Field<Value[]> {
  return { initial, schema: separated(',', v.picklist(values)), print: (list) => list.join(',') };
}

/** The keys of a table of labels, as the values of a choice. */
export const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] =>
  Object.keys(table) as Key[];

/** The label of each of a table's entries. */
export const labelsIn = <Key extends string>(table: Record<Key, { label: string }>) =>
  Object.fromEntries(keysOf(table).map((key) => [key, table[key].label])) as Record<Key, string>;
