import type { PlotOptions, ScaleOptions } from '@observablehq/plot';

/** Room for both axes' labels. */
export const MARGINS = { marginTop: 26, marginBottom: 36 } satisfies PlotOptions;

/** From the first tick to the last. Values beyond them are drawn at the ends. */
export const logAxis = (label: string, ticks: number[]): ScaleOptions => ({
  type: 'log',
  label,
  labelArrow: 'none',
  domain: [ticks[0], ticks[ticks.length - 1]],
  clamp: true,
  ticks,
  tickFormat: String,
});
