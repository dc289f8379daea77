// The smooth sheet through a mesh's points.
import { clamp } from '../../../core/node/values';
import type { Pair } from '../../../core/patch/schema';
import type { SurfaceMesh } from '../venue';
import { between } from './polygon';

/** The grid of points that `at` gives for shares of the way across and up. */
export function gridOf(columns: number, rows: number, at: (uv: Pair) => Pair): Pair[] {
  return Array.from({ length: columns * rows }, (_, index) =>
    at([(index % columns) / (columns - 1), Math.floor(index / columns) / (rows - 1)]),
  );
}

/** A Catmull-Rom curve. It leaves its ends in a straight line, so that evenly spaced points give no bend at all. */
function along(count: number, pointAt: (index: number) => Pair, share: number): Pair {
  const segment = clamp(Math.floor(share * (count - 1)), 0, count - 2);
  const t = share * (count - 1) - segment;
  const from = pointAt(segment);
  const to = pointAt(segment + 1);
  const before = segment > 0 ? pointAt(segment - 1) : between(to, from, 2);
  const after = segment + 2 < count ? pointAt(segment + 2) : between(from, to, 2);
  const on = (axis: 0 | 1): number => {
    const rise = to[axis] - from[axis];
    const start = (to[axis] - before[axis]) / 2;
    const end = (after[axis] - from[axis]) / 2;
    return from[axis] + t * (start + t * (3 * rise - 2 * start - end + t * (start + end - 2 * rise)));
  };
  return [on(0), on(1)];
}

/** Where the mesh puts a point of the unit square. */
export function bend(mesh: SurfaceMesh | undefined, uv: Pair): Pair {
  if (!mesh) return uv;
  const { columns, rows, points } = mesh;
  return along(rows, (row) => along(columns, (column) => points[row * columns + column] as Pair, uv[0]), uv[1]);
}

/** A mesh of another fineness, through the same sheet. */
export function remesh(mesh: SurfaceMesh | undefined, columns: number, rows: number): SurfaceMesh {
  return { columns, rows, points: gridOf(columns, rows, (uv) => bend(mesh, uv)) };
}
