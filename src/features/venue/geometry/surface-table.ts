// Writes the surfaces as the table of floats that `shaders/surface-map.glsl` reads, a row for each.
import { vec2, vec3 } from 'gl-matrix';
import type { Floats } from '../../../core/node/devices';
import type { Vector } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import { blendsOf, type ScreenOf } from './blending';
import { transform, UNIT_SQUARE } from './homography';
import { bend, gridOf } from './mesh';
import { placeAt, type SurfaceShape } from './shape';

/** Where each thing begins in a row. The shader gets these as constants. */
export const COLUMNS = {
  TO_PLACE: 0,
  TO_UV: 3,
  FIELD: 6,
  SEAMS: 10,
  EDGES: 11,
  COLOUR: 12,
  DISPLAY: 13,
  COUNTS: 14,
  MARGIN: 15,
  PARTNERS: 16,
  MASK: 24,
  GRID: 48,
} as const;
/** A mesh is drawn as this many flat cells each way. */
const MESH_CELLS = 32;
/** A surface is drawn this much too large, so that every pixel that it touches has a position. */
const MARGIN_PIXELS = 3;

export interface SurfaceTable extends Floats {
  shapes: readonly SurfaceShape[];
  /** The shapes that are lifted to even out the black of an overlap. */
  lifted: ReadonlySet<SurfaceShape>;
}

export function cellsAcross({ surface }: SurfaceShape): number {
  return surface.mesh ? MESH_CELLS : 1;
}

/** The margin in uv, along each axis. */
function marginOf(shape: SurfaceShape): number[] {
  const step = 1e-3;
  const pixelsAt = (uv: Pair): number[] =>
    placeAt(shape, uv).map((side, axis) => (side * (shape.size[axis] as number)) / 2);
  const pixelsPerUnit = ([u, v]: Pair, [x, y]: Pair): number =>
    vec2.distance(pixelsAt([u, v]) as vec2, pixelsAt([u + x, v + y]) as vec2) / step;
  return (
    [
      [step, 0],
      [0, step],
    ] as const
  ).map((axis) => Math.min(0.25, MARGIN_PIXELS / Math.min(...UNIT_SQUARE.map((uv) => pixelsPerUnit(uv, axis)))));
}

/**
 * Two quads that share a side agree at its ends. Between those each has its own perspective, and these differ unless
 * the corners are exact. Returns the factor on the odds of u or v at each side, bottom first, that makes them meet halfway.
 */
function seamsOf(shape: SurfaceShape, neighbours: readonly SurfaceShape[]): number[] {
  const weightOf = ({ weights, toPlace }: SurfaceShape, corner: number): number =>
    (weights[corner] as number) / transform(toPlace, UNIT_SQUARE[corner] as Pair)[2];
  const matchIn = (other: SurfaceShape, corner: number): number =>
    other.corners.findIndex(
      (place, at) =>
        vec2.distance(place, shape.corners[corner] as Pair) < 1e-6 &&
        vec3.distance(other.field[at] as Vector, shape.field[corner] as Vector) < 1e-6,
    );
  return (
    [
      [0, 1],
      [1, 2],
      [3, 2],
      [0, 3],
    ] as const
  ).map(([from, to]) => {
    const other = neighbours.find(
      (each) => each !== shape && !each.surface.mesh && matchIn(each, from) >= 0 && matchIn(each, to) >= 0,
    );
    if (!other || shape.surface.mesh) return 1;
    const theirs = weightOf(other, matchIn(other, to)) / weightOf(other, matchIn(other, from));
    return Math.sqrt(theirs / (weightOf(shape, to) / weightOf(shape, from)));
  });
}

export function tableOf(shapes: readonly SurfaceShape[], screenOf?: ScreenOf): SurfaceTable {
  const width = COLUMNS.GRID + (Math.max(1, ...shapes.map(cellsAcross)) + 1) ** 2;
  const height = Math.max(1, shapes.length);
  const floats = new Float32Array(4 * width * height);
  const lifted = new Set<SurfaceShape>();
  for (const [row, [shape, { partners, mostBlack }]] of [...blendsOf(shapes, screenOf)].entries()) {
    const { surface, display, toPlace } = shape;
    const write = (column: number, entries: readonly (readonly number[])[]): void =>
      entries.forEach((entry, at) => floats.set(entry, 4 * (row * width + column + at)));
    const cells = cellsAcross(shape);
    const mask = surface.mask.length < 3 ? [] : surface.mask;
    write(
      COLUMNS.TO_PLACE,
      [0, 3, 6].map((at) => toPlace.slice(at, at + 3)),
    );
    write(COLUMNS.TO_UV, shape.toUv ?? []);
    write(
      COLUMNS.FIELD,
      shape.field.map((corner, at) => [...corner, 1].map((part) => part * (shape.weights[at] as number))),
    );
    write(COLUMNS.SEAMS, [
      seamsOf(
        shape,
        shapes.filter((other) => other.display === display),
      ),
    ]);
    write(COLUMNS.EDGES, [surface.edges]);
    write(COLUMNS.COLOUR, [[...surface.colour.map((part) => part * surface.brightness), mostBlack]]);
    write(COLUMNS.DISPLAY, [[...shape.size, display.gamma, display.black]]);
    write(COLUMNS.COUNTS, [[cells, partners.length, mask.length]]);
    write(COLUMNS.MARGIN, [marginOf(shape)]);
    write(
      COLUMNS.PARTNERS,
      partners.map((partner) => [shapes.indexOf(partner)]),
    );
    write(
      COLUMNS.MASK,
      mask.map((corner) => [...corner, surface.cutOut ? 1 : -1, surface.feather]),
    );
    write(
      COLUMNS.GRID,
      gridOf(cells + 1, cells + 1, (uv) => bend(surface.mesh, uv)),
    );
    if (mostBlack > 0) lifted.add(shape);
  }
  return { floats, width, height, shapes, lifted };
}
