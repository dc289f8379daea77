// How a preview shows a scene: from outside and whole, unless it has a camera of its own.
import { vec3 } from 'gl-matrix';
import type { Vector, Colour } from '../../../core/node/values';
import { FAR_PLANE } from '../cameras';
import type { SceneCamera } from '../description';
import { IDENTITY, RADIANS, lerp, lookAt, transformMatrix, addScaled, transformPoint, column } from '../matrices';
import { boundsAround } from '../rays';
import { shapeMesh } from '../shapes';
import type { PlacedSolid, World } from '../world';

const LENS = 30;
/** A solid more than this many times the median size counts as a floor. */
const FLOOR_RATIO = 50;
const VIEW_DIRECTION = vec3.normalize([], [0.45, 0.35, 1]) as unknown as [number, number, number];

/** A ball on a floor, on which a light, a sky or a camera can show what it does. */
const SAMPLE_SOLIDS = (['sphere', 'box'] as const).map((shape): PlacedSolid => {
  const mesh = shapeMesh({ shape, detail: 24, thickness: 0, bevel: [0, 0, 0] });
  const matrix = shape === 'box' ? transformMatrix([0, -0.52, 0], [0, 0, 0], [1.6, 0.04, 1.6]) : IDENTITY;
  return { part: { is: 'solid', key: `/${shape}`, mesh, colour: [0.8, 0.8, 0.8, 1] }, matrix, clips: [] };
});

/**
 * Leaves out any solid that dwarfs the rest, such as a floor or a sea, since framing it would leave the rest a speck.
 */
function withoutFloors(solids: readonly PlacedSolid[]): PlacedSolid[] {
  const sizes = solids.map((solid) => vec3.distance(...(boundsAround([solid]) ?? [VIEW_DIRECTION, VIEW_DIRECTION])));
  const median = sizes.toSorted((a, b) => a - b)[(sizes.length - 1) >> 1] ?? 0;
  return solids.filter((_, index) => (sizes[index] as number) <= FLOOR_RATIO * median);
}

const MARKER_MESH = shapeMesh({ shape: 'sphere', detail: 12, thickness: 0, bevel: [0, 0, 0] });
/** A marker's width, as a share of the distance across the scene. */
const MARKER_SHARE = 0.07;

/** Joints and hands cannot be seen in a render, so a preview marks them: joints in orange, and hands in green. */
function withMarkers(world: World): World {
  const marked: [Vector, Colour][] = [
    ...world.joints.flatMap(({ part, matrix }) =>
      (part.kind === 'spring' ? [part.centre, part.end] : [part.centre]).map((place): [Vector, Colour] => [
        transformPoint(matrix, place),
        [1, 0.45, 0.1, 1],
      ]),
    ),
    ...world.hands.map(({ matrix }): [Vector, Colour] => [column(matrix, 3), [0.3, 1, 0.5, 1]]),
  ];
  if (marked.length === 0) return world;
  const bounds = boundsAround(withoutFloors(world.solids));
  const width = MARKER_SHARE * (bounds ? vec3.distance(...bounds) : 1);
  const markers = marked.map(([place, colour]): PlacedSolid => ({
    part: { is: 'solid', key: `/marker ${colour}`, mesh: MARKER_MESH, colour },
    matrix: transformMatrix(place, [0, 0, 0], [width, width, width]),
    clips: [],
  }));
  return { ...world, solids: [...world.solids, ...markers] };
}

export function overviewOf(unmarked: World): { world: World; camera: SceneCamera } {
  const given = withMarkers(unmarked);
  const isEmpty = given.solids.length + given.portals.length === 0;
  const world =
    isEmpty && (given.camera || given.sky || given.lights.length > 0) ? { ...given, solids: SAMPLE_SOLIDS } : given;
  const [low, high] = boundsAround(withoutFloors([...world.solids, ...world.portals.flatMap(({ mask }) => mask)])) ?? [
    VIEW_DIRECTION,
    VIEW_DIRECTION,
  ];
  const middle = lerp(low, high, 0.5);
  const fittingDistance = (0.45 * vec3.distance(low, high)) / Math.tan((LENS / 2) * RADIANS);
  // From too far off, fog would be all that there is to see.
  const distance = Math.max(0.1, Math.min(fittingDistance, FAR_PLANE / 2, 0.6 / (world.sky?.fog ?? 0)));
  const matrix = lookAt(addScaled(middle, VIEW_DIRECTION, distance), middle);
  return { world, camera: world.camera ?? { is: 'camera', matrix, lens: LENS, id: 0, within: [] } };
}
