export { fitAdditive } from './fit.js';
