// The textures behind a plan's buffers: state, which is kept by node, and a pool for the rest.
import { textureKind } from '../compile/allocate';
import type { Plan, PlannedBuffer } from '../compile/plan';
import { splitBufferKey } from '../compile/term';
import type { BufferSpec } from '../node/definition';
import type { Gpu, Target } from './gpu';

interface StateTextures {
  /** The identity of the node that owns the buffer. */
  identity: string;
  front: Target;
  /** Where the next state is written, if this one is being read meanwhile. */
  back?: Target;
}

export class Targets {
  readonly #gpu: Gpu;
  readonly #state = new Map<string, StateTextures>();
  readonly #committed = new Set<string>();
  /** The buffer that was last written into each texture of the pool. */
  readonly #occupants = new Map<Target | undefined, string>();
  /** Buffers that have left the pool for a texture of their own. */
  readonly #pinned = new Map<string, Target>();
  /** The textures of the pool that serve several buffers. */
  readonly #sharedTextures = new Set<Target | undefined>();
  /** By key, for each buffer whose node supplies its texture. */
  readonly #supplied = new Map<string, () => Target | undefined>();
  readonly #supply: (buffer: PlannedBuffer) => Target | undefined;
  #pool: Target[] = [];
  #pooled = new Map<string, Target>();

  constructor(gpu: Gpu, supply: (buffer: PlannedBuffer) => Target | undefined) {
    this.#gpu = gpu;
    this.#supply = supply;
  }

  /**
   * Gives every buffer of the plan a texture, and returns the nodes whose state has had to start again.
   * A node that `survives` keeps its state even while no output needs it.
   */
  adopt(plan: Pick<Plan, 'buffers'>, survives: (identity: string) => boolean): Set<string> {
    for (const [key, { identity }] of this.#state) if (!survives(identity)) this.#release(key);
    const restarted = new Set<string>();
    const spare = this.#pool;
    const slots = new Map<number, Target>();
    this.#pooled = new Map();
    this.#occupants.clear();
    this.#sharedTextures.clear();
    this.#supplied.clear();
    for (const key of this.#pinned.keys()) this.unpin(key);
    for (const buffer of plan.buffers.values()) {
      if (buffer.spec.supplied) {
        this.#supplied.set(buffer.key, () => this.#supply(buffer));
        continue;
      }
      if (buffer.spec.state) {
        if (!this.#adoptState(buffer)) restarted.add(buffer.node);
        continue;
      }
      const target = slots.get(buffer.slot) ?? takeMatching(spare, buffer) ?? this.#gpu.target(buffer.spec);
      if (slots.has(buffer.slot)) this.#sharedTextures.add(target);
      slots.set(buffer.slot, target);
      this.#pooled.set(buffer.key, target);
    }
    for (const target of spare) target.dispose();
    this.#pool = [...slots.values()];
    return restarted;
  }

  reading(key: string): Target | undefined {
    return this.#state.get(key)?.front ?? this.#pinned.get(key) ?? this.#pooled.get(key) ?? this.#supplied.get(key)?.();
  }

  /** Like `reading`, but sees what has been committed for the next step. */
  latest(key: string): Target | undefined {
    return this.#committed.has(key) ? this.writing(key) : this.reading(key);
  }

  /** Returns whether the buffer's texture holds its content, rather than nothing yet or another buffer's. */
  holds(key: string): boolean {
    return this.#state.has(key) || this.#supplied.has(key) || this.#occupants.get(this.reading(key)) === key;
  }

  /** Returns whether no other buffer is ever written into this buffer's texture. */
  hasOwnTexture(key: string): boolean {
    const target = this.reading(key);
    return this.#supplied.has(key) || (target !== undefined && !this.#sharedTextures.has(target));
  }

  /** Gives a buffer an empty texture of its own. */
  pin(key: string, spec: BufferSpec): void {
    if (this.holds(key)) this.#occupants.delete(this.reading(key));
    this.#pinned.set(key, this.#gpu.target(spec));
  }

  unpin(key: string): void {
    const target = this.#pinned.get(key);
    target?.dispose();
    this.#occupants.delete(target);
    this.#pinned.delete(key);
  }

  writing(key: string): Target | undefined {
    return this.#state.get(key)?.back ?? this.reading(key);
  }

  /** Makes what was written readable: at once, or if it `commits`, when the next step begins. */
  markWritten(key: string, commits: boolean): void {
    const state = this.#state.get(key);
    if (this.#supplied.has(key)) return;
    if (!state) this.#occupants.set(this.reading(key), key);
    else if (commits) this.#committed.add(key);
    else if (state.back) {
      const written = state.back;
      state.back = state.front;
      state.front = written;
    }
  }

  beginStep(): void {
    for (const key of this.#committed) this.markWritten(key, false);
    this.#committed.clear();
  }

  /** Clears a node's state buffers, and returns their keys. */
  clear(identity: string): string[] {
    const own = [...this.#state].filter(([, state]) => state.identity === identity);
    for (const [key, { front }] of own) {
      this.#committed.delete(key);
      this.#gpu.clear(front);
    }
    return own.map(([key]) => key);
  }

  dispose(): void {
    for (const key of this.#state.keys()) this.#release(key);
    for (const target of this.#pool.splice(0)) target.dispose();
    for (const key of this.#pinned.keys()) this.unpin(key);
    this.#pooled.clear();
  }

  /** Gives a state buffer its textures, and returns whether its content was carried over. */
  #adoptState({ key, spec, doubled }: PlannedBuffer): boolean {
    const old = this.#state.get(key);
    if (old && textureKind(old.front.spec) === textureKind(spec) && doubled === Boolean(old.back)) return true;
    this.#release(key);
    this.#state.set(key, {
      identity: splitBufferKey(key).identity,
      front: this.#gpu.target(spec),
      back: doubled ? this.#gpu.target(spec) : undefined,
    });
    return false;
  }

  #release(key: string): void {
    const state = this.#state.get(key);
    state?.front.dispose();
    state?.back?.dispose();
    this.#state.delete(key);
    this.#committed.delete(key);
  }
}

function takeMatching(spare: Target[], { spec }: PlannedBuffer): Target | undefined {
  const index = spare.findIndex((target) => textureKind(target.spec) === textureKind(spec));
  return index < 0 ? undefined : spare.splice(index, 1)[0];
}
