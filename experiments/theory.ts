// The rates of Raskutti, Wainwright and Yu for twice-differentiable components.

/** The squared error per true input, up to a constant: finding it, and then estimating it. */
export function additiveRate(rows: number, inputs: number): number {
  return Math.log(inputs) / rows + rows ** -0.8;
}

/** The theory fixes how the penalties scale. Its constants are too large, so these are ours. */
export function additivePenalties(
  rows: number,
  inputs: number,
): { sparsity: number; smoothness: number } {
  const scale = Math.max(rows ** -0.4, Math.sqrt(Math.log(inputs) / rows));
  return { sparsity: 2.5 * scale, smoothness: 0.05 * scale ** 2 };
}
