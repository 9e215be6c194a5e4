import * as Plot from '@observablehq/plot';
import { useLayoutEffect } from 'preact/hooks';
import { type Size, useSize } from './use-size.js';

/** Plain values, so that a downloaded figure keeps them. They show on light and on dark. */
export const COLOURS = {
  blue: '#2b7bc4',
  orange: '#e69f00',
  green: '#009e73',
  red: '#e0601f',
  grey: '#7d8594',
};

interface Props {
  /** For screen readers. */
  description: string;
  /** Called again whenever its identity changes, so keep that with useCallback where it matters. */
  options(size: Size): Plot.PlotOptions;
  class?: string;
}

/** Plot lays out text of this size in pixels. Larger text is had by scaling the whole figure. */
const FONT_SIZE = 12;
const FONT_SHARE = 0.8;

/** An Observable Plot that fills its box. */
export function Chart({ description, options, class: kind = '' }: Props) {
  const [ref, size] = useSize();
  useLayoutEffect(() => {
    if (!size) return;
    const scale = Math.max(1, (FONT_SHARE * size.em) / FONT_SIZE);
    const [width, height] = [size.width / scale, size.height / scale];
    const plot = Plot.plot({
      width,
      height,
      ...options({ width, height, em: FONT_SIZE }),
      style: { fontSize: `${FONT_SIZE}px`, fontFamily: 'inherit' },
    });
    plot.ariaHidden = 'true';
    ref.current?.replaceChildren(plot);
  }, [ref, size, options]);
  return <div class={`chart ${kind}`} ref={ref} role="img" aria-label={description} />;
}
