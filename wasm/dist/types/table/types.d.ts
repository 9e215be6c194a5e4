import type { Numbers, Points } from '../arrays.js';
import type { Monotone } from '../options.js';
/** What a table's cell may hold. `null`, `undefined`, `NaN` and blank text are missing values. */
export type Cell = number | bigint | Date | string | boolean | null | undefined;
/**
 * Rows from `JSON.parse` have no type to follow, and may have any column. The index keeps
 * TypeScript from guessing their type from the options.
 */
type Known<Row> = [
    unknown extends Row ? Record<string, ReturnType<JSON['parse']>> : Row
][Row extends unknown ? 0 : never];
/** A column's name, or a function of a row. */
export type Selector<Row> = (keyof Known<Row> & string) | ((row: Known<Row>) => Cell);
/** The option `x`. */
export type Selectors<Row> = Selector<Row> | readonly Selector<Row>[];
type Each<X> = X extends readonly (infer One)[] ? One : X;
/** The inputs' names. That of a function comes from `names`, so it may be any. */
export type NameOf<X> = [Each<X>] extends [string] ? Each<X> & string : string;
/** What a model needs of a row. A function may read any of it. */
export type RowOf<Row, X> = string extends keyof Known<Row> ? object : [Each<X>] extends [keyof Row] ? Pick<Row, Each<X> & keyof Row> : Partial<Row>;
type ValueOf<Row, One> = One extends keyof Row ? Row[One] : One extends (row: never) => infer Value ? Value : never;
type AsAxis<Value> = Value extends Date ? Date : Value extends number | bigint ? number : never;
/** What the x of a curve are: numbers, Dates, or either. */
export type AxisOf<Row, X> = [AsAxis<ValueOf<Row, Each<X>>>] extends [never] ? number | Date : AsAxis<ValueOf<Row, Each<X>>>;
/** Values for some of the inputs. */
export type ByName<Value, Name extends string = string> = {
    readonly [Key in Name]?: Value;
};
/** One value per input, in order; an object that has them by name; or the value of a sole input. */
export type Point<Row = object> = number | Date | Numbers | readonly Cell[] | Row;
/** Any number of points. */
export type PointList<Row = object> = Points | Iterable<Point<Row>>;
type Bound = number | Date;
/** The forms by name of the options that have a value per input. */
interface NamedForms<Name extends string> {
    monotone: ByName<Monotone, Name>;
    lipschitz: ByName<number, Name>;
    slopes: ByName<readonly [number, number], Name>;
    domain: {
        lower?: ByName<Bound, Name>;
        upper?: ByName<Bound, Name>;
    };
    covariates: readonly (Name | number)[];
}
/** Only an option that takes a list has a value per input. */
type ShapesByName<Shape, Name extends string> = Shape extends readonly (infer One)[] ? ByName<One, Name> : never;
type Widened<Options, Forms, Name extends string> = {
    [Key in keyof Options]: (Key extends 'covariates' ? never : Options[Key]) | (Key extends keyof Forms ? Forms[Key] : never) | (Key extends 'shape' ? ShapesByName<Options[Key], Name> : never);
};
/** `Options`, where those with a value per input may also be objects by name. */
export type Named<Options> = Widened<Options, NamedForms<string>, string>;
/** The forms by column of the options that have a value per row. */
interface ColumnForms<Row> {
    weights: Selector<Row>;
    cells: Selector<Row>;
    between: {
        lower?: Selector<Row> | Numbers;
        upper?: Selector<Row> | Numbers;
    };
    through: {
        x: PointList<Partial<Known<Row>>>;
        y: Numbers;
    } | readonly Partial<Known<Row>>[];
}
/** `Options`, in the forms that a table adds. */
export type ForTable<Row, Options, X = Selectors<Row>> = Widened<Options, NamedForms<NameOf<X>> & ColumnForms<Row>, NameOf<X>>;
/** Which columns to use. */
export interface Columns<Row, X = Selectors<Row>> {
    /** The input, or a list of them. A column of text or booleans is a category. */
    x: X;
    y: Selector<Row>;
    /** Columns of `x` whose numbers are only labels, such as codes of regions. */
    categories?: readonly NameOf<X>[];
    /** What to do with a row that lacks a value. Default: `'error'`. */
    missing?: 'error' | 'drop';
}
/** The options of a call on a table. */
export type TableOptions<Row, Options, X = Selectors<Row>> = Columns<Row, X> & ForTable<Row, Options, X>;
export {};
