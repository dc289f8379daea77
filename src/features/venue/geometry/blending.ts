// Finds the surfaces of different displays that light the same piece of a screen, or of a plane in the field.
import { vec3 } from 'gl-matrix';
import { postOrder } from '../../../core/compile/post-order';
import type { Vector } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { UNIT_SQUARE } from './homography';
import { type Polygon, clip, middleOf, areaOf } from './polygon';
import { type SurfaceShape, homogeneousUv, positionAt } from './shape';

export const MOST_PARTNERS = 8;
/** In field units. */
const PLANE_TOLERANCE = 0.01;
/** As a share of a surface's area. */
const AREA_TOLERANCE = 1e-4;

export interface Blend {
  partners: SurfaceShape[];
  /** The most light for black that falls on any place of this screen, where most projectors overlap. */
  mostBlack: number;
}

type Side = (position: Vector) => number;

/** Linear functions of a position in the surface's plane, which are positive where its display's picture falls. */
function frameSides({ toUv, toPlace }: SurfaceShape): Side[] {
  const placeOf = (position: Vector, row: number): number =>
    vec3.dot(toPlace.slice(3 * row, 3 * row + 3) as vec3, homogeneousUv(toUv ?? [], position));
  return [0, 1].flatMap((row) =>
    [1, -1].map(
      (sign): Side =>
        (position) =>
          placeOf(position, 2) + sign * placeOf(position, row),
    ),
  );
}

/** The same for where the surface itself is lit. */
function litSides(shape: SurfaceShape): Side[] {
  const own = ([0, 1] as const).flatMap((axis): Side[] => [
    (position) => homogeneousUv(shape.toUv ?? [], position)[axis],
    (position) => {
      const uv = homogeneousUv(shape.toUv ?? [], position);
      return uv[2] - uv[axis];
    },
  ]);
  return [...own, ...frameSides(shape)];
}

/** The part of a surface that lies within the sides, in its own uv. */
function partWithin(shape: SurfaceShape, sides: readonly Side[]): Polygon {
  // Dividing by the depth makes a function that is linear in the field linear in uv too.
  const inUv =
    (side: Side) =>
    (uv: Pair): number => {
      const position = positionAt(shape, uv);
      return side(position) / homogeneousUv(shape.toUv ?? [], position)[2];
    };
  return clip(UNIT_SQUARE, sides.map(inUv));
}

/** Says which screen a surface's name for one leads to. */
export type ScreenOf = (name: string) => string;

function mayBlend(a: SurfaceShape, b: SurfaceShape, screenOf: ScreenOf): boolean {
  const isInPlane = (corner: Vector): boolean =>
    Math.abs(vec3.dot(a.normal, corner) - vec3.dot(a.normal, a.field[0])) < PLANE_TOLERANCE;
  return (
    a.display !== b.display &&
    !a.surface.field === !b.surface.field &&
    screenOf(a.surface.screen) === screenOf(b.surface.screen) &&
    b.field.every(isInPlane)
  );
}

/**
 * A flat surface that shows only what another shows too is taken for a copy, as on a monitor or a second wall, and does
 * not blend with that one.
 */
export function blendsOf(shapes: readonly SurfaceShape[], screenOf: ScreenOf = String): Map<SurfaceShape, Blend> {
  const blending = shapes.filter(({ surface, toUv }) => surface.blends && toUv);
  const blends = new Map(shapes.map((shape): [SurfaceShape, Blend] => [shape, { partners: [], mostBlack: 0 }]));
  const partnersOf = (shape: SurfaceShape): SurfaceShape[] => blends.get(shape)?.partners ?? [];
  const overlaps: { shape: SurfaceShape; middle: Vector }[] = [];
  const isWithin = (a: SurfaceShape, b: SurfaceShape): boolean =>
    areaOf(partWithin(a, [...frameSides(a), ...litSides(b)])) > areaOf(partWithin(a, frameSides(a))) - AREA_TOLERANCE;
  for (const [index, a] of blending.entries())
    for (const b of blending.slice(0, index)) {
      if (!mayBlend(a, b, screenOf) || [a, b].some((each) => partnersOf(each).length >= MOST_PARTNERS)) continue;
      const common = partWithin(a, [...litSides(b), ...frameSides(a)]);
      if (areaOf(common) < AREA_TOLERANCE || (!a.surface.field && (isWithin(a, b) || isWithin(b, a)))) continue;
      partnersOf(a).push(b);
      partnersOf(b).push(a);
      overlaps.push({ shape: a, middle: positionAt(a, middleOf(common)) });
    }
  for (const { shape, middle } of overlaps) {
    const lighting = [shape, ...partnersOf(shape)].filter((each) => litSides(each).every((side) => side(middle) >= 0));
    const black = lighting.reduce((sum, { display }) => sum + display.black, 0);
    for (const joined of black > 0 ? postOrder([shape], partnersOf) : []) {
      const blend = blends.get(joined) as Blend;
      blend.mostBlack = Math.max(blend.mostBlack, black);
    }
  }
  return blends;
}
