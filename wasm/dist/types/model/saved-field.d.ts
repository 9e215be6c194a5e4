/** A part of a saved model, read by type. A wrong one throws an error that names its place. */
export declare class SavedField {
    #private;
    readonly value: unknown;
    constructor(value: unknown, parent?: SavedField, key?: string | number);
    refuse(expected: string): never;
    field(name: string): SavedField;
    optional(name: string): SavedField | undefined;
    number(): number;
    wholeBelow(limit: number): number;
    flag(): boolean;
    text(): string;
    choice<Choice>(choices: readonly Choice[]): Choice;
    list<Item>(read: (item: SavedField) => Item, length?: number): Item[];
    numberList(length?: number): number[];
    numbers(length?: number): Float64Array;
}
