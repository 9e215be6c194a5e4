import { useContext, useEffect, useState } from 'preact/hooks';
import { type Frame, LinkError, readState, writeLink } from './codec.js';
import type { Fields } from './fields.js';
import { PageContext } from './page-context.js';

/** Successive changes with the same `gesture`, such as the moves of one drag, are undone as one. */
export type Change<State> = (
  patch: Partial<State> | ((state: State) => Partial<State>),
  gesture?: unknown,
) => void;

export interface Linked<State> {
  state: State;
  change: Change<State>;
  /** The props that tie a control to one setting. */
  bind<Name extends keyof State & string>(
    name: Name,
  ): { name: Name; value: State[Name]; onChange(value: State[Name], gesture?: unknown): void };
  undo?: () => void;
  redo?: () => void;
  hash(frame: Frame): string;
}

interface History<State> {
  past: State[];
  state: State;
  future: State[];
  gesture?: unknown;
}

const UNDO_DEPTH = 200;
/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 300;

/** Each view's history, for when the reader comes back to it by a plain link. */
const remembered = new Map<unknown, unknown>();

/** A view's state: restored from the link, kept in the address bar, and undoable. */
export function useLinked<State>(
  fields: Fields<State>,
  check?: (state: NoInfer<State>) => void,
): Linked<State> {
  const { link, onDamage } = useContext(PageContext);
  const [opened] = useState(
    (): { history: History<State>; damage?: string; addressed: boolean } => {
      const fresh = (values: Map<string, string>) => {
        const state = readState(fields, values);
        check?.(state);
        return { past: [], state, future: [] };
      };
      const earlier = () => (remembered.get(fields) as History<State>) ?? fresh(new Map());
      try {
        const returning = link.values.size === 0 && remembered.has(fields);
        return { history: returning ? earlier() : fresh(link.values), addressed: !returning };
      } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        return { history: earlier(), damage: error.message, addressed: true };
      }
    },
  );
  const [history, setHistory] = useState(opened.history);
  const { past, state, future } = history;
  remembered.set(fields, history);

  useEffect(() => {
    if (opened.damage) onDamage(opened.damage);
  }, [opened, onDamage]);

  useEffect(() => {
    // An address that already gives this state is left as the reader typed it.
    if (history === opened.history && opened.addressed) return;
    const address = location.hash;
    const timer = setTimeout(() => {
      // The reader may just have followed another link.
      if (location.hash !== address) return;
      window.history.replaceState(null, '', writeLink(link.path, fields, history.state, link));
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [history, opened, fields, link]);

  const change: Change<State> = (patch, gesture) =>
    setHistory((now) => ({
      past:
        gesture && gesture === now.gesture ? now.past : [...now.past.slice(-UNDO_DEPTH), now.state],
      state: { ...now.state, ...(typeof patch === 'function' ? patch(now.state) : patch) },
      future: [],
      gesture,
    }));
  const undo = () =>
    setHistory({
      past: past.slice(0, -1),
      state: past[past.length - 1],
      future: [state, ...future],
    });
  const redo = () =>
    setHistory({ past: [...past, state], state: future[0], future: future.slice(1) });

  return {
    state,
    change,
    bind: (name) => ({
      name,
      value: state[name],
      onChange: (value, gesture) => change((now) => ({ ...now, [name]: value }), gesture),
    }),
    undo: past.length > 0 ? undo : undefined,
    redo: future.length > 0 ? redo : undefined,
    hash: (frame) => writeLink(link.path, fields, state, frame),
  };
}
