export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read the address only after the reader has answered their prompt.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const SVG = 'http://www.w3.org/2000/svg';

/** Saves the charts inside an element as one SVG file, laid out as they are on the page. */
export function downloadCharts(name: string, container: Element): void {
  const charts = [...container.querySelectorAll('.chart > svg')];
  const boxes = charts.map((chart) => chart.getBoundingClientRect());
  const ends = (side: 'left' | 'top' | 'right' | 'bottom') => boxes.map((box) => box[side]);
  const [left, top] = [Math.min(...ends('left')), Math.min(...ends('top'))];
  const place = (element: Element, attributes: Record<string, number | string>) => {
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    return element;
  };
  const file = place(document.createElementNS(SVG, 'svg'), {
    width: Math.max(...ends('right')) - left,
    height: Math.max(...ends('bottom')) - top,
    style: 'font-family: sans-serif; color: #1d2330; background: white',
  });
  boxes.forEach(({ x, y, width, height }, i) => {
    const copy = charts[i].cloneNode(true) as Element;
    // Plot's own rules would stretch each chart over the whole file.
    copy.removeAttribute('class');
    copy.removeAttribute('aria-hidden');
    file.append(place(copy, { x: x - left, y: y - top, width, height }));
  });
  download(name, 'image/svg+xml', new XMLSerializer().serializeToString(file));
}
