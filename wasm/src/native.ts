import createCore from './core.js';
import { ConvexRegressionError, type ErrorCode } from './error.js';

const core = createCore();

/** Calls a function of wasm/bindings, and turns its failure into an error. */
export function callCore<Result>(name: string, ...args: unknown[]): Result {
  const result = core[name](...args) as
    | { error?: { code: ErrorCode; message: string } }
    | undefined;
  if (result?.error) throw new ConvexRegressionError(result.error.code, result.error.message);
  return result as Result;
}
