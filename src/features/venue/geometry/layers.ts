// Sorts a display's surfaces into layers. A layer has one position for each pixel, and is drawn in one pass.
import type { Pair } from '../../../core/patch/schema';
import { gridOf } from './mesh';
import { sidesOf, boundsOf, type Polygon, clip, areaOf } from './polygon';
import { placeAt, type SurfaceShape } from './shape';

/** Beyond this many for one screen, surfaces share a layer. They still cover one another, but with hard edges. */
const MOST_LAYERS = 4;
/** A mesh is tested for overlaps as this many cells each way. */
const CELLS = 8;
/** Surfaces that overlap by less than this width only touch. */
const TOUCHING_PIXELS = 0.25;

export interface SurfaceLayer {
  /** Says which of a display's layers it is, whatever surfaces it has. */
  key: string;
  screen: string;
  isInField: boolean;
  /** In stacking order: its own surfaces, and any that cover one of those. */
  parts: { shape: SurfaceShape; isOwn: boolean; covers: boolean }[];
}

/** Convex pieces of the surface, in pixels. */
function cellsOf(shape: SurfaceShape): Polygon[] {
  const count = shape.surface.mesh ? CELLS : 1;
  const grid = gridOf(count + 1, count + 1, (uv) => {
    const [x, y] = placeAt(shape, uv);
    return [(x * shape.size[0]) / 2, (y * shape.size[1]) / 2];
  });
  return Array.from({ length: count * count }, (_, cell) => {
    const first = cell + Math.floor(cell / count);
    return [first, first + 1, first + count + 2, first + count + 1].map((at) => grid[at] as Pair);
  });
}

function overlaps(a: Polygon, b: Polygon): boolean {
  const common = clip(a, sidesOf(b));
  const [left, bottom, right, top] = boundsOf(common);
  return common.length > 2 && areaOf(common) > TOUCHING_PIXELS * Math.hypot(right - left, top - bottom) + 1e-6;
}

/** Returns, for each shape, the earlier ones that it overlaps. */
function shapesBelow(shapes: readonly SurfaceShape[]): SurfaceShape[][] {
  const boxed = (polygon: Polygon): { polygon: Polygon; box: ReturnType<typeof boundsOf> } => ({
    polygon,
    box: boundsOf(polygon),
  });
  type Boxed = ReturnType<typeof boxed>;
  const isNear = ({ box: a }: Boxed, { box: b }: Boxed): boolean =>
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  const all = shapes.map((shape) => {
    const cells = cellsOf(shape);
    return { shape, whole: boxed(cells.flat()), cells: cells.map(boxed) };
  });
  return all.map((upper, index) =>
    all
      .slice(0, index)
      .filter(
        (lower) =>
          isNear(upper.whole, lower.whole) &&
          upper.cells.some((a) => lower.cells.some((b) => isNear(a, b) && overlaps(a.polygon, b.polygon))),
      )
      .map(({ shape }) => shape),
  );
}

/** The layers' pictures add up to the display's. */
export function layersOf(shapes: readonly SurfaceShape[]): SurfaceLayer[] {
  const below = shapesBelow(shapes);
  const layers = new Map<string, SurfaceLayer>();
  for (const [index, shape] of shapes.entries()) {
    const screen = shape.surface.screen.trim().toLowerCase();
    const isInField = shape.surface.field !== undefined;
    const isCovered = (layer: SurfaceLayer | undefined): boolean =>
      layer?.parts.some((part) => part.isOwn && below[index]?.includes(part.shape)) ?? false;
    const keys = Array.from({ length: MOST_LAYERS }, (_, at) => `${at} ${isInField} ${screen}`);
    const key = keys.find((each) => !isCovered(layers.get(each))) ?? (keys.at(-1) as string);
    if (!layers.has(key)) layers.set(key, { key, screen, isInField, parts: [] });
    for (const layer of layers.values()) {
      const part = { shape, isOwn: layer.key === key, covers: isCovered(layer) };
      if (part.isOwn || part.covers) layer.parts.push(part);
    }
  }
  return [...layers.values()];
}
