import { toNumbers } from '../arrays.js';
import { isList } from '../kinds.js';
import * as is from '../schema.js';
export const kernels = ['sobolev1', 'sobolev2', 'polynomial', 'linear', 'gaussian'];
export const additiveSchema = {
    kernel: is.text,
    degree: is.count,
    bandwidth: is.number,
    sparsity: (value, name) => {
        if (typeof value === 'number')
            return [value];
        if (isList(value) && value.length > 0)
            return is.numbers(value, name);
        return is.refuseOption(name, value, 'a number, or several to choose among');
    },
    smoothness: is.number,
    rank: is.count,
    refit: is.boolean,
    weights: (value, name) => toNumbers(value, name),
    names: is.texts,
    seed: is.integer,
    timeLimit: is.number,
    onProgress: is.callback,
};
