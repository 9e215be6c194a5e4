export declare function isList(value: unknown): value is ArrayLike<unknown>;
/** An object whose properties are all there is to it, unlike an array, a Map or a Promise. */
export declare function isRecord(value: unknown): value is Record<string, unknown>;
