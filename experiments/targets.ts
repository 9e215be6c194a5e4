/** A true regression function on [−2, 2]^d. */
export type Target = (x: ArrayLike<number>) => number;

/** Every input is drawn from [−halfWidth, halfWidth]. */
export const halfWidth = 2;

/** −8 at the origin, and 8 where every input is 2. */
function bowl(part: (value: number) => number): Target {
  return (x) => {
    let total = 0;
    for (let j = 0; j < x.length; j++) total += part(x[j]) ** 2;
    return (4 * total) / x.length - 8;
  };
}

export const targets = {
  /** The paper's quadratic, for any number of inputs. */
  full: bowl((value) => value),
  /** The same, but flat along each input below 0. */
  half: bowl((value) => Math.max(value, 0)),
  /** Not convex. It needs four inputs, and ignores any others. */
  additive: (x) => x[1] ** 2 + x[2] + Math.exp(-x[3]) - 2 * Math.sin(2 * x[0]),
} satisfies Record<string, Target>;

export type TargetName = keyof typeof targets;

export interface Bounds {
  lipschitz: number;
  range: [number, number];
  domain: { lower: number[]; upper: number[] };
}

/** The tightest L and B that `full` and `half` keep, as options of `fit`. */
export function paperBounds(inputs: number): Bounds {
  const corner = (end: number): number[] => new Array(inputs).fill(end);
  return {
    lipschitz: 16 / inputs,
    range: [-8, 8],
    domain: { lower: corner(-halfWidth), upper: corner(halfWidth) },
  };
}
