// Estimates the cost of a fused program, in device resources and in compile time.
import type { DeviceLimits, GlslType, Reason } from './plan';
import { postOrder } from './post-order';
import type { Term } from './term';

/** A pass is cut above this cost, which a driver compiles in about half a second at worst. */
const CUT_COST = 64;
/** What cannot be cut is refused above this cost, where compiling takes seconds and grows faster than the code. */
const REFUSED_COST = 400;
/** Drivers refuse calls nested 256 deep, and each change of position nests two. */
const REFUSED_DEPTH = 100;

interface ProgramCost {
  /** The sum of the nodes' costs with every call inlined, as drivers do. */
  cost: number;
  depth: number;
  samplers: number;
  uniformVectors: number;
}

/** How many vector slots each type takes as a uniform or a varying. Scalars pack four to a vector. */
export const VECTORS: Record<GlslType, number> = {
  float: 0.25,
  bool: 0.25,
  vec2: 0.5,
  vec3: 1,
  vec4: 1,
  sampler2D: 0,
  sampler2DArray: 0,
  depthBuffer: 0,
  points: 0,
  scene: 0,
};
const SAMPLERS: Partial<Record<GlslType, number>> = { sampler2D: 1, sampler2DArray: 1, depthBuffer: 1, points: 3 };

export interface Fusion {
  /** Evaluated at the program's own position, once each, upstream first. */
  fused: Term[];
  /** Terms that were cut, and are read from the texture of an earlier pass instead. */
  cutInputs: Term[];
}

export function fuse(root: Term, isCut: (term: Term) => boolean = () => false): Fusion {
  const isBoundary = (term: Term): boolean => term !== root && isCut(term);
  const terms = postOrder([root], (term) => (isBoundary(term) ? [] : term.here.values()));
  return { fused: terms.filter((term) => !isBoundary(term)), cutInputs: terms.filter(isBoundary) };
}

/** Returns every term that the fused terms call at other positions, upstream first. Those cannot be cut. */
export function calledElsewhere(fused: readonly Term[]): Term[] {
  const sampledElsewhere = (term: Term): Term[] => term.elsewhere.map(([, source]) => source);
  return postOrder(fused.flatMap(sampledElsewhere), (term) => [...term.here.values(), ...sampledElsewhere(term)]);
}

/** Estimates programs, and caches the cost of each field that is sampled at another position. */
export class CostModel {
  readonly #callCosts = new Map<Term, Pick<ProgramCost, 'cost' | 'depth'>>();
  readonly #limits: DeviceLimits;

  constructor(limits: DeviceLimits) {
    this.#limits = limits;
  }

  estimate({ fused, cutInputs }: Fusion): ProgramCost {
    const uniforms = new Map<string, GlslType>();
    for (const term of [...fused, ...calledElsewhere(fused)]) {
      for (const { node, uniform, type } of term.uniforms) uniforms.set(`${node}.${uniform}`, type);
    }
    const types = [...uniforms.values()];
    return {
      ...this.#inlinedCost(fused),
      samplers: types.reduce((sum, type) => sum + (SAMPLERS[type] ?? 0), cutInputs.length),
      uniformVectors: types.reduce((sum, type) => sum + VECTORS[type], 0),
    };
  }

  /** Returns why a program with this load should be cut, or nothing if it fits. */
  exceededLimit(load: ProgramCost): Reason | undefined {
    if (load.samplers > this.#samplers) return 'samplers';
    if (load.uniformVectors > this.#uniformVectors) return 'uniforms';
    return load.cost > CUT_COST ? 'size' : undefined;
  }

  /** Returns the load as a fraction of what a pass may hold, by whichever measure is nearest its limit. */
  utilisation({ cost, samplers, uniformVectors }: ProgramCost): number {
    return Math.max(cost / CUT_COST, samplers / this.#samplers, uniformVectors / this.#uniformVectors);
  }

  /** Returns why the term cannot run even with every possible cut, as the end of a sentence, or nothing if it can. */
  whyImpossible(term: Term): string | undefined {
    const load = this.estimate(fuse(term, () => term.sort === 'field'));
    if (load.cost > REFUSED_COST || load.depth > REFUSED_DEPTH) return 'is too large to compile in good time';
    const exceeded = this.exceededLimit({ ...load, cost: 0 });
    return (
      exceeded && `needs more ${exceeded === 'samplers' ? 'textures' : 'parameters'} than this device allows at once`
    );
  }

  /** One sampler is reserved for a kernel that takes its positions from a texture. */
  get #samplers(): number {
    return this.#limits.samplers - 1;
  }

  /** Packing wastes a little, and drivers keep a few vectors for themselves. */
  get #uniformVectors(): number {
    return this.#limits.uniformVectors - 16;
  }

  #inlinedCost(fused: readonly Term[]): Pick<ProgramCost, 'cost' | 'depth'> {
    let cost = 0;
    let depth = 0;
    for (const term of fused) {
      cost += term.node.definition.cost;
      for (const [, source] of term.elsewhere) {
        const call = this.#callCosts.get(source) ?? this.#inlinedCost(fuse(source).fused);
        this.#callCosts.set(source, call);
        cost += call.cost * (term.node.definition.samples?.(term.node.values) ?? 1);
        depth = Math.max(depth, call.depth + 1);
      }
    }
    return { cost, depth };
  }
}
