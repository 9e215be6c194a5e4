import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Size {
  width: number;
  height: number;
  /** The font size in pixels. Margins follow it, so that figures grow with the text. */
  em: number;
}

/** An element's size, once it has one. A hidden element keeps its last. */
export function useSize<Element extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<Element>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const element = ref.current as Element;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      if (width === 0) return;
      setSize((old) =>
        old?.width === width && old.height === height ? old : { width, height, em },
      );
    };
    // Drawing in the observer's own callback could resize the element again, which is an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}
