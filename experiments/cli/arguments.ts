import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { type Figure, figures } from '../figures.js';
import { type Protocol, protocols } from '../protocols.js';

export const usage = `Usage: npm run reproduce -- [options]

  --full             the paper's protocol: 100 repetitions, a million test points
  --docs             the protocol of the figures in docs/figures
  --figure ID        only this figure; may be repeated
  --repetitions N    in place of the protocol's
  --seed N           default 1
  --workers N        default: one per core
  --out FOLDER       default build/reproduce
  --fresh            measure again, in place of resuming

Ctrl-C stops a run and draws what is done. The same command then resumes it.`;

export interface Plan {
  figures: Figure[];
  workers: number;
  folder: string;
  fresh: boolean;
}

function wholeNumber(text: string | undefined, name: string, least: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${name} is "${text}". Give a whole number, ${least} or more.`);
}

function chooseFigures(all: Figure[], ids: string[] | undefined): Figure[] {
  const unknown = ids?.find((id) => !all.some((figure) => figure.id === id));
  if (unknown === undefined) return all.filter(({ id }) => ids?.includes(id) ?? true);
  throw new Error(`--figure is "${unknown}". Use one of ${all.map(({ id }) => id).join(', ')}.`);
}

/** Returns nothing if only help was asked for. */
export function readPlan(args: string[]): Plan | undefined {
  const { values } = parseArgs({
    args,
    options: {
      full: { type: 'boolean' },
      docs: { type: 'boolean' },
      figure: { type: 'string', multiple: true },
      repetitions: { type: 'string' },
      seed: { type: 'string' },
      workers: { type: 'string' },
      out: { type: 'string', default: 'build/reproduce' },
      fresh: { type: 'boolean', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return undefined;
  if (values.full && values.docs) throw new Error('Give --full or --docs, not both.');
  const base: Protocol = protocols[values.full ? 'full' : values.docs ? 'docs' : 'quick'];
  const repetitions = wholeNumber(values.repetitions, 'repetitions', 1);
  const protocol = {
    ...base,
    seed: wholeNumber(values.seed, 'seed', 0) ?? base.seed,
    repetitions: repetitions ?? base.repetitions,
    loopRepetitions: repetitions ?? base.loopRepetitions,
  };
  return {
    figures: chooseFigures(figures(protocol), values.figure),
    workers: wholeNumber(values.workers, 'workers', 1) ?? availableParallelism(),
    folder: values.out,
    fresh: values.fresh,
  };
}
