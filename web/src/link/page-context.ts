import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Link } from './codec.js';

export interface Page {
  link: Link;
  /** Says that the link could not be read. */
  onDamage(message: string): void;
}

export const PageContext = createContext<Page>({
  link: { path: '', theme: 'auto', embed: null, values: new Map() },
  onDamage() {},
});

/** Tells whether a control is to be shown: all are, unless an embedding link lists some. */
export function useShown(): (control: string) => boolean {
  const { embed } = useContext(PageContext).link;
  return (control) => embed?.includes(control) ?? true;
}
