import { type Method, methods } from './methods.js';
import type { SavedField } from './model/saved-field.js';

const otherLosses = ['expectile', 'quantile', 'log'] as const;
export const statuses = ['optimal', 'converged', 'time-limit', 'inaccurate'] as const;
export type Status = (typeof statuses)[number];

/** How far a model from `toMaxAffine` is from the one that it was made of, in units of `y`. */
export interface Approximation {
  /** The largest error that a search of the domain found. */
  maxError: number;
  /** The root mean square error near the rows that it was made for. */
  rmsError: number;
}

export interface LearnerShare {
  name: string;
  weight: number;
  heldOutError: number;
}

export interface Report {
  method: Method;
  /** `'optimal'` only where `lowerBound` and `maxViolation` show it. */
  status: Status;
  /** Why the status is `'inaccurate'`: the fit keeps its constraints, but is not shown the best. */
  reason?: string;
  /** The weighted loss summed over the rows, plus the ridge term, before the floor of `range`. */
  objective: number;
  seconds: number;
  /** Left out for the squared loss. */
  loss?: (typeof otherLosses)[number];
  /** Of an expectile or a quantile. */
  level?: number;
  /** Exact methods: no feasible fit has a smaller objective. */
  lowerBound?: number;
  /** Exact methods: the worst violation of any constraint, in units of `y`. */
  maxViolation?: number;
  /** Exact methods: rounds of the cutting-plane loop. */
  rounds?: number;
  /** Exact methods: how many constraints the last relaxation held. */
  constraints?: number;
  /** Exact methods: which of the solver's methods ran. */
  solver?: string;
  /** Local methods: iterations or splits. */
  steps?: number;
  /** `auto`: what each learner contributes. */
  learners?: LearnerShare[];
  /** The weighted mean loss on held-out rows, where the fit cross-validates. */
  heldOutError?: number;
  /** The share of the variance of `y` that the fit explains; under the log loss, of log `y`. */
  rSquared?: number;
  /** The same on held-out rows, where the fit cross-validates. */
  heldOutRSquared?: number;
  /** With several inputs: how far the fit moves at a row, on average, when one is at its median. */
  influence?: number[];
  /** `auto`: what it found of the noise, in words. */
  noise?: string;
  /** `auto`: the held-out error of the opposite shape, given only where it is far smaller. */
  oppositeShapeError?: number;
  /** `auto`: the held-out error of a plane. */
  planeError?: number;
  /** `auto`: that of the same shape without the other limits, only where it is clearly smaller. */
  unconstrainedError?: number;
  /** `auto`: that of a fit of any shape, only where it is clearly smaller. */
  freeError?: number;
  /** The bound that `lipschitz: 'auto'` chose for each input. */
  lipschitz?: number[];
  /** From `toMaxAffine`. The rest of the report then describes the original fit. */
  approximation?: Approximation;
}

const number = (saved: SavedField): number => saved.number();
const text = (saved: SavedField): string => saved.text();

const reportFields: { [Name in keyof Required<Report>]: (saved: SavedField) => Report[Name] } = {
  method: (saved) => saved.choice(methods),
  status: (saved) => saved.choice(statuses),
  reason: text,
  objective: number,
  seconds: number,
  loss: (saved) => saved.choice(otherLosses),
  level: number,
  lowerBound: number,
  maxViolation: number,
  rounds: number,
  constraints: number,
  solver: text,
  steps: number,
  learners: (saved) =>
    saved.list((learner) => ({
      name: learner.field('name').text(),
      weight: learner.field('weight').number(),
      heldOutError: learner.field('heldOutError').number(),
    })),
  heldOutError: number,
  rSquared: number,
  heldOutRSquared: number,
  influence: (saved) => saved.numberList(),
  noise: text,
  oppositeShapeError: number,
  planeError: number,
  unconstrainedError: number,
  freeError: number,
  lipschitz: (saved) => saved.numberList(),
  approximation: (saved) => ({
    maxError: saved.field('maxError').number(),
    rmsError: saved.field('rmsError').number(),
  }),
};

export function readReport(saved: SavedField): Report {
  const required = ['method', 'status', 'objective', 'seconds'];
  const present = Object.entries(reportFields).filter(
    ([name]) => required.includes(name) || saved.optional(name),
  );
  const fields = present.map(([name, read]) => [name, read(saved.field(name))]);
  return Object.fromEntries(fields);
}
