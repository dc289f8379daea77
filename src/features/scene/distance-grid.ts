// Samples the signed distance to a mesh on a grid.
import { vec3, type ReadonlyVec3 } from 'gl-matrix';
import type { Vector } from '../../core/node/values';

export const GRID_SIDE = 32;
const STRIDES = [1, GRID_SIDE, GRID_SIDE ** 2] as const;
/** A triangle is sampled at this spacing, in cells. */
const SAMPLE_SPACING = 0.5;
/** A mesh that encloses nothing is given this thickness to either side, in cells, so that it stops what meets it. */
const SKIN = 0.6;

/**
 * The grid's outer nodes lie at ± `halves`, which must leave two cells clear around the triangles. Distances are right
 * to about half a cell, and negative in whatever the triangles enclose.
 */
export function distanceGrid(triangles: Iterable<readonly ReadonlyVec3[]>, halves: Vector): Float32Array {
  const cell = halves.map((half) => (2 * half) / (GRID_SIDE - 1)) as unknown as Vector;
  const nearest = new NearestPoints(cell);
  const toGrid = (corner: ReadonlyVec3): vec3 => vec3.divide([], vec3.add([], corner, halves), cell);
  for (const triangle of triangles) nearest.addTriangle(triangle.map(toGrid) as [vec3, vec3, vec3]);
  const isOutside = floodFromOutside(nearest.isSurface);
  nearest.spread();
  const skin = SKIN * Math.max(...cell);
  return nearest.squares.map((square, node) =>
    isOutside[node] || nearest.isSurface[node] ? Math.sqrt(square) - skin : -Math.sqrt(square) - skin,
  );
}

/** For each node of the grid, the nearest point of the surface that is known so far. Points are in cells. */
class NearestPoints {
  readonly squares = new Float32Array(GRID_SIDE ** 3).fill(Infinity);
  /** The surface passes within half a cell of the node. */
  readonly isSurface = new Uint8Array(GRID_SIDE ** 3);
  readonly #points = new Float32Array(3 * GRID_SIDE ** 3);
  readonly #cell: Vector;

  constructor(cell: Vector) {
    this.#cell = cell;
  }

  addTriangle([a, b, c]: readonly [vec3, vec3, vec3]): void {
    const longest = Math.max(vec3.distance(a, b), vec3.distance(b, c), vec3.distance(c, a));
    const parts = Math.max(1, Math.ceil(longest / SAMPLE_SPACING));
    for (let u = 0; u <= parts; u++) {
      for (let v = 0; u + v <= parts; v++) {
        const x = a[0] + ((b[0] - a[0]) * u + (c[0] - a[0]) * v) / parts;
        const y = a[1] + ((b[1] - a[1]) * u + (c[1] - a[1]) * v) / parts;
        const z = a[2] + ((b[2] - a[2]) * u + (c[2] - a[2]) * v) / parts;
        const node = Math.round(x) + STRIDES[1] * Math.round(y) + STRIDES[2] * Math.round(z);
        this.isSurface[node] = 1;
        this.#offer(node, x, y, z);
      }
    }
  }

  /** Hands points on from neighbour to neighbour, along each axis both ways, twice. */
  spread(): void {
    const points = this.#points;
    const count = this.squares.length;
    for (const stride of [...STRIDES, ...STRIDES].flatMap((each) => [each, -each])) {
      for (let node = stride > 0 ? stride : count - 1 + stride; node >= 0 && node < count; node += Math.sign(stride)) {
        const from = node - stride;
        if (this.squares[from] !== Infinity)
          this.#offer(node, points[3 * from] as number, points[3 * from + 1] as number, points[3 * from + 2] as number);
      }
    }
  }

  #offer(node: number, x: number, y: number, z: number): void {
    const cell = this.#cell;
    const across = ((node % GRID_SIDE) - x) * cell[0];
    const up = ((Math.floor(node / STRIDES[1]) % GRID_SIDE) - y) * cell[1];
    const deep = (Math.floor(node / STRIDES[2]) - z) * cell[2];
    const square = across * across + up * up + deep * deep;
    if (!(square < (this.squares[node] as number))) return;
    this.squares[node] = square;
    this.#points[3 * node] = x;
    this.#points[3 * node + 1] = y;
    this.#points[3 * node + 2] = z;
  }
}

/** The grid's rim is clear, so a step that wraps round to the next row stays outside. */
function floodFromOutside(isSurface: Uint8Array): Uint8Array {
  const isOutside = new Uint8Array(isSurface.length);
  const reached = [0];
  isOutside[0] = 1;
  for (const node of reached) {
    for (const stride of STRIDES) {
      for (const next of [node + stride, node - stride]) {
        if (isSurface[next] !== 0 || isOutside[next]) continue;
        isOutside[next] = 1;
        reached.push(next);
      }
    }
  }
  return isOutside;
}
