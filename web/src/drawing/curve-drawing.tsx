import { useMemo } from 'preact/hooks';
import { type Facet, facetsOf, planeAt, spanOf } from '../sample/surface.js';
import { across, CURVE_PLACES, EDGE } from '../sample/targets.js';
import { useSize } from '../ui/use-size.js';
import { tiesOf } from './constraints.js';
import type { Editing } from './editor.js';
import { Axes, Badges, ByColour, Clipped, Dots, Pen } from './frame.js';
import { Handles } from './handles.js';
import { type Fan, type Picture, paint, roundOf } from './picture.js';
import { RoundMarks } from './round-marks.js';

const over = ({ plane }: Facet, xs: number[]) => xs.map((x) => [x, planeAt(plane, [x])]);
const segmentOf = (facet: Facet) => over(facet, spanOf(facet));
const curveOf = (facets: Facet[]) => facets.flatMap(segmentOf).sort(([a], [b]) => a - b);

function SpreadMarks({ pen, spread }: { pen: Pen; spread: Fan }) {
  const { width, height } = pen.size;
  return useMemo(() => {
    const xs = across(spread.curves[0].length);
    const path = (curve: ArrayLike<number>) => pen.line(xs.map((x, i) => [x, curve[i]]));
    return (
      <g class="spread">
        {spread.curves.map((curve, i) => (
          <path key={i} d={path(curve)} style={{ '--order': i / spread.curves.length }} />
        ))}
        {spread.meanCurve && <path class="mean" d={path(spread.meanCurve)} />}
      </g>
    );
  }, [spread, width, height, pen.extent]);
}

function LineMarks({ pen, picture }: { pen: Pen; picture: Picture }) {
  const { rows, show, fit, rival, bound, spread, steps } = picture;
  const { facets, tones, owners, fitted } = paint(picture);
  const round = roundOf(picture);
  const truth = CURVE_PLACES.map((x) => [x, picture.truth([x])]);
  const toneOf = ({ index }: Facet) => tones[index];
  const level = (y: number) => [-EDGE, EDGE].map((x) => [x, y]);
  return (
    <>
      <Clipped pen={pen}>
        {bound && <path class="bound" d={pen.lines([level(bound), level(-bound)])} />}
        {picture.gap && (
          <path class="gap" d={pen.line([...curveOf(facets), ...truth.toReversed()])} />
        )}
        {spread && <SpreadMarks pen={pen} spread={spread} />}
        {show.includes('planes') && !fit?.smooth && !round && !spread && (
          <ByColour
            class="planes"
            items={facets}
            colour={toneOf}
            path={(some) => pen.lines(some.map((facet) => over(facet, [-EDGE, EDGE])))}
          />
        )}
        {show.includes('residuals') && (
          <path class="residuals" d={pen.lines(fitted.map((y, i) => [rows[i], [rows[i][0], y]]))} />
        )}
        {show.includes('truth') && <path class="truth" d={pen.line(truth)} />}
        {rival && <path class="rival" d={pen.line(curveOf(facetsOf(rival, 1)))} />}
        {picture.freeCurve && <path class="rival" d={pen.line(picture.freeCurve)} />}
        {round && steps && fit && (
          <RoundMarks pen={pen} ties={tiesOf(steps, rows)} planes={fit.planes} fitted={fitted} />
        )}
        {!round?.violated?.length && (
          <ByColour
            class="fit"
            items={facets}
            colour={(facet) => (rival || spread ? undefined : toneOf(facet))}
            path={(some) => pen.lines(some.map(segmentOf))}
          />
        )}
      </Clipped>
      <Dots pen={pen} rows={rows} colour={(_, i) => tones[owners[i]]} />
      <Badges pen={pen} pinned={picture.pinned} marked={picture.marked} />
    </>
  );
}

interface Props {
  picture: Picture;
  editing?: Editing;
  xLabel?: string;
}

/** The drawing for one input. */
export function CurveDrawing({ picture, editing, xLabel = 'x' }: Props) {
  const [ref, size] = useSize();
  const pen = size && new Pen(size, picture.extent);
  return (
    <div class="canvas" ref={ref}>
      {pen && (
        <svg role="img" aria-label={picture.description}>
          <Axes pen={pen} labels={[xLabel, 'y']} />
          <LineMarks pen={pen} picture={picture} />
        </svg>
      )}
      {pen && editing && <Handles pen={pen} editing={editing} />}
    </div>
  );
}
