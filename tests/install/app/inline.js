import * as main from 'convex-regression';
import { createFitter } from 'convex-regression/worker';
import InlineWorker from 'convex-regression/worker-thread?worker&inline';
import { use } from './use.js';

console.log(
  await use(
    main,
    createFitter(() => new InlineWorker()),
  ),
);
