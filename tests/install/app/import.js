import * as main from 'convex-regression';
import * as worker from 'convex-regression/worker';
import { use } from './use.js';

console.log(await use(main, worker));
