// A display's surfaces, with the handles of the selected one. The same pad is in the editor and on the projector.
import type { VNode, ComponentChildren } from 'preact';
import { clamp } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { snapped, moveCorners } from '../edits';
import { VENUE_LIMITS } from '../format';
import { transform, project, invert } from '../geometry/homography';
import { between } from '../geometry/polygon';
import { type SurfaceShape, outlineOf, placeAt } from '../geometry/shape';
import { type SurfaceMesh, rectangle } from '../venue';
import type { VenueEditing } from './editing';
import { useDrag, Pad, Handle, usePosition, CORNER_NAMES, type HandleMove } from './pad';

const FRAME = rectangle(-1, -1, 1, 1);
/** In the editor, the pad reaches this far, where 1 is the display's edge. */
export const REACH = 1.15;

interface Props {
  editing: VenueEditing;
  display: number;
  /** On the projector, the pad lies over the display exactly. `names` shows no handles. */
  mode?: 'editor' | 'projector' | 'names';
  backdrop?: ComponentChildren;
}

/** A point that can be dragged. */
interface Point {
  name: string;
  at: Pair;
  class?: string;
  move(to: Pair, move: HandleMove): void;
  remove?(): void;
}

function limited(place: Pair): Pair {
  return place.map((part) =>
    Number(clamp(part, -VENUE_LIMITS.place, VENUE_LIMITS.place).toFixed(6)),
  ) as unknown as Pair;
}

function pointsOf(editing: VenueEditing, shapes: readonly SurfaceShape[], shape: SurfaceShape): Point[] {
  const { mesh, mask } = shape.surface;
  const corners = shape.corners.map((from, index): Point => ({
    name: `${CORNER_NAMES[index]} corner`,
    at: from,
    move: (to, { gesture, maySnap, isAlone }) => {
      const moves = [{ from, to: limited(maySnap && !isAlone ? snapped(to, shapes, from) : to) }];
      editing.editDisplay((display) => moveCorners(display, shapes, editing.surfaceIndex, moves, isAlone), gesture);
    },
  }));
  const meshPoints = (mesh?.points ?? []).flatMap((point, index): Point[] => {
    const { columns, rows, points } = mesh as SurfaceMesh;
    const column = index % columns;
    const row = Math.floor(index / columns);
    if (column % (columns - 1) === 0 && row % (rows - 1) === 0) return [];
    const move: Point['move'] = (to, { gesture }) => {
      const [u, v, depth] = transform(invert(shape.toPlace), to);
      // Beyond the surface's horizon there is no such point.
      if (depth > 0)
        editing.setSurface(
          { mesh: { columns, rows, points: points.with(index, limited([u / depth, v / depth])) } },
          gesture,
        );
    };
    return [{ name: `Mesh point ${column + 1}, ${row + 1}`, at: project(shape.toPlace, point), class: 'small', move }];
  });
  const maskCorners = mask.map((at, index): Point => ({
    name: `Mask corner ${index + 1}`,
    at,
    class: 'mask',
    move: (to, { gesture }) => editing.setSurface({ mask: mask.with(index, limited(to)) }, gesture),
    remove: () => mask.length > 3 && editing.setSurface({ mask: mask.toSpliced(index, 1) }),
  }));
  return [...corners, ...meshPoints, ...maskCorners];
}

export function DisplayPad({ editing, display, mode = 'editor', backdrop }: Props): VNode {
  const shapes = editing.shapesOf(display);
  const [width, height] = editing.pixelsOf(display);
  const reach = mode === 'editor' ? REACH : 1;
  const chosen = mode !== 'names' && editing.displayIndex === display ? shapes[editing.surfaceIndex] : undefined;
  const points = chosen ? pointsOf(editing, shapes, chosen) : [];
  const [x, y] = points.find(({ name }) => name === editing.focused.value)?.at ?? [];
  const { mask = [], mesh } = chosen?.surface ?? {};
  const outlines = (
    <>
      <polygon class="border" points={FRAME.join(' ')} />
      {shapes.map((shape, index) => (
        <Outline
          key={index}
          {...{ editing, display, shapes, index }}
          isChosen={shape === chosen}
          isEditable={mode !== 'names'}
        />
      ))}
      {chosen &&
        mesh &&
        meshLines(chosen, mesh).map((line, index) => <polyline key={index} class="grid" points={line.join(' ')} />)}
      <polygon class="mask" points={mask.join(' ')} />
      {x !== undefined && <polyline class="crosshair" points={`-2,${y} 2,${y} 2,2 ${x},2 ${x},-2`} />}
    </>
  );
  const isNamed = mode !== 'editor' || shapes.length > 1;
  const displayName = editing.venue.value.displays[display]?.name ?? '';
  return (
    <Pad
      label={`Surfaces of ${displayName}`}
      class={mode === 'names' ? '' : 'editable'}
      bounds={[-reach, -reach, reach, reach]}
      step={[2 / width, 2 / height]}
      aspect={width / height}
      {...{ outlines, backdrop }}
    >
      {isNamed &&
        shapes.map((shape, index) => (
          <Name
            key={index}
            at={placeAt(shape, [0.5, 0.44])}
            text={mode === 'editor' || index > 0 ? shape.surface.name : `${displayName}: ${shape.surface.name}`}
          />
        ))}
      {mask.length < VENUE_LIMITS.maskCorners &&
        mask.map((corner, index) => {
          const at = between(mask.at(index - 1) as Pair, corner, 0.5);
          return (
            <AddCorner
              key={index}
              at={at}
              index={index}
              add={() => editing.setSurface({ mask: mask.toSpliced(index, 0, at) })}
            />
          );
        })}
      {points.map((point) => (
        <Handle
          key={point.name}
          {...point}
          onFocusChange={(hasFocus) => (editing.focused.value = hasFocus ? point.name : undefined)}
        />
      ))}
    </Pad>
  );
}

function meshLines(shape: SurfaceShape, { columns, rows }: SurfaceMesh): Pair[][] {
  const lines = (count: number, uvOf: (line: number, along: number) => Pair): Pair[][] =>
    Array.from({ length: count - 2 }, (_, line) =>
      Array.from({ length: 25 }, (__, step) => placeAt(shape, uvOf((line + 1) / (count - 1), step / 24))),
    );
  return [...lines(columns, (u, v) => [u, v]), ...lines(rows, (v, u) => [u, v])];
}

interface OutlineProps extends Pick<Props, 'editing' | 'display'> {
  shapes: readonly SurfaceShape[];
  index: number;
  isChosen: boolean;
  isEditable: boolean;
}

/** A press selects the surface. Once it is selected, it can be dragged whole. */
function Outline({ editing, display, shapes, index, isChosen, isEditable }: OutlineProps): VNode {
  const shape = shapes[index] as SurfaceShape;
  const drag = useDrag(() => ([x, y], { gesture, isAlone }) => {
    const moved = (from: Pair): Pair => limited([from[0] + x, from[1] + y]);
    editing.editDisplay((draft) => {
      if (
        moveCorners(
          draft,
          shapes,
          index,
          shape.corners.map((from) => ({ from, to: moved(from) })),
          isAlone,
        )
      )
        Object.assign(draft.surfaces[index] ?? {}, { mask: shape.surface.mask.map(moved) });
    }, gesture);
  });
  const onPointerDown = isChosen ? drag : (): void => editing.select(display, index);
  return (
    <polygon
      class={isChosen ? 'chosen' : 'surface'}
      points={outlineOf(shape).join(' ')}
      onPointerDown={isEditable ? onPointerDown : undefined}
    />
  );
}

function Name({ at, text }: { at: Pair; text: string }): VNode {
  return (
    <span class="name" style={usePosition(at)}>
      {text}
    </span>
  );
}

function AddCorner({ at, index, add }: { at: Pair; index: number; add(): void }): VNode {
  return (
    <div
      class="handle mask adds"
      style={usePosition(at)}
      role="button"
      tabIndex={0}
      aria-label={`Add a mask corner before ${index + 1}`}
      onClick={add}
      onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && add()}
    />
  );
}
