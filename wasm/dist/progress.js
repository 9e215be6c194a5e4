import { unpackPlanes } from './planes.js';
/**
 * Runs `call` with a listener for the bindings. What `onProgress` throws must not pass through
 * C++ frames, so it is held while they unwind, and thrown again here.
 */
export function withProgress(onProgress, call) {
    if (!onProgress)
        return call(undefined);
    const thrown = [];
    try {
        const result = call(({ planes, ...step }) => {
            try {
                onProgress(planes ? { ...step, planes: unpackPlanes(planes) } : step);
            }
            catch (error) {
                thrown.push(error);
            }
            return thrown.length === 0;
        });
        if (thrown.length === 0)
            return result;
    }
    catch (error) {
        thrown.push(error);
    }
    throw thrown[0];
}
