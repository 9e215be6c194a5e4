import * as Plot from '@observablehq/plot';
import { sort } from 'd3-array';
import { Chart, COLOURS } from '../../ui/chart.js';
import { formatPercent } from '../../ui/format.js';
import type { Selection } from '../plan/selection.js';
import { caption, cloud, frame, joined } from '../results/plot.js';
import { scaleFor } from '../results/scales.js';
import type { FrontierView } from '../tasks/frontier.js';

interface Props {
  view: FrontierView;
  selection: Selection;
  logarithmic: boolean;
}

/** The sole input, along which the frontier is a curve. */
const soleInput = ({ data: { inputs } }: Selection) =>
  inputs.length === 1 && inputs[0].type === 'number' ? inputs[0] : undefined;

export function FrontierCharts({ view, selection, logarithmic }: Props) {
  const { shown, frontier, fitted, scores } = view;
  const { name, values: y } = selection.data.output;
  const input = soleInput(selection);
  // With several inputs, each firm is placed at its own point of the frontier.
  const x = (input?.values as Float64Array | undefined) ?? frontier;
  const ordered = sort(shown, (i) => x[i]);
  const on = (values: Float64Array) => shown.map((i) => values[i]);
  const across = {
    label: input?.name ?? `${name} on the frontier`,
    ...scaleFor(on(x), logarithmic),
  };
  const up = { label: name, ...scaleFor(on(y), logarithmic, [...on(frontier), ...on(fitted)]) };
  const line = (heights: Float64Array, style: Plot.LineOptions) =>
    Plot.line(
      joined(
        ordered.map((i) => [x[i], heights[i]]),
        across,
        up,
      ),
      style,
    );
  const describe = (k: number) => {
    const i = shown[k];
    return caption(selection.nameOf(i), [
      [name, y[i]],
      ['frontier', frontier[i]],
      ['efficiency', formatPercent(scores[i])],
    ]);
  };
  const lines = [
    view.method !== 'ratios' && line(fitted, { stroke: COLOURS.blue, strokeWidth: 1.5 }),
    line(frontier, { stroke: COLOURS.red, strokeWidth: 2 }),
  ];
  const shares = {
    label: 'efficiency, %',
    ...scaleFor(
      on(scores).map((score) => 100 * score),
      false,
      [95, 100],
    ),
  };
  return (
    <div class="charts tall">
      <Chart
        description={`Each firm’s ${name}, and the frontier`}
        options={(size) => ({
          ...frame(size, across, up),
          marks: cloud(
            shown.map((i) => [x[i], y[i]]),
            describe,
            lines.filter((one) => one !== false),
          ),
        })}
      />
      <Chart
        description="Each firm’s efficiency, against its size"
        options={(size) => ({
          ...frame(size, across, shares),
          marks: cloud(
            shown.map((i) => [x[i], 100 * scores[i]]),
            describe,
            Plot.ruleY([100], { stroke: COLOURS.red, strokeWidth: 2 }),
          ),
        })}
      />
    </div>
  );
}
