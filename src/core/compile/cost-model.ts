// How heavy a fused program would be, for the device and for the driver's compiler.
import type { DeviceLimits, GlslType, Reason } from './plan';
import { postOrder } from './post-order';
import type { Term } from './term';

/** A pass is cut above this cost, which a driver compiles in about half a second at worst. */
const CUT_COST = 64;
/** What cannot be cut is refused above this cost, where compiling takes seconds and grows faster than the code. */
const REFUSED_COST = 400;
/** Drivers refuse calls nested 256 deep, and each change of position nests two. */
const REFUSED_DEPTH = 100;

export interface ProgramCost {
  /** With every call inlined, as drivers do. */
  cost: number;
  depth: number;
  samplers: number;
  uniformVectors: number;
}

/** Scalars pack four to a vector. */
export const VECTORS: Record<GlslType, number> = {
  float: 0.25,
  bool: 0.25,
  vec2: 0.5,
  vec3: 1,
  vec4: 1,
  sampler2D: 0,
  sampler2DArray: 0,
  points: 0,
  scene: 0,
};
const SAMPLERS: Partial<Record<GlslType, number>> = { sampler2D: 1, sampler2DArray: 1, points: 3 };

export interface Fusion {
  /** Evaluated at the program's own position, once each, upstream first. */
  fused: Term[];
  /** Read from the texture of an earlier pass instead. */
  held: Term[];
}

export function fuse(root: Term, isCut: (term: Term) => boolean = () => false): Fusion {
  const stops = (term: Term): boolean => term !== root && isCut(term);
  const terms = postOrder([root], (term) => (stops(term) ? [] : term.here.values()));
  return { fused: terms.filter((term) => !stops(term)), held: terms.filter(stops) };
}

/** Everything that fused terms call at other positions, upstream first. No cut reaches in there. */
export function calledElsewhere(fused: readonly Term[]): Term[] {
  const moved = (term: Term): Term[] => term.elsewhere.map(([, source]) => source);
  return postOrder(fused.flatMap(moved), (term) => [...term.here.values(), ...moved(term)]);
}

/** Weighs programs, and remembers the weight of each field that is sampled at another position. */
export class CostModel {
  readonly #calls = new Map<Term, Pick<ProgramCost, 'cost' | 'depth'>>();
  readonly #limits: DeviceLimits;

  constructor(limits: DeviceLimits) {
    this.#limits = limits;
  }

  weigh({ fused, held }: Fusion): ProgramCost {
    const uniforms = new Map<string, GlslType>();
    for (const term of [...fused, ...calledElsewhere(fused)]) {
      for (const { node, uniform, type } of term.uniforms) uniforms.set(`${node}.${uniform}`, type);
    }
    const types = [...uniforms.values()];
    return {
      ...this.#inlined(fused),
      samplers: types.reduce((sum, type) => sum + (SAMPLERS[type] ?? 0), held.length),
      uniformVectors: types.reduce((sum, type) => sum + VECTORS[type], 0),
    };
  }

  /** Why a program of this load should be cut, if it should. */
  excess(load: ProgramCost): Reason | undefined {
    if (load.samplers > this.#samplers) return 'samplers';
    if (load.uniformVectors > this.#uniformVectors) return 'uniforms';
    return load.cost > CUT_COST ? 'size' : undefined;
  }

  /** The load as a share of what a pass may hold, by its worst measure. */
  fullness({ cost, samplers, uniformVectors }: ProgramCost): number {
    return Math.max(cost / CUT_COST, samplers / this.#samplers, uniformVectors / this.#uniformVectors);
  }

  /** Why the term cannot run even with everything cut that may be, as the end of a sentence. */
  impossible(term: Term): string | undefined {
    const load = this.weigh(fuse(term, () => term.sort === 'field'));
    if (load.cost > REFUSED_COST || load.depth > REFUSED_DEPTH) return 'is too large to compile in good time';
    const excess = this.excess({ ...load, cost: 0 });
    return excess && `needs more ${excess === 'samplers' ? 'textures' : 'parameters'} than this device allows at once`;
  }

  /** One is kept back for the positions of LEDs. */
  get #samplers(): number {
    return this.#limits.samplers - 1;
  }

  /** Packing wastes a little, and drivers keep a few vectors for themselves. */
  get #uniformVectors(): number {
    return this.#limits.uniformVectors - 16;
  }

  #inlined(fused: readonly Term[]): Pick<ProgramCost, 'cost' | 'depth'> {
    let cost = 0;
    let depth = 0;
    for (const term of fused) {
      cost += term.node.definition.cost;
      for (const [, source] of term.elsewhere) {
        const call = this.#calls.get(source) ?? this.#inlined(fuse(source).fused);
        this.#calls.set(source, call);
        cost += call.cost;
        depth = Math.max(depth, call.depth + 1);
      }
    }
    return { cost, depth };
  }
}
