// One control for each setting of a fit, shared by the playground, the lessons and the data view.
import { type Control, Segments, Select, Slider } from '../ui/controls.js';
import type { Settings } from './settings.js';

type For<Name extends keyof Settings> = Omit<Control<Settings[Name]>, 'label'>;

const COUNTS = [null, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48];

export const DIRECTIONS = { none: 'Any', increasing: 'Rising', decreasing: 'Falling' };

export const ShapeControl = (props: For<'shape'>) => (
  <Segments {...props} label="Shape" options={{ convex: 'Convex', concave: 'Concave' }} />
);

export const MonotoneControl = (props: For<'monotone'>) => (
  <Segments {...props} label="Direction" options={DIRECTIONS} />
);

export const LipschitzControl = (props: For<'lipschitz'>) => (
  <Slider
    {...props}
    label="Slope bound L"
    stops={[0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, null]}
    unset="none"
    hint="No plane may be steeper than L along any input."
  />
);

export const BoundControl = (props: For<'bound'>) => (
  <Slider
    {...props}
    label="Height bound B"
    stops={[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, null]}
    unset="none"
    hint="The fit must stay between −B and B wherever points can be drawn."
  />
);

export const CellsControl = (props: For<'cells'>) => (
  <Slider
    {...props}
    label="Cells"
    stops={COUNTS}
    unset="default"
    hint="The points are split into this many random cells, and each cell gets one plane."
  />
);

export const PlanesControl = (props: For<'planes'>) => (
  <Slider
    {...props}
    label="Planes"
    stops={COUNTS}
    unset="default"
    hint="The most planes that the fit may use."
  />
);

export const LevelControl = (props: For<'level'>) => (
  <Slider
    {...props}
    label="Level"
    stops={[0.01, 0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95, 0.99]}
    hint="Above 0.5 the fit moves up through the points, toward their frontier."
  />
);

export const CutsControl = (
  props: Omit<Control<'agcp' | 'greedy'>, 'label'> & { quiet?: boolean },
) => <Segments {...props} label="Loop" options={{ agcp: 'AGCP', greedy: 'Greedy' }} />;

export function LossControl({ loss, level }: { loss: For<'loss'>; level: For<'level'> }) {
  const options = { squared: 'Squared: the mean', expectile: 'Expectile', quantile: 'Quantile' };
  return (
    <>
      <Select {...loss} label="Loss" options={options} />
      {loss.value !== 'squared' && <LevelControl {...level} name={loss.name} />}
    </>
  );
}
