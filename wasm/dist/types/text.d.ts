/** Four significant digits, for people. */
export declare const rounded: (value: number) => string;
export declare const counted: (count: number, noun: string) => string;
/**
 * Text as a string literal of both JavaScript and Python, on one line. Nothing in it can end a
 * script element, steer a terminal, or reorder the code around it.
 */
export declare function quoted(text: string): string;
/** For a message that asks the caller to choose one. */
export declare const namesToChoose: (names: readonly string[]) => string;
/** The first few of a list that may be long. */
export declare function listed(items: readonly string[], most?: number): string;
