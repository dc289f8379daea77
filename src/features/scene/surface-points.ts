// Points spread evenly over the surfaces of solids, in their colours.
import alea from 'alea';
import { vec3, vec4 } from 'gl-matrix';
import { Memo } from '../../core/node/memo';
import type { Colour, Vector } from '../../core/node/values';
import { transformPoint, addScaled, column } from './matrices';
import type { PlacedSolid } from './world';

/** For each point: its solid, the first index of its triangle, and its shares of that triangle's last two corners. */
interface Picks {
  solids: Uint32Array;
  triangles: Uint32Array;
  shares: Float32Array;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;
const WHITE: Colour = [1, 1, 1, 1];

/** Picks places by area once, so that each point stays on its spot while the solids move or bend. */
export class SurfacePoints {
  readonly #picks = new Memo<Picks>();
  readonly #colours = new Memo();

  /** Writes each point as two texels: its position and 1, and then its colour. */
  write(solids: readonly PlacedSolid[], count: number, floats: Float32Array): void {
    const picks = this.#picks.get([count, proportionsOf(solids), ...solids.map(({ part }) => part.mesh.indices)], () =>
      pick(solids, count),
    );
    if (picks.solids.length === 0) return void floats.fill(0);
    const tints = solids.map(({ part, tint, material }) =>
      [tint, material?.colour, material?.plain].reduce<Colour>(
        (product, colour) => multiplied(product, colour ?? WHITE),
        part.colour,
      ),
    );
    const recolours = this.#colours.differs([picks, String(tints), ...solids.map(({ material }) => !material)]);
    const values = [0, 0, 0, 1];
    for (let point = 0; point < count; point++) {
      const index = picks.solids[point] as number;
      const { part, matrix, material } = solids[index] as PlacedSolid;
      const {
        positions,
        indices,
        extraAttributes: { uv, color },
      } = part.mesh;
      const between = (attribute: Float32Array, size: number): Vector => {
        const triangle = picks.triangles[point] as number;
        const second = picks.shares[2 * point] as number;
        const third = picks.shares[2 * point + 1] as number;
        for (let axis = 0; axis < size; axis++) {
          const at = (corner: number): number =>
            attribute[size * (indices[triangle + corner] as number) + axis] as number;
          values[axis] = (1 - second - third) * at(0) + second * at(1) + third * at(2);
        }
        return values as unknown as Vector;
      };
      floats.set(transformPoint(matrix, between(positions, 3)), 8 * point);
      floats[8 * point + 3] = 1;
      if (!recolours) continue;
      const [u = 0, v = 0] = uv ? between(uv.values, 2) : [];
      const own = material ? undefined : part.native?.colourAt(u, v, color && between(color.values, color.size));
      floats.set(own ?? (tints[index] as Colour), 8 * point + 4);
    }
  }
}

/** Changes when a solid has grown or shrunk by much beside the others, or from nothing, so that it needs other picks. */
function proportionsOf(solids: readonly PlacedSolid[]): string {
  const sizes = solids.map(({ matrix }) => {
    const [x = 0, y = 0, z = 0] = [0, 1, 2].map((axis) => Math.hypot(...column(matrix, axis)));
    return x * y + y * z + z * x;
  });
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return String(sizes.map((size) => Math.round(2 * Math.log2(size / total) + 0.01)));
}

function multiplied(one: Colour, other: Colour): Colour {
  return vec4.multiply([], one, other) as unknown as Colour;
}

function pick(solids: readonly PlacedSolid[], count: number): Picks {
  const areas = solids.map(areasOf);
  const total = areas.reduce((sum, own) => sum + own.reduce((all, area) => all + area, 0), 0);
  const length = total > 0 && Number.isFinite(total) ? count : 0;
  const picks = {
    solids: new Uint32Array(length),
    triangles: new Uint32Array(length),
    shares: new Float32Array(2 * length),
  };
  // The points are dealt out of order, so that the first few of them cover everything too.
  const order = shuffled(length);
  let placed = 0;
  let covered = 0;
  for (const [solid, own] of areas.entries()) {
    for (const [triangle, area] of own.entries()) {
      for (; placed < length && ((placed + 0.5) / length) * total < covered + area; placed++) {
        const point = order[placed] as number;
        const out = Math.sqrt((((placed + 0.5) / length) * total - covered) / area);
        const across = (placed * GOLDEN) % 1;
        picks.solids[point] = solid;
        picks.triangles[point] = 3 * triangle;
        picks.shares.set([out * across, out * (1 - across)], 2 * point);
      }
      covered += area;
    }
  }
  return picks;
}

function shuffled(length: number): Uint32Array {
  const order = new Uint32Array(length);
  const random = alea(0);
  for (let at = 0; at < length; at++) {
    const other = Math.floor(random() * (at + 1));
    order[at] = order[other] as number;
    order[other] = at;
  }
  return order;
}

function areasOf({ part: { mesh }, matrix }: PlacedSolid): Float64Array {
  const corner = (at: number): Vector => {
    const first = 3 * (mesh.indices[at] as number);
    return transformPoint(matrix, mesh.positions.subarray(first, first + 3));
  };
  return Float64Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => {
    const first = corner(3 * triangle);
    const side = (to: number): Vector => addScaled(corner(3 * triangle + to), first, -1);
    return vec3.length(vec3.cross([], side(1), side(2))) / 2;
  });
}
