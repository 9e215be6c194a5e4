// A convex model to and from its saved form, which is in the caller's units and signs.
import { allocating } from './error.js';
import { callCore } from './native.js';
import { methods } from './options.js';
import { unpackPlanes } from './planes.js';
import { statuses } from './report.js';
import { header, toSaved } from './saved.js';
import { hasPlanes, noRows, signOf } from './state.js';
function saveNumbers(values) {
    const saved = new Array(values.length);
    for (let i = 0; i < values.length; i++) {
        saved[i] = Number.isFinite(values[i]) ? values[i] + 0 : String(values[i]);
    }
    return saved;
}
export function saveConvex(state) {
    const { model, fitted, residuals, planeOf } = state;
    const sign = signOf(model);
    const rows = allocating(() => ({
        fitted: saveNumbers(fitted),
        residuals: saveNumbers(residuals),
        ...(planeOf && { planeOf: Array.from(planeOf) }),
    }));
    return {
        ...header,
        kind: 'convex',
        shape: model.concave ? 'concave' : 'convex',
        names: [...state.names],
        domain: { lower: Array.from(model.lower), upper: Array.from(model.upper) },
        terms: model.terms.map((term) => ({
            softness: term.softness,
            planes: unpackPlanes(term, sign),
        })),
        ...(model.floor > -Infinity && { limit: sign * model.floor + 0 }),
        kinkTolerance: model.kinkTolerance,
        report: toSaved(state.report),
        ...(fitted.length > 0 && { rows }),
    };
}
function readTerm(term, columns, sign) {
    const planes = term.field('planes').list((plane) => ({
        intercept: plane.field('intercept').number(),
        slope: plane.field('slope').numbers(columns),
    }));
    const data = allocating(() => new Float64Array(planes.length * columns));
    for (const [k, { slope }] of planes.entries())
        data.set(slope, k * columns);
    return {
        softness: term.field('softness').number(),
        intercepts: Float64Array.from(planes, ({ intercept }) => sign * intercept),
        slopes: { data: data.map((value) => sign * value), columns },
    };
}
function readModel(saved, inputs) {
    const concave = saved.field('shape').choice(['convex', 'concave']) === 'concave';
    const sign = concave ? -1 : 1;
    const limit = saved.optional('limit')?.number();
    const model = {
        concave,
        floor: limit === undefined ? -Infinity : sign * limit,
        lower: saved.field('domain').field('lower').numbers(inputs),
        upper: saved.field('domain').field('upper').numbers(inputs),
        terms: saved.field('terms').list((term) => readTerm(term, inputs, sign)),
        kinkTolerance: saved.optional('kinkTolerance')?.number() ?? 0,
    };
    callCore('checkModel', model);
    return model;
}
const number = (saved) => saved.number();
const reportFields = {
    method: (saved) => saved.choice(methods),
    status: (saved) => saved.choice(statuses),
    objective: number,
    seconds: number,
    lowerBound: number,
    maxViolation: number,
    rounds: number,
    constraints: number,
    steps: number,
    learners: (saved) => saved.list((learner) => ({
        name: learner.field('name').text(),
        weight: learner.field('weight').number(),
        heldOutError: learner.field('heldOutError').number(),
    })),
    heldOutError: number,
    oppositeShapeError: number,
    lipschitz: (saved) => saved.list(number),
    approximation: (saved) => ({
        maxError: saved.field('maxError').number(),
        rmsError: saved.field('rmsError').number(),
    }),
};
function readReport(saved) {
    const required = ['method', 'status', 'objective', 'seconds'];
    const present = Object.entries(reportFields).filter(([name]) => required.includes(name) || saved.optional(name));
    const fields = present.map(([name, read]) => [name, read(saved.field(name))]);
    return Object.fromEntries(fields);
}
function readRows(saved, planeCount) {
    const fitted = saved.field('fitted').numbers();
    const residuals = saved.field('residuals').numbers(fitted.length);
    if (planeCount === undefined)
        return { ...noRows(), fitted, residuals };
    const planeOf = saved.field('planeOf').numbers(fitted.length);
    if (!planeOf.every((k) => Number.isInteger(k) && k >= 0 && k < planeCount)) {
        saved.field('planeOf').refuse(`whole numbers from 0 to ${planeCount - 1}`);
    }
    return { fitted, residuals, planeOf: new Int32Array(planeOf) };
}
export function readConvex(saved) {
    const names = saved.field('names').list((name) => name.text());
    if (names.length === 0)
        saved.field('names').refuse('one name per input');
    const model = readModel(saved, names.length);
    const report = readReport(saved.field('report'));
    const planeCount = hasPlanes(model, report) ? model.terms[0].intercepts.length : undefined;
    const savedRows = saved.optional('rows');
    const { planeOf, ...rows } = savedRows ? readRows(savedRows, planeCount) : noRows();
    return { model, names, report, ...rows, planeOf: planeCount ? planeOf : undefined };
}
