// Surfaces to start from. Those in the field appear as one projector in the room would light them, so they fit together.
import { mat4, vec3 } from 'gl-matrix';
import type { Vector } from '../../core/node/values';
import { remesh } from './geometry/mesh';
import { rectangle, type Surface, type Corners, type Display, PLAIN_SURFACE, freeName } from './venue';

/** Half the width of a 16:9 stage. */
const WIDE = 1.778;
const VIEW = mat4.lookAt([], [-1.3, 1.5, 7], [0, -0.42, 0.6], [0, 1, 0]);

const box = (x: 0 | 1, y: 0 | 1, z: 0 | 1): Vector => [x ? 1.4 : 0.7, y ? -0.3 : -1, z ? 1.4 : 0.7];

const FACES = {
  wall: {
    Wall: [
      [-WIDE, -1, 0],
      [WIDE, -1, 0],
      [WIDE, 1, 0],
      [-WIDE, 1, 0],
    ],
  },
  floor: {
    Floor: [
      [-WIDE, -1, 2],
      [WIDE, -1, 2],
      [WIDE, -1, 0],
      [-WIDE, -1, 0],
    ],
  },
  box: {
    'Box front': [box(0, 0, 1), box(1, 0, 1), box(1, 1, 1), box(0, 1, 1)],
    'Box top': [box(0, 1, 1), box(1, 1, 1), box(1, 1, 0), box(0, 1, 0)],
    'Box side': [box(0, 0, 0), box(0, 0, 1), box(0, 1, 1), box(0, 1, 0)],
  },
} satisfies Record<string, Record<string, Corners<Vector>>>;

export type ReadyMade = 'quad' | 'mesh' | keyof typeof FACES;

/** The surfaces to add to a display. Each further one of a kind stands a little aside. */
export function readyMade(kind: ReadyMade, { size: [width, height], surfaces }: Display): Surface[] {
  const names = surfaces.map(({ name }) => name);
  if (kind === 'quad' || kind === 'mesh') {
    const shift = 0.07 * (surfaces.length % 6);
    const corners = rectangle(-0.6 + shift, -0.4 - shift, 0.2 + shift, 0.4 - shift);
    return [
      {
        ...PLAIN_SURFACE,
        name: freeName('Surface 1', names),
        corners,
        ...(kind === 'mesh' && { mesh: remesh(undefined, 4, 4) }),
      },
    ];
  }
  const projection = mat4.multiply([], mat4.perspective([], 0.47, Math.max(1.5, width / height), 0.1, 100), VIEW);
  const earlier = kind === 'box' ? names.filter((name) => name.startsWith('Box front')).length % 3 : 0;
  return Object.entries<Corners<Vector>>(FACES[kind]).map(([name, face]) => {
    const field = face.map(([x, y, z]) => [Number((x - 0.9 * earlier).toFixed(3)), y, z]) as unknown as Corners<Vector>;
    const corners = field.map((corner) =>
      [...vec3.transformMat4([], corner, projection)].slice(0, 2).map((part) => Number(part.toFixed(4))),
    );
    return { ...PLAIN_SURFACE, name: freeName(name, names), corners: corners as unknown as Corners, field };
  });
}
