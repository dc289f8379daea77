// A sculpture after the Cosmoscope's Holohedron: LEDs evenly spaced around circles on the faces of nested tetrahedra.
import type { Layout, Vector } from '../../../core/node/values';
import { layoutOf } from './layout';

const CORNERS: readonly Vector[] = [
  [1, 1, 1],
  [-1, -1, 1],
  [1, -1, -1],
  [-1, 1, -1],
];
/** The tetrahedron whose corners touch the sphere of radius 1. */
const IN_SPHERE = 1 / Math.sqrt(3);

/** In shares of the way from the middle of a face to a corner: its radius, and how far out it stands, thrice over. */
type Ring = readonly [radius: number, out?: number];

export const FORMS = {
  // A negative size gives the dual tetrahedron. The largest circles pass through the corners, and so lie on the sphere.
  holohedron: [
    { size: IN_SPHERE, rings: [[1], [1 / 2], [1 / 6, 2 / 3]] },
    { size: -IN_SPHERE, rings: [[1], [1 / 2]] },
    { size: IN_SPHERE / 2, rings: [[1], [1 / 2]] },
  ],
  tetrahedron: [
    {
      size: 1,
      rings: [[1 / 2], [0.41], [0.32], [0.23], [0.14], [0.05], [1 / 6, 2 / 3], [0.08, 2 / 3], [1 / 18, 8 / 9]],
    },
  ],
} satisfies Record<string, { size: number; rings: Ring[] }[]>;

interface Circle {
  /** As a place on the face: along `u`, which leads to a corner, and along `v`. */
  centre: readonly [number, number];
  radius: number;
  length: number;
  at(u: number, v: number): Vector;
}

function circlesOf(size: number, rings: readonly Ring[]): Circle[] {
  return CORNERS.flatMap((opposite) => {
    const [a, b, c] = CORNERS.filter((corner) => corner !== opposite) as [Vector, Vector, Vector];
    const part = (u: number, v: number, axis: 0 | 1 | 2): number =>
      size * ((-opposite[axis] / 3) * (1 - u) + a[axis] * u + ((b[axis] - c[axis]) / Math.sqrt(3)) * v);
    const at = (u: number, v: number): Vector => [part(u, v, 0), part(u, v, 1), part(u, v, 2)];
    return rings.flatMap(([radius, out = 0]) =>
      (out > 0 ? [0, 1, 2] : [0]).map((third): Circle => {
        const turn = (2 * Math.PI * third) / 3;
        return { centre: [out * Math.cos(turn), out * Math.sin(turn)], radius, length: Math.abs(size) * radius, at };
      }),
    );
  });
}

export function holohedron(form: keyof typeof FORMS, count: number): Layout {
  const circles = FORMS[form].flatMap(({ size, rings }) => circlesOf(size, rings));
  const total = circles.reduce((sum, { length }) => sum + length, 0);
  let passed = 0;
  const leds = circles.flatMap(({ centre, radius, length, at }) => {
    const share = -Math.round((count * passed) / total) + Math.round((count * (passed += length)) / total);
    return Array.from({ length: share }, (_, index) => {
      const turn = (2 * Math.PI * (index + 0.5)) / share;
      return at(centre[0] + radius * Math.cos(turn), centre[1] + radius * Math.sin(turn));
    });
  });
  return layoutOf(count, (index) => leds[index]);
}
