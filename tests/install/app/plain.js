// No bundler and no import map. The package may come from another origin, as from a CDN.
import { use } from './use.js';

const host = new URLSearchParams(location.search).get('host') ?? './';
const dist = `${host}node_modules/convex-regression/wasm/dist`;
console.log(await use(await import(`${dist}/index.js`), await import(`${dist}/worker.js`)));
