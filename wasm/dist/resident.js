// Keeps the models that were last used inside the WebAssembly. Their number is fixed, so there is
// nothing to free.
import { callCore, coreGeneration } from './native.js';
const slotCount = 16;
const residents = [];
let nextSlot = 0;
/** Valid until the next call of the core, or of the caller's code. */
export function resident(model) {
    const known = residents.find((entry) => entry.model === model);
    if (known?.generation === coreGeneration() && known.point.length > 0)
        return known;
    const slot = known?.slot ?? nextSlot;
    const point = callCore('keepModel', slot, model);
    if (!known)
        nextSlot = (nextSlot + 1) % slotCount;
    residents[slot] = { model, slot, generation: coreGeneration(), point };
    return residents[slot];
}
