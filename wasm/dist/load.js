import { readAdditive } from './additive/json.js';
import { AdditiveModel } from './additive/model.js';
import { ConvexRegressionError } from './error.js';
import { readConvex } from './json.js';
import { ConvexModel } from './model.js';
import { header, Saved } from './saved.js';
function parse(text) {
    try {
        // This also drops the byte-order mark that some editors add.
        return JSON.parse(text.trim());
    }
    catch (cause) {
        const message = `The model is not JSON (${cause}). Pass the text of JSON.stringify(model).`;
        throw new ConvexRegressionError('invalid-model', message, { cause });
    }
}
export function loadModel(json) {
    const saved = new Saved(typeof json === 'string' ? parse(json) : json);
    saved.field('format').choice([header.format]);
    const version = saved.field('version');
    if (version.number() > header.version) {
        const message = `The model has version ${version.value} of the format, and this release reads ${header.version}. Update convex-regression.`;
        throw new ConvexRegressionError('invalid-model', message);
    }
    version.choice([header.version]);
    return saved.field('kind').choice(['convex', 'additive']) === 'convex'
        ? new ConvexModel(readConvex(saved))
        : new AdditiveModel(readAdditive(saved));
}
