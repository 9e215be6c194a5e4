// The controls of a sample's recipe.
import { labelsIn } from '../link/fields.js';
import { type Control, Segments, Select, Shown, Slider } from '../ui/controls.js';
import { Icon } from '../ui/icon.js';
import { type NoiseKind, noiseKinds } from './noise.js';
import { MAX_SEED } from './rows.js';
import type { Inputs } from './targets.js';

type For<Value> = Omit<Control<Value>, 'label'>;

const SIZES = [0, 2, 3, 5, 8, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 700, 1000];

export const InputsControl = (props: For<Inputs>) => (
  <Segments {...props} label="Inputs" options={{ 1: 'One', 2: 'Two' }} />
);

export const SizeControl = ({
  limits,
  ...props
}: For<number> & { limits: { min: number; max: number }; label?: string; hint?: string }) => (
  <Slider
    label="Points n"
    hint="How many points are drawn, uniformly between −2 and 2."
    {...props}
    stops={SIZES.filter((n) => n >= limits.min && n <= limits.max)}
  />
);

export const NoiseControl = (props: For<number>) => (
  <Slider
    {...props}
    label="Noise σ"
    stops={[0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4]}
    hint="The standard deviation of the noise that is added to each height."
  />
);

export const ScatterControl = (props: For<NoiseKind>) => (
  <Select {...props} label="Kind of noise" options={labelsIn(noiseKinds)} />
);

export function SeedControl({ name, value, onChange }: For<number>) {
  return (
    <Shown name={name}>
      <div class="field seed">
        <button type="button" onClick={() => onChange((value % MAX_SEED) + 1)}>
          <Icon name="shuffle" /> New sample
        </button>
        <label>
          Seed
          <input
            type="number"
            required
            min={0}
            max={MAX_SEED}
            value={value}
            onChange={({ currentTarget: input }) => {
              if (input.reportValidity()) onChange(input.valueAsNumber);
            }}
          />
        </label>
      </div>
    </Shown>
  );
}
