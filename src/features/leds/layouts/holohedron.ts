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

/**
 * A circle on a face, in fractions of the distance from the face's centre to a corner. With an offset there are three
 * circles, each moved that far towards one corner.
 */
type Ring = readonly [radius: number, offset?: number];

const FORMS = {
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
  /** In the face's own coordinates: `u` points to a corner, and `v` is at right angles to it. */
  centre: readonly [number, number];
  radius: number;
  /** Proportional to the circumference. It decides the circle's share of the LEDs. */
  length: number;
  at(u: number, v: number): Vector;
}

function circlesOf(size: number, rings: readonly Ring[]): Circle[] {
  return CORNERS.flatMap((opposite) => {
    const [a, b, c] = CORNERS.filter((corner) => corner !== opposite) as [Vector, Vector, Vector];
    const coordinate = (u: number, v: number, axis: 0 | 1 | 2): number =>
      size * ((-opposite[axis] / 3) * (1 - u) + a[axis] * u + ((b[axis] - c[axis]) / Math.sqrt(3)) * v);
    const at = (u: number, v: number): Vector => [coordinate(u, v, 0), coordinate(u, v, 1), coordinate(u, v, 2)];
    return rings.flatMap(([radius, offset = 0]) =>
      (offset > 0 ? [0, 1, 2] : [0]).map((third): Circle => {
        const angle = (2 * Math.PI * third) / 3;
        return {
          centre: [offset * Math.cos(angle), offset * Math.sin(angle)],
          radius,
          length: Math.abs(size) * radius,
          at,
        };
      }),
    );
  });
}

export function holohedron(form: keyof typeof FORMS, count: number): Layout {
  const circles = FORMS[form].flatMap(({ size, rings }) => circlesOf(size, rings));
  const total = circles.reduce((sum, { length }) => sum + length, 0);
  let lengthSoFar = 0;
  const leds = circles.flatMap(({ centre, radius, length, at }) => {
    const ledCount = -Math.round((count * lengthSoFar) / total) + Math.round((count * (lengthSoFar += length)) / total);
    return Array.from({ length: ledCount }, (_, index) => {
      const angle = (2 * Math.PI * (index + 0.5)) / ledCount;
      return at(centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle));
    });
  });
  return layoutOf(count, (index) => leds[index]);
}
