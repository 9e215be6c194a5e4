import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import Papa from 'papaparse';
import type { Figure } from '../figures.js';
import type { Results } from '../jobs.js';
import { plotOptions } from '../plot.js';
import { summarise } from '../summary.js';

/** A figure's panels, two to a row, on white so that it reads on a dark page too. */
function toSvg({ title, panels }: Figure, results: Results): string {
  const { document } = parseHTML('<html></html>');
  const columns = Math.min(panels.length, 2);
  const size = columns === 1 ? { width: 640, height: 420 } : { width: 440, height: 340 };
  const drawn = panels.map((panel, k) => {
    const svg = plot({ ...plotOptions(panel, results, size), document });
    svg.setAttribute('x', String((k % columns) * size.width));
    svg.setAttribute('y', String(Math.floor(k / columns) * size.height));
    return svg.outerHTML;
  });
  const width = columns * size.width;
  const height = Math.ceil(panels.length / columns) * size.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" color="black">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="white"/>`,
    ...drawn,
    '</svg>\n',
  ].join('\n');
}

function toCsv({ panels }: Figure, results: Results): string {
  const round = (value: number): number => Number(value.toPrecision(4));
  const rows = panels.flatMap((panel) =>
    summarise(panel, results).map((point) => ({
      panel: panel.title,
      measure: panel.measure,
      ...point,
      x: round(point.x),
      mean: round(point.mean),
      deviation: round(point.deviation),
    })),
  );
  return `${Papa.unparse(rows, { newline: '\n' })}\n`;
}

/** Writes a figure and its numbers. */
export function writeFigure(folder: string, figure: Figure, results: Results): void {
  writeFileSync(join(folder, `${figure.id}.svg`), toSvg(figure, results));
  writeFileSync(join(folder, `${figure.id}.csv`), toCsv(figure, results));
}
