// An additive model to and from its saved form, which docs/additive.md describes.
import { callCore } from '../native.js';
import { statuses } from '../report.js';
import { header, toSaved } from '../saved.js';
import { kernels } from './options.js';
export function saveAdditive(state) {
    const { model, names, report, path, fitted, residuals } = state;
    const rows = fitted.length > 0 ? { fitted: [...fitted], residuals: [...residuals] } : undefined;
    const saved = { ...header, kind: 'additive', names, ...model, report, path, rows };
    return toSaved(saved);
}
const number = (saved) => saved.number();
function wholeBelow(saved, limit) {
    const value = saved.number();
    if (Number.isInteger(value) && value >= 0 && value < limit)
        return value;
    return saved.refuse(`a whole number from 0 to ${limit - 1}`);
}
/** Those of the named numbers that are there. */
function optionalNumbers(saved, ...names) {
    const found = {};
    for (const name of names)
        if (saved.optional(name))
            found[name] = saved.field(name).number();
    return found;
}
function readFunction(saved, inputs) {
    const degree = saved.optional('degree');
    const domain = saved.field('domain');
    const model = {
        kernel: saved.field('kernel').choice(kernels),
        ...(degree && { degree: wholeBelow(degree, 2 ** 31) }),
        ...optionalNumbers(saved, 'bandwidth'),
        domain: {
            lower: domain.field('lower').list(number, inputs),
            upper: domain.field('upper').list(number, inputs),
        },
        intercept: saved.field('intercept').number(),
        components: saved.field('components').list((part) => ({
            input: wholeBelow(part.field('input'), inputs),
            size: part.field('size').number(),
            offset: part.field('offset').number(),
            knots: part.field('knots').list(number),
            coefficients: part.field('coefficients').list(number),
        })),
    };
    // A default in place of a lost parameter would load as another function.
    if (model.kernel === 'polynomial')
        saved.field('degree').number();
    if (model.kernel === 'gaussian')
        saved.field('bandwidth').number();
    callCore('checkAdditive', model);
    return model;
}
function readReport(saved) {
    const read = (name) => saved.field(name).number();
    return {
        method: saved.field('method').choice(['additive']),
        kernel: saved.field('kernel').choice(kernels),
        status: saved.field('status').choice(statuses),
        objective: read('objective'),
        gap: read('gap'),
        seconds: read('seconds'),
        sweeps: read('sweeps'),
        rank: read('rank'),
        sparsity: read('sparsity'),
        smoothness: read('smoothness'),
        refit: saved.field('refit').choice([true, false]),
        ...optionalNumbers(saved, 'refitSmoothness', 'heldOutError'),
    };
}
function readPathPoint(saved, inputs) {
    const support = saved.field('support').list((input) => wholeBelow(input, inputs));
    return {
        sparsity: saved.field('sparsity').number(),
        smoothness: saved.field('smoothness').number(),
        support,
        sizes: saved.field('sizes').list(number, support.length),
        ...optionalNumbers(saved, 'heldOutError', 'refitError'),
    };
}
export function readAdditive(saved) {
    const names = saved.field('names').list((name) => name.text());
    if (names.length === 0)
        saved.field('names').refuse('one name per input');
    const rows = saved.optional('rows');
    const fitted = rows?.field('fitted').numbers() ?? new Float64Array();
    return {
        model: readFunction(saved, names.length),
        names,
        fitted,
        residuals: rows?.field('residuals').numbers(fitted.length) ?? new Float64Array(),
        report: readReport(saved.field('report')),
        path: saved.optional('path')?.list((point) => readPathPoint(point, names.length)),
    };
}
