// The selected surface's corners, mask and soft edges.
import type { VNode } from 'preact';
import type { Range } from '../../../core/node/ports';
import { Slider } from '../../../editor/inspector/slider';
import { say } from '../../../editor/overlays';
import { Field } from '../../../editor/panels/parts';
import { projectCorners } from '../geometry/homography';
import type { SurfaceShape } from '../geometry/shape';
import { rectangle, type Surface } from '../venue';
import type { VenueEditing } from './editing';
import { Sliders } from './fields';

const SHARE: Range = { min: 0, max: 1, slider: [0, 0.5] };
const SIDES = ['left', 'right', 'bottom', 'top'];

export interface SurfaceProps {
  editing: VenueEditing;
  surface: Surface;
}

export function ShapeButtons({ editing, surface: { corners, mask } }: SurfaceProps): VNode {
  const setWithUndo = (message: string, changes: Partial<Surface>): void => {
    editing.setSurface(changes);
    const after = editing.store.venue;
    const run = (): void =>
      editing.attempt(() =>
        editing.store.venue === after
          ? editing.store.undo()
          : say('info', 'The venue has changed since. Use its own Undo.'),
      );
    say('info', message, { label: 'Undo', run });
  };
  const addMask = (): void => {
    const { toPlace } = editing.shapesOf(editing.displayIndex)[editing.surfaceIndex] as SurfaceShape;
    editing.setSurface({
      mask: corners ? projectCorners(toPlace, rectangle(0.15, 0.15, 0.85, 0.85)) : rectangle(-0.7, -0.7, 0.7, 0.7),
    });
  };
  return (
    <div class="bar">
      <button disabled={!corners} onClick={() => setWithUndo('The corners are reset.', { corners: undefined })}>
        Reset corners
      </button>
      <button onClick={() => (mask.length > 0 ? setWithUndo('The mask is removed.', { mask: [] }) : addMask())}>
        {mask.length > 0 ? 'Remove mask' : 'Add a mask'}
      </button>
    </div>
  );
}

export function EdgeSettings({ editing, surface: { mask, cutOut, feather, edges } }: SurfaceProps): VNode {
  return (
    <>
      {mask.length > 0 && (
        <Field name="Mask">
          <select
            aria-label="What the mask hides"
            value={String(cutOut)}
            onChange={() => editing.setSurface({ cutOut: !cutOut })}
          >
            <option value="false">Hides the outside</option>
            <option value="true">Hides the inside</option>
          </select>
          <Slider
            label="Feather"
            prefix="feather"
            value={feather}
            range={SHARE}
            change={(value, gesture) => editing.setSurface({ feather: value }, gesture)}
          />
        </Field>
      )}
      <Sliders
        name="Soft edges"
        parts={SIDES}
        labelOf={(side) => `Soft ${side} edge`}
        values={edges}
        range={SHARE}
        change={(to, gesture) => editing.setSurface({ edges: to }, gesture)}
      />
    </>
  );
}
