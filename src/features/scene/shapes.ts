// The meshes of the built-in shapes. Each fills the cube from -0.5 to 0.5, so that a change of size is only a matrix.
import { vec3 } from 'gl-matrix';
import { clamp, type Vector } from '../../core/node/values';
import type { Mesh } from './description';

export const SHAPES = ['box', 'sphere', 'cylinder', 'cone', 'dome', 'torus', 'plane', 'disc', 'frame'] as const;
export type Shape = (typeof SHAPES)[number];

interface Vertex {
  at: Vector;
  normal: Vector;
  uv?: readonly [number, number];
}

/** A grid of `columns` by `rows` cells, whose vertices are a function of u and v from 0 to 1. */
type Sheet = readonly [columns: number, rows: number, vertex: (u: number, v: number) => Vertex];
/** The distance from the axis and the height, from the bottom at 0 to the top at 1. */
type Profile = (v: number) => readonly [radius: number, y: number];

const TURN = 2 * Math.PI;
const EPSILON = 1e-4;
/** The number of columns in the grid that all shapes share for morphing. */
const COMMON_DETAIL = 96;

function meshOf(sheets: readonly Sheet[], closed: boolean): Mesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const uvs: number[] = [];
  const indices: number[] = [];
  for (const [columns, rows, vertex] of sheets) {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const index = positions.length / 3;
        const u = column / columns;
        const v = row / rows;
        const { at, normal, uv = [u, v] } = vertex(u, v);
        positions.push(...at);
        normals.push(...vec3.normalize([], normal));
        uvs.push(...uv);
        const above = index + columns + 1;
        if (row < rows && column < columns) indices.push(index, index + 1, above + 1, index, above + 1, above);
      }
    }
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    indices: Uint32Array.from(indices),
    extraAttributes: { uv: { values: Float32Array.from(uvs), size: 2 } },
    closed,
  };
}

/** A profile spun about y. The middle of a texture faces +z. */
function lathe(columns: number, rows: number, profile: Profile): Sheet {
  return [
    columns,
    rows,
    (u, v) => {
      const [radius, y] = profile(v);
      const below = profile(v - EPSILON);
      const above = profile(v + EPSILON);
      const x = -Math.sin(TURN * u);
      const z = -Math.cos(TURN * u);
      const out = above[1] - below[1];
      return { at: [radius * x, y, radius * z], normal: [out * x, below[0] - above[0], out * z] };
    },
  ];
}

/** A flat disc, textured with the middle of the picture. `place` maps the disc's x and y into space. */
function disc(columns: number, rows: number, place: (x: number, y: number) => Vector, normal: Vector): Sheet {
  return [
    columns,
    rows,
    (u, v) => {
      const x = 0.5 * (1 - v) * Math.cos(TURN * u);
      const y = 0.5 * (1 - v) * Math.sin(TURN * u);
      return { at: place(x, y), normal, uv: [x + 0.5, y + 0.5] };
    },
  ];
}

/** For each face of a box: where it faces, and which way is right and up on it. */
// prettier-ignore
const FACES: readonly (readonly [Vector, Vector, Vector])[] = [
  [[0, 0, 1], [1, 0, 0], [0, 1, 0]], [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
  [[1, 0, 0], [0, 0, -1], [0, 1, 0]], [[-1, 0, 0], [0, 0, 1], [0, 1, 0]],
  [[0, 1, 0], [1, 0, 0], [0, 0, -1]], [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
];

/** `bevel` is the width of its rounded edges along each axis. */
function box(bevel: Vector, centre: Vector = [0, 0, 0], size: Vector = [1, 1, 1]): Sheet[] {
  const cells = bevel[0] > 0 ? 3 : 1;
  return FACES.map(([out, right, up]): Sheet => {
    const along = (share: number, axis: Vector): number =>
      share > 0 && share < 1 ? Math.sign(share - 0.5) * (0.5 - Math.abs(vec3.dot(bevel, axis))) : share - 0.5;
    const vertex = (u: number, v: number): Vertex => {
      const s = along(u, right);
      const t = along(v, up);
      const sharp = vec3.scaleAndAdd([], vec3.scaleAndAdd([], vec3.scale([], out, 0.5), right, s), up, t);
      if (cells === 1) return { at: vec3.add([], vec3.multiply([], sharp, size), centre) as never, normal: out };
      const core = bevel.map((width, axis) => Math.sign(sharp[axis] as number) * (0.5 - width));
      const direction = vec3.normalize([], vec3.divide([], vec3.subtract([], sharp, core), bevel));
      const at = vec3.add([], core, vec3.multiply([], direction, bevel));
      return { at: at as never, normal: vec3.divide([], direction, bevel) as never, uv: [s + 0.5, t + 0.5] };
    };
    return [cells, cells, vertex];
  });
}

const PROFILES = {
  sphere: (v: number) => [0.5 * Math.sin(Math.PI * v), -0.5 * Math.cos(Math.PI * v)] as const,
  /** An onion: a ball that is drawn up to a point. */
  dome: (v: number) => {
    const [radius, y] = PROFILES.sphere(v);
    const taper = Math.max(0, v - 0.45) / 0.55;
    return [radius * (1 - 0.55 * taper ** 2), 0.66 * (y + 0.5) + 0.34 * taper ** 3 - 0.5] as const;
  },
};

/** A ring that faces +z. */
function torus(columns: number, rows: number, thickness: number): Sheet {
  const tube = thickness / 2;
  return [
    columns,
    rows,
    (u, v) => {
      const x = Math.cos(TURN * u);
      const y = Math.sin(TURN * u);
      const out = Math.cos(TURN * v);
      const z = Math.sin(TURN * v);
      const radius = 0.5 - tube + tube * out;
      return { at: [radius * x, radius * y, tube * z], normal: [out * x, out * y, z] };
    },
  ];
}

const flat = (u: number, v: number): Vertex => ({ at: [u - 0.5, v - 0.5, 0], normal: [0, 0, 1] });

interface ShapeSettings {
  shape: Shape;
  detail: number;
  /** The thickness of a torus's tube or a frame's bars, as a share of the shape's width. */
  thickness: number;
  bevel: Vector;
}

const meshCache = new Map<string, Mesh>();
const MAX_CACHED = 200;

/** Equal settings give the same object, from a cache of the most recently used meshes. */
export function shapeMesh(settings: ShapeSettings): Mesh {
  const key = `${settings.shape} ${settings.detail} ${settings.thickness} ${settings.bevel}`;
  const mesh =
    meshCache.get(key) ?? meshOf(sheetsOf(settings), settings.shape !== 'plane' && settings.shape !== 'disc');
  meshCache.delete(key);
  if (meshCache.set(key, mesh).size > MAX_CACHED) meshCache.delete(meshCache.keys().next().value as string);
  return mesh;
}

function sheetsOf({ shape, detail, thickness, bevel }: ShapeSettings): Sheet[] {
  const base = disc(detail, 1, (x, y) => [x, -0.5, y], [0, -1, 0]);
  switch (shape) {
    case 'box':
      return box(bevel);
    case 'sphere':
    case 'dome':
      return [lathe(detail, Math.ceil(detail / 2), PROFILES[shape])];
    case 'cylinder':
      return [lathe(detail, 1, (v) => [0.5, v - 0.5]), base, disc(detail, 1, (x, y) => [x, 0.5, -y], [0, 1, 0])];
    case 'cone':
      return [lathe(detail, 3, (v) => [0.5 * (1 - v), v - 0.5]), base];
    case 'torus':
      return [torus(detail, Math.ceil(detail / 2), thickness)];
    case 'plane':
      return [[1, 1, flat]];
    case 'disc':
      return [disc(detail, 1, (x, y) => [x, y, 0], [0, 0, 1])];
    case 'frame': {
      const bar: number = thickness / 2;
      const none: Vector = [0, 0, 0];
      return [-1, 1].flatMap((side) => [
        ...box(none, [0, (side * (1 - bar)) / 2, 0], [1, bar, 1]),
        ...box(none, [(side * (1 - bar)) / 2, 0, 0], [bar, 1 - 2 * bar, 1]),
      ]);
    }
  }
}

/** A shape on the one grid that all of them share, so that each of its vertices has a partner in any other. */
export function commonMesh(shape: Shape, thickness: number): Mesh {
  const columns = COMMON_DETAIL;
  const rows = COMMON_DETAIL / 2;
  const ball = lathe(columns, rows, PROFILES.sphere)[2];
  const drum = lathe(columns, rows, (v) => [Math.min(0.5, 2 * v, 2 - 2 * v), clamp(2 * v - 1, -0.5, 0.5)]);
  const squared = ({ at: [x, y, z], normal }: Vertex): Vertex => {
    const out = Math.hypot(x, z) / (Math.max(Math.abs(x), Math.abs(z)) || 1);
    const side = (a: number, b: number): number => Math.sign(a) * Number(Math.abs(a) > Math.abs(b) - EPSILON);
    return { at: [x * out, y, z * out], normal: normal[1] ? normal : [side(x, z), 0, side(z, x)] };
  };
  const ring = (u: number, v: number): Vertex => {
    const { at, normal } = torus(columns, rows, thickness)[2](u - 0.75, v - 0.5);
    return { at, normal };
  };
  const vertices: Record<Shape, Sheet[2]> = {
    sphere: ball,
    dome: lathe(columns, rows, PROFILES.dome)[2],
    cylinder: drum[2],
    box: (u, v) => squared(drum[2](u, v)),
    cone: lathe(columns, rows, (v) => (v < 0.25 ? [2 * v, -0.5] : [(1 - v) / 1.5, (v - 0.625) / 0.75]))[2],
    torus: ring,
    frame: (u, v) => {
      const { at, normal } = ring(u, v);
      const out = Math.hypot(at[0], at[1]) / (Math.max(Math.abs(at[0]), Math.abs(at[1])) || 1);
      return { at: [at[0] * out, at[1] * out, at[2] / thickness], normal };
    },
    plane: flat,
    disc: (u, v) => ({ ...flat(u, v), at: [(2 * u - 1) * PROFILES.sphere(v)[0], PROFILES.sphere(v)[1], 0] }),
  };
  return meshOf([[columns, rows, vertices[shape]]], false);
}

/** A horizontal grid from -0.5 to 0.5 in x and z, row by row from the front. */
export function groundMesh(cells: number): Mesh {
  return meshOf([[cells, cells, (u, v) => ({ at: [u - 0.5, 0, 0.5 - v], normal: [0, 1, 0] })]], false);
}
