export type ErrorCode =
  | 'invalid-data'
  | 'invalid-option'
  | 'unsupported-option'
  | 'invalid-model'
  | 'too-large'
  | 'out-of-memory'
  | 'solver-failed'
  | 'aborted';

/** Every error of the package. The message names the argument, the place, and the way out. */
export class ConvexRegressionError extends Error {
  override readonly name = 'ConvexRegressionError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A short form of a wrong value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `the text ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === 'bigint') return 'a BigInt';
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
