const { use } = require('./use.js');

use(require('convex-regression'), require('convex-regression/worker')).then(console.log);
