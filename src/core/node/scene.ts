// What a scene wire carries: a description of things in space. It is never changed, so one can be used many times.

/** A 4 × 4 matrix in column-major order. */
export type Matrix = ArrayLike<number> & Iterable<number>;

/** What a scene adds up to, with every copy counted. */
export interface SceneTotals {
  parts: number;
  triangles: number;
  lights: number;
  portals: number;
  bodies: number;
  joints: number;
  /** The longest chain of parts within parts. */
  nesting: number;
}

export interface Scene {
  readonly part: Part;
  readonly children: readonly Scene[];
  readonly totals: Readonly<SceneTotals>;
}

/** The kinds of part, by their tags. Features add theirs to this interface. */
export interface SceneParts {
  group: { is: 'group'; matrix?: Matrix; tint?: readonly [number, number, number, number] };
}

export type Part = SceneParts[keyof SceneParts];

export const NO_SCENE: Scene = {
  part: { is: 'group' },
  children: [],
  totals: { parts: 0, triangles: 0, lights: 0, portals: 0, bodies: 0, joints: 0, nesting: 0 },
};
