// Where a surface lies, on its display and in the field. `uv` runs from 0 to 1 across the surface.
import { vec3 } from 'gl-matrix';
import { type Pin, pinOf } from '../../../core/node/corner-pin';
import type { Size } from '../../../core/node/definition';
import { clamp, type Vector } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { type Surface, type Corners, type Display, type Venue, fitted, rectangle } from '../venue';
import { chain, project, fromSquare, UNIT_SQUARE, type Homography } from './homography';
import { bend } from './mesh';
import { between } from './polygon';

export interface SurfaceShape {
  surface: Surface;
  display: Display;
  /** The size at which the display is drawn. */
  size: Size;
  corners: Corners;
  /** From uv, once the mesh has bent it, to places on the display. */
  toPlace: Homography;
  field: Corners<Vector>;
  /** The weights of those corners, which put the field between them in true perspective. */
  weights: readonly number[];
  /** For a surface that is flat in the field: three rows that take (x, y, z, 1) to a multiple of (u, v, 1). */
  toUv?: readonly (readonly number[])[];
  normal: Vector;
}

/** The top right corner of what flat surfaces divide, in field units. */
export function extentOf({ aspect }: Pick<Venue, 'aspect'>, [width, height]: Size): Pair {
  const stageAspect = width / height;
  return aspect ? [Math.min(stageAspect, aspect), Math.min(1, stageAspect / aspect)] : [stageAspect, 1];
}

/** A flat surface stands at z = 0. */
export function fieldCornersOf({ field, part }: Surface, [x, y]: Pair): Corners<Vector> {
  return (
    field ?? (rectangle(...part).map(([u, v]) => [(2 * u - 1) * x, (2 * v - 1) * y, 0]) as unknown as Corners<Vector>)
  );
}

export function shapeOf(surface: Surface, display: Display, size: Size, extent: Pair): SurfaceShape {
  const field = fieldCornersOf(surface, extent);
  const [a, b, c, d] = field;
  const corners = surface.corners ?? fitted(clamp(vec3.distance(a, b) / vec3.distance(a, d) || 1, 0.01, 100), size);
  const across = vec3.normalize([], vec3.subtract([], c, a));
  const normal = vec3.normalize([], vec3.cross([], across, vec3.subtract([], d, b)));
  const up = vec3.cross([], normal, across);
  const inPlane = field.map((corner): Pair => [vec3.dot(corner, across), vec3.dot(corner, up)]);
  const pin = pinOf(...(inPlane as unknown as Corners));
  const toUv =
    pin &&
    [pin.across, pin.up, pin.depth].map(([x, y, constant]) => [
      ...vec3.scaleAndAdd([], vec3.scale([], across, x), up, y),
      constant,
    ]);
  const weights = field.map((corner) => (toUv ? 1 / homogeneousUv(toUv, corner)[2] : 1));
  return {
    surface,
    display,
    size,
    corners,
    toPlace: fromSquare(corners),
    field,
    weights,
    toUv,
    normal: normal as unknown as Vector,
  };
}

/** Every surface of the venue. `sizes` gives the size at which each display is drawn. */
export function shapesOf(venue: Venue, sizes: readonly Size[], stage: Size): SurfaceShape[] {
  return venue.displays.flatMap((display, index) =>
    display.surfaces.map((surface) => shapeOf(surface, display, sizes[index] ?? display.size, extentOf(venue, stage))),
  );
}

export function homogeneousUv(toUv: NonNullable<SurfaceShape['toUv']>, position: Vector): Vector {
  return toUv.map((row) => vec3.dot(row as vec3, position) + (row[3] as number)) as unknown as Vector;
}

export function placeAt({ toPlace, surface }: SurfaceShape, uv: Pair): Pair {
  return project(toPlace, bend(surface.mesh, uv));
}

export function positionAt({ field, weights }: SurfaceShape, [u, v]: Pair): Vector {
  const shares = [(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v].map(
    (share, at) => share * (weights[at] as number),
  );
  const total = shares.reduce((sum, share) => sum + share);
  return field.reduce<vec3>(
    (sum, corner, at) => vec3.scaleAndAdd(sum, sum, corner, (shares[at] as number) / total),
    [0, 0, 0],
  ) as unknown as Vector;
}

/** The places around its edge. */
export function outlineOf(shape: SurfaceShape): Pair[] {
  const steps = shape.surface.mesh ? 24 : 1;
  return UNIT_SQUARE.flatMap((from, side) =>
    Array.from({ length: steps }, (_, step) =>
      placeAt(shape, between(from, UNIT_SQUARE[(side + 1) % 4] as Pair, step / steps)),
    ),
  );
}

/** The perspective from the field's x and y to the picture of the camera that aligned the venue. */
export function cameraPin(venue: Venue, corners: Corners, stage: Size): Pin {
  const [x, y] = extentOf(venue, stage);
  const h = chain([0.5 / x, 0, 0.5, 0, 0.5 / y, 0.5, 0, 0, 1], fromSquare(corners));
  const row = (at: number): Vector => h.slice(at, at + 3) as unknown as Vector;
  return { across: row(0), up: row(3), depth: row(6) };
}
