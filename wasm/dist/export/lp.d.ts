import { type Formula } from './formula.js';
export declare function toLp({ names, concave, terms, domain, maxAffine }: Formula): string;
