// Serves the page. It needs only Node, as wasm/dist is committed. Arguments go to Vite.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installPackages } from './packages.mjs';
import { root } from './run.mjs';

installPackages();
// In this process, so that stopping it stops the server.
process.argv.splice(2, 0, join(root, 'web'));
await import(pathToFileURL(join(root, 'node_modules/vite/bin/vite.js')));
