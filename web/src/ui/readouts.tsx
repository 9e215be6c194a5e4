import type { ComponentChildren } from 'preact';
import { Shown } from './controls.js';

export interface Readout {
  label: string;
  value: ComponentChildren;
  /** What it means, for a tooltip. */
  title?: string;
}

export function Readouts({ name, items }: { name?: string; items: Readout[] }) {
  return (
    <Shown name={name}>
      <dl class="readouts">
        {items.map(({ label, value, title }) => (
          <div key={label} title={title}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Shown>
  );
}

export interface Key {
  label: string;
  /** A class of `.key`, which draws the sample. */
  kind?: string;
  colour?: string;
}

export function Legend({ keys }: { keys: (Key | false | undefined)[] }) {
  return (
    <ul class="legend">
      {keys.map(
        (key) =>
          key && (
            <li key={key.label}>
              <span class={`key ${key.kind ?? ''}`} style={{ color: key.colour }} />
              {key.label}
            </li>
          ),
      )}
    </ul>
  );
}
