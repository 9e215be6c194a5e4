export declare const header: {
    readonly format: "convex-regression";
    readonly version: 1;
};
/** JSON has no infinite numbers, so they are saved as text. */
export type SavedNumber = number | 'Infinity' | '-Infinity';
/** A deep copy of plain data, as `JSON.stringify` will keep it. */
export declare function toSaved(data: unknown): unknown;
/** A part of a saved model, read by type. A wrong one throws an error that names its place. */
export declare class Saved {
    #private;
    readonly value: unknown;
    readonly path: string;
    constructor(value: unknown, path?: string);
    refuse(expected: string): never;
    field(name: string): Saved;
    optional(name: string): Saved | undefined;
    number(): number;
    text(): string;
    choice<Choice>(choices: readonly Choice[]): Choice;
    list<Item>(read: (item: Saved) => Item, length?: number): Item[];
    numbers(length?: number): Float64Array;
}
