/** The table of the lesson on the additive model, and the penalties on its sliders. */
export const WIDE = {
  rows: 200,
  inputs: 200,
  /** The first inputs, which alone matter. */
  relevant: 4,
  sparsities: [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.3, 1.6, 2, 2.5, 3, 4],
  smoothnesses: [0, 0.0003, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1],
};
