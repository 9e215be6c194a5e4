import { ConvexRegressionError } from './error.js';
import { readConvex } from './json.js';
import { ConvexModel } from './model.js';
import { header, Saved } from './saved.js';

function parse(text: string): unknown {
  try {
    // This also drops the byte-order mark that some editors add.
    return JSON.parse(text.trim());
  } catch (cause) {
    const message = `The model is not JSON (${cause}). Pass the text of JSON.stringify(model).`;
    throw new ConvexRegressionError('invalid-model', message, { cause });
  }
}

/**
 * A model from what its `toJSON` gave, or from that as text. It predicts the same bits.
 *
 * @example
 * const copy = loadModel(JSON.stringify(model));
 */
export function loadModel(json: string | object): ConvexModel {
  const saved = new Saved(typeof json === 'string' ? parse(json) : json);
  saved.field('format').choice([header.format]);
  const version = saved.field('version');
  if (version.number() > header.version) {
    const message = `The model has version ${version.value} of the format, and this release reads ${header.version}. Update convex-regression.`;
    throw new ConvexRegressionError('invalid-model', message);
  }
  version.choice([header.version]);
  saved.field('kind').choice(['convex']);
  return new ConvexModel(readConvex(saved));
}
