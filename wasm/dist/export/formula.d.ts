import type { Plane } from '../planes.js';
/** A model as the exports write it: in the caller's signs, where a concave one takes minima. */
export interface Formula {
    names: readonly string[];
    concave: boolean;
    /** A concave model's softness is negative, which makes its soft maximum a soft minimum. */
    terms: {
        softness: number;
        planes: Plane[];
    }[];
    limit?: number;
    domain: {
        lower: Float64Array;
        upper: Float64Array;
    };
    /** Whether the model has `planes`: it is then one term of softness 0. */
    maxAffine: boolean;
}
/** A number as a summand. JavaScript prints the shortest digits that read back as the same bits. */
export declare const signed: (value: number, space?: string) => string;
