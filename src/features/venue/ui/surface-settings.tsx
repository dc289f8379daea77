// What the selected surface shows, and how it is bent and trimmed.
import type { Draft } from 'immer';
import type { VNode } from 'preact';
import type { Range } from '../../../core/node/ports';
import { clamp, type Vector } from '../../../core/node/values';
import type { Gesture } from '../../../core/patch/history';
import type { Pair } from '../../../core/patch/schema';
import { UNIT } from '../../../core/show/knobs';
import { Field } from '../../../editor/panels/parts';
import { boxAround, joinedInField, fitIntoBox, moveFieldCorner } from '../edits';
import { VENUE_LIMITS } from '../format';
import { UNIT_SQUARE } from '../geometry/homography';
import { remesh } from '../geometry/mesh';
import { extentOf, fieldCornersOf } from '../geometry/shape';
import { screensOf, screenNamed } from '../screens';
import { isSameName, rectangle, type Surface } from '../venue';
import { NameBox, SelectField, SliderField, Sliders } from './fields';
import { CORNER_NAMES, Pad, Handle } from './pad';
import { EdgeSettings, type SurfaceProps, ShapeButtons } from './shape-settings';

const AXES = ['x', 'y', 'z'];
const SPANS = [
  ['Across', 'left', 'right'],
  ['Up', 'bottom', 'top'],
] as const;
const PLACE: Range = { min: -VENUE_LIMITS.field, max: VENUE_LIMITS.field, slider: [-3, 3] };
const MESH_POINTS: Range = {
  min: 2,
  max: VENUE_LIMITS.meshPoints,
  slider: [2, VENUE_LIMITS.meshPoints],
  integer: true,
};
/** Of a screen. */
const SMALLEST_PART = 0.001;

export function SurfaceSettings({ editing, surface }: SurfaceProps): VNode {
  const { name, screen, field, mesh, brightness, colour, blends } = surface;
  const { plan } = editing.session.show.scheduler;
  void editing.monitor.passes.value;
  const named = plan ? screensOf(plan, editing.session.catalog) : [];
  const known = screenNamed(named, screen);
  const screens = new Map([['', 'The first'], ...named.slice(1).map((each) => [each.name, each.name] as const)]);
  if (screen && !screens.has(screen)) screens.set(screen, known ? screen : `${screen} (not in this patch)`);
  const set =
    <Key extends keyof Surface>(key: Key) =>
    (to: Surface[Key], gesture?: Gesture): void =>
      editing.setSurface({ [key]: to }, gesture);
  const stand = (where: string): void =>
    editing.setSurface({
      field: where === 'field' ? fieldCornersOf(surface, extentOf(editing.venue.value, editing.stage)) : undefined,
    });
  return (
    <section aria-label="Surface">
      <Field name="Surface">
        <NameBox label="Name of the surface" name={name} change={set('name')} />
      </Field>
      <SelectField
        name="Screen"
        label="The screen that it shows"
        value={screen}
        options={screens}
        change={set('screen')}
      />
      <SelectField
        name="Shows"
        label="How it shows the screen"
        value={field ? 'field' : 'flat'}
        options={[
          ['flat', 'A part of the flat picture'],
          ['field', 'The field where it stands'],
        ]}
        change={stand}
      />
      {field ? <FieldSettings {...{ editing, surface }} /> : <PartSettings {...{ editing, surface }} />}
      <SelectField
        name="Shape"
        label="Shape of the surface"
        value={mesh ? 'mesh' : 'quad'}
        options={[
          ['quad', 'Flat quad'],
          ['mesh', 'Smooth mesh'],
        ]}
        change={(to) => editing.setSurface({ mesh: to === 'mesh' ? remesh(undefined, 4, 4) : undefined })}
      />
      {mesh && (
        <Sliders
          name="Points"
          parts={['across', 'up']}
          values={[mesh.columns, mesh.rows] as const}
          range={MESH_POINTS}
          change={(to, gesture) => editing.setSurface({ mesh: remesh(mesh, ...to) }, gesture)}
        />
      )}
      <EdgeSettings {...{ editing, surface }} />
      <SliderField
        name="Brightness"
        label="Brightness of the surface"
        value={brightness}
        range={UNIT}
        change={set('brightness')}
      />
      <Sliders name="Colour" parts={['r', 'g', 'b']} values={colour} range={UNIT} change={set('colour')} />
      {editing.venue.value.displays.length > 1 && (
        <label>
          <input type="checkbox" checked={blends} onChange={() => editing.setSurface({ blends: !blends })} /> Blends
          with other displays that overlap it
        </label>
      )}
      <ShapeButtons {...{ editing, surface }} />
    </section>
  );
}

/** The screen, with the parts that all the venue's surfaces take of it. */
function PartSettings({ editing, surface }: SurfaceProps): VNode {
  const [left, bottom, right, top] = surface.part;
  const [x, y] = extentOf(editing.venue.value, editing.stage);
  const others = editing.venue.value.displays
    .flatMap(({ surfaces }) => surfaces)
    .filter((other) => other !== surface && !other.field && isSameName(other.screen, surface.screen));
  const setPart = (to: readonly number[], gesture?: Gesture): void => {
    const part = to.map((share) => Number(clamp(share, 0, 1).toFixed(6))) as unknown as Surface['part'];
    if (Math.min(part[2] - part[0], part[3] - part[1]) >= SMALLEST_PART) editing.setSurface({ part }, gesture);
  };
  const outlines = (
    <>
      <polygon class="border" points={UNIT_SQUARE.join(' ')} />
      {others.map(({ part }, index) => (
        <polygon key={index} class="grid" points={rectangle(...part).join(' ')} />
      ))}
      <polygon class="chosen" points={rectangle(...surface.part).join(' ')} />
    </>
  );
  return (
    <>
      <Pad
        label="Its part of the screen"
        class="part"
        bounds={[-0.08, -0.08, 1.08, 1.08]}
        step={editing.stage.map((side) => 1 / side) as unknown as Pair}
        aspect={x / y}
        outlines={outlines}
      >
        <Handle
          name="Bottom left of the part"
          at={[left, bottom]}
          move={(to, { gesture }) => setPart([...to, right, top], gesture)}
        />
        <Handle
          name="Top right of the part"
          at={[right, top]}
          move={(to, { gesture }) => setPart([left, bottom, ...to], gesture)}
        />
      </Pad>
      {SPANS.map(([name, ...parts], axis) => (
        <Sliders
          key={name}
          {...{ name, parts }}
          values={[surface.part[axis], surface.part[axis + 2]] as Pair}
          range={UNIT}
          change={([from, to], gesture) => setPart(surface.part.with(axis, from).with(axis + 2, to), gesture)}
        />
      ))}
    </>
  );
}

/** Place and size move all the surfaces that are joined to this one. */
function FieldSettings({ editing, surface }: SurfaceProps): VNode {
  const box = boxAround(joinedInField(editing.display.surfaces, surface));
  const setBox = (changes: Partial<typeof box>, gesture?: Gesture): void => {
    const to = { ...box, ...changes };
    // A side that has shrunk to nothing could not grow again.
    const size = to.size.map((side, axis) => (box.size[axis] ? Math.max(side, 0.01) : 0)) as unknown as Vector;
    editing.editDisplay(
      ({ surfaces }) =>
        fitIntoBox(joinedInField(surfaces, surfaces[editing.surfaceIndex] as Draft<Surface>), { ...to, size }),
      gesture,
    );
  };
  return (
    <>
      <Sliders
        name="Place"
        parts={AXES}
        values={box.centre}
        range={PLACE}
        change={(centre, gesture) => setBox({ centre }, gesture)}
      />
      <Sliders
        name="Size"
        parts={AXES}
        values={box.size}
        range={{ min: 0, max: VENUE_LIMITS.field, slider: [0, 6] }}
        change={(size, gesture) => setBox({ size }, gesture)}
      />
      <details>
        <summary>Each corner</summary>
        {surface.field?.map((corner, index) => (
          <Sliders
            key={index}
            name={CORNER_NAMES[index] ?? ''}
            parts={AXES}
            values={corner}
            range={PLACE}
            change={(to, gesture) => editing.editDisplay((display) => moveFieldCorner(display, corner, to), gesture)}
          />
        ))}
      </details>
    </>
  );
}
