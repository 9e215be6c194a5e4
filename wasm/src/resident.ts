// Keeps the models that were last used inside the WebAssembly. Their number is fixed, so there is
// nothing to free.
import { callCore, coreGeneration } from './native.js';
import type { PackedModel } from './state.js';

export interface Resident {
  model: PackedModel;
  slot: number;
  generation: number;
  /** A view of the module's memory, for one point. It is empty once that memory has grown. */
  point: Float64Array;
}

const slotCount = 16;
const residents: Resident[] = [];
let nextSlot = 0;

/** Valid until the next call of the core, or of the caller's code. */
export function resident(model: PackedModel): Resident {
  const known = residents.find((entry) => entry.model === model);
  if (known?.generation === coreGeneration() && known.point.length > 0) return known;
  const slot = known?.slot ?? nextSlot;
  const point = callCore<Float64Array>('keepModel', slot, model);
  if (!known) nextSlot = (nextSlot + 1) % slotCount;
  residents[slot] = { model, slot, generation: coreGeneration(), point };
  return residents[slot];
}
