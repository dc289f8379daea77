// A metasurface's or terrain's pad. Drag anywhere to move the cursor, a point to move it, a ring's handle to size it.
import { Delaunay } from 'd3-delaunay';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { nameOf } from '../../../core/node/names';
import { clamp, type Vector } from '../../../core/node/values';
import type { Gesture } from '../../../core/patch/history';
import { nodeOf, scopeOf, splitWire, type Pair } from '../../../core/patch/schema';
import { storeBeforeEdit, setParameter } from '../../../editor/inspector/set-parameter';
import type { Monitor } from '../../../editor/monitor';
import type { Session } from '../../../editor/session';
import { TERRAIN_NODE } from '../cue-player';
import { inOrder } from '../sections';
import { sibson } from '../sibson';
import type { CueProps } from './props';

/** The pad runs from -1 to 1 both ways, and is drawn at this many units for each of those. */
const UNIT = 100;
const GOLDEN_DEGREES = 137.5;

interface Spot {
  name: string;
  at: Pair;
  weight: number;
  move: Drag;
  radius?: number;
  resize?: Drag;
}

type Drag = (to: Pair, gesture: Gesture) => void;

export function SurfacePad({ session, monitor, player, id }: CueProps & { id: string }): VNode {
  const pad = useRef<SVGSVGElement>(null);
  const activeDrag = useRef<{ drag: Drag } | undefined>(undefined);
  const patch = session.patch.value;
  const cursor: Pair = monitor.now.value >= 0 ? player.cursorOf(id) : [0, 0];
  const isTerrain = nodeOf(patch, id)?.type === TERRAIN_NODE;
  const spots = isTerrain ? animationSpots(session, monitor, id) : presetSpots(session, id, cursor);
  const cells =
    !isTerrain &&
    spots.length > 0 &&
    Delaunay.from(spots.map(({ at }) => onPad(at))).voronoi([-UNIT, -UNIT, UNIT, UNIT]);

  const continueDrag = (event: PointerEvent): void => {
    const { left, top, width, height } = (pad.current as SVGSVGElement).getBoundingClientRect();
    const toCoordinate = (share: number): number => Number(clamp(2 * share - 1, -1, 1).toFixed(3));
    activeDrag.current?.drag(
      [toCoordinate((event.clientX - left) / width), toCoordinate(1 - (event.clientY - top) / height)],
      activeDrag.current,
    );
  };
  const startDrag = (drag: Drag, event: PointerEvent): void => {
    event.stopPropagation();
    pad.current?.setPointerCapture(event.pointerId);
    activeDrag.current = { drag };
  };
  const moveCursor = (event: PointerEvent): void => {
    storeBeforeEdit(session, [`${id}.x`, `${id}.y`]);
    player.grab(id);
    startDrag(
      ([x, y], gesture) =>
        Object.entries({ x, y }).forEach(([axis, value]) => setParameter(session, id, axis, value, gesture)),
      event,
    );
    continueDrag(event);
  };
  /** In show mode the map is fixed, so a press anywhere moves the cursor. */
  const handle = (drag: Drag | undefined) => (event: PointerEvent) =>
    drag && !session.locked.value && startDrag(drag, event);
  const endDrag = (): void => void (activeDrag.current = undefined);
  const colourOf = (index: number): string => `oklch(72% 0.12 ${250 + index * GOLDEN_DEGREES})`;
  const [x, y] = onPad(cursor);

  return (
    <div class="pad">
      <svg
        ref={pad}
        viewBox={`${-UNIT} ${-UNIT} ${2 * UNIT} ${2 * UNIT}`}
        role="img"
        aria-label="The surface. The sliders below move its cursor too."
        onPointerDown={moveCursor}
        onPointerMove={continueDrag}
        onPointerUp={endDrag}
        onPointerCancel={endDrag}
      >
        {spots.map(({ at, radius = 0, weight }, index) => {
          const paint = {
            fill: colourOf(index),
            stroke: colourOf(index),
            'fill-opacity': 0.07 + 0.4 * weight,
            'stroke-opacity': 0.35,
            'stroke-width': 0.6,
          };
          return cells ? (
            <path d={cells.renderCell(index)} {...paint} />
          ) : (
            <circle cx={onPad(at)[0]} cy={onPad(at)[1]} r={UNIT * Math.abs(radius)} {...paint} />
          );
        })}
        {spots.map(({ at, name, radius = 0, move, resize }, index) => (
          <g transform={`translate(${onPad(at).join(' ')})`} fill={colourOf(index)}>
            <text
              y={at[1] > 0.85 ? 14 : -7}
              text-anchor={Math.abs(at[0]) < 0.7 ? 'middle' : at[0] < 0 ? 'start' : 'end'}
            >
              {name.slice(0, 18)}
            </text>
            <circle class="handle" r="3.5" onPointerDown={handle(move)} />
            {resize && (
              <circle class="handle" cx={UNIT * radius * (at[0] > 0 ? -1 : 1)} r="1.8" onPointerDown={handle(resize)} />
            )}
          </g>
        ))}
        <circle class="cursor" cx={x} cy={y} r="5.5" onPointerDown={moveCursor} />
      </svg>
      {isTerrain ? (
        <small>
          Drag to move the cursor. Drag a dot to move an animation, and the small dot on its ring to size it.
        </small>
      ) : (
        <PresetChecklist session={session} player={player} id={id} />
      )}
    </div>
  );
}

function onPad([x, y]: Pair): [number, number] {
  return [UNIT * x, -UNIT * y];
}

function presetSpots(session: Session, id: string, cursor: Pair): Spot[] {
  const placed = inOrder(session.patch.value.presets).flatMap(([key, { name, places }]) =>
    places?.[id] ? { key, name, at: places[id] } : [],
  );
  const weights = sibson(placed.map(({ at }) => at))(cursor);
  return placed.map(({ key, name, at }, index) => ({
    name,
    at,
    weight: weights[index] ?? 0,
    move: (to, gesture) =>
      session.edit((patch) => Object.assign(patch.presets?.[key]?.places ?? {}, { [id]: to }), gesture),
  }));
}

function animationSpots(session: Session, monitor: Monitor, id: string): Spot[] {
  const { show } = session;
  const patch = session.patch.value;
  return Object.entries(nodeOf(patch, id)?.inputs ?? {}).flatMap(([input, wire]): Spot[] => {
    const [number] = /\d+$/.exec(input) ?? [];
    const source = nodeOf(patch, scopeOf(id) + splitWire(wire).node);
    if (!source || show.live.port(`${id}.${input}`)?.kind !== 'field') return [];
    const [x, y, radius] = show.live.value(`${id}.place${number}`) as Vector;
    const set = (place: Vector, gesture: Gesture): void => setParameter(session, id, `place${number}`, place, gesture);
    return [
      {
        name: nameOf(source),
        at: [x, y],
        radius,
        weight: Number(monitor.live(id, 'results', `weight${number}`) ?? 0),
        move: (to, gesture) => set([...to, radius], gesture),
        resize: (to, gesture) =>
          set([x, y, Math.max(0.05, Number(Math.hypot(to[0] - x, to[1] - y).toFixed(3)))], gesture),
      },
    ];
  });
}

/** Chooses which presets lie on the surface. */
function PresetChecklist({ session, player, id }: Omit<CueProps, 'monitor'> & { id: string }): VNode {
  const all = inOrder(session.patch.value.presets);
  const toggle = (key: string, index: number): void => {
    const distance = Math.min(0.9, 0.5 + 0.05 * index);
    const angle = (index * GOLDEN_DEGREES * Math.PI) / 180;
    const at = [Math.cos(angle), Math.sin(angle)].map((part) =>
      Number((distance * part).toFixed(2)),
    ) as unknown as Pair;
    session.edit(({ presets: { [key]: preset } = {} }) => {
      if (preset?.places?.[id]) delete preset.places[id];
      else if (preset) preset.places = { ...preset.places, [id]: at };
    });
    player.grab(id);
  };
  return (
    <div class="placed">
      <small>
        {all.length > 0 ? 'Presets on this surface' : 'Capture some looks under Presets, and lay them out here.'}
      </small>
      {all.map(([key, { name, places }], index) => (
        <label key={key}>
          <input type="checkbox" checked={places?.[id] !== undefined} onChange={() => toggle(key, index)} />{' '}
          <span class="grow">{name}</span>
        </label>
      ))}
    </div>
  );
}
