import { lazy } from '../ui/lazy.js';
import type { Editing } from './editor.js';
import { LineStage } from './line-stage.js';
import type { Picture } from './picture.js';

export interface StageProps {
  picture: Picture;
  editing?: Editing;
}

const PlaneStage = lazy(async () => (await import('./plane-stage.js')).PlaneStage);

export function Stage(props: StageProps) {
  return (
    <div class="stage">
      {props.picture.inputs === 1 ? <LineStage {...props} /> : <PlaneStage {...props} />}
    </div>
  );
}
