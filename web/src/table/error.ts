/** A table that cannot be read. The message names the cause and the way out. */
export class TableError extends Error {
  override readonly name = 'TableError';
}
