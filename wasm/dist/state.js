/** `auto` and `softmax` may happen to give one maximum, but callers must not come to rely on it. */
export function hasPlanes({ terms }, { method, approximation }) {
    const soft = (method === 'auto' || method === 'softmax') && !approximation;
    return !soft && terms.length === 1 && terms[0].softness === 0;
}
export const signOf = (model) => (model.concave ? -1 : 1);
/** For a model whose training rows are not known. */
export function noRows() {
    return { fitted: new Float64Array(), residuals: new Float64Array(), planeOf: new Int32Array() };
}
