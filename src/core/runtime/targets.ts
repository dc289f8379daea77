// The textures behind a plan's buffers: state, which is kept by node, and a pool for the rest.
import { textureKind } from '../compile/allocate';
import type { Plan, PlannedBuffer } from '../compile/plan';
import { splitBufferKey } from '../compile/term';
import type { BufferSpec } from '../node/definition';
import type { Gpu, Target } from './gpu';

interface Kept {
  /** Of its node. */
  identity: string;
  front: Target;
  /** Where the next state is written, if this one is being read meanwhile. */
  back?: Target;
}

export class Targets {
  readonly #gpu: Gpu;
  readonly #kept = new Map<string, Kept>();
  readonly #committed = new Set<string>();
  /** The buffer that was last written into each texture of the pool. */
  readonly #occupants = new Map<Target | undefined, string>();
  /** Buffers that have left the pool for a texture of their own. */
  readonly #pinned = new Map<string, Target>();
  /** The textures of the pool that serve several buffers. */
  readonly #crowded = new Set<Target | undefined>();
  #pool: Target[] = [];
  #shared = new Map<string, Target>();

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  /**
   * Gives every buffer of the plan a texture, and returns the nodes whose state has had to start again.
   * A node that `survives` keeps its state even while no output needs it.
   */
  adopt(plan: Pick<Plan, 'buffers'>, survives: (identity: string) => boolean): Set<string> {
    for (const [key, { identity }] of this.#kept) if (!survives(identity)) this.#release(key);
    const restarted = new Set<string>();
    const spare = this.#pool;
    const slots = new Map<number, Target>();
    this.#shared = new Map();
    this.#occupants.clear();
    this.#crowded.clear();
    for (const key of this.#pinned.keys()) this.unpin(key);
    for (const buffer of plan.buffers.values()) {
      if (buffer.spec.state) {
        if (!this.#keep(buffer)) restarted.add(buffer.node);
        continue;
      }
      const target = slots.get(buffer.slot) ?? take(spare, buffer) ?? this.#gpu.target(buffer.spec);
      if (slots.has(buffer.slot)) this.#crowded.add(target);
      slots.set(buffer.slot, target);
      this.#shared.set(buffer.key, target);
    }
    for (const target of spare) target.dispose();
    this.#pool = [...slots.values()];
    return restarted;
  }

  reading(key: string): Target | undefined {
    return this.#kept.get(key)?.front ?? this.#pinned.get(key) ?? this.#shared.get(key);
  }

  /** With whatever has been committed for the next step. */
  latest(key: string): Target | undefined {
    return this.#committed.has(key) ? this.writing(key) : this.reading(key);
  }

  /** False while the buffer's texture is lent to another. */
  holds(key: string): boolean {
    return this.#kept.has(key) || this.#occupants.get(this.reading(key)) === key;
  }

  /** No other buffer is ever written into its texture. */
  isAlone(key: string): boolean {
    const target = this.reading(key);
    return target !== undefined && !this.#crowded.has(target);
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
    return this.#kept.get(key)?.back ?? this.reading(key);
  }

  /** Makes what was written readable: at once, or if it `commits`, when the next step begins. */
  wrote(key: string, commits: boolean): void {
    const kept = this.#kept.get(key);
    if (!kept) this.#occupants.set(this.reading(key), key);
    else if (commits) this.#committed.add(key);
    else if (kept.back) {
      const written = kept.back;
      kept.back = kept.front;
      kept.front = written;
    }
  }

  beginStep(): void {
    for (const key of this.#committed) this.wrote(key, false);
    this.#committed.clear();
  }

  /** Returns the keys of the buffers that it has cleared. */
  clear(identity: string): string[] {
    const own = [...this.#kept].filter(([, kept]) => kept.identity === identity);
    for (const [key, { front }] of own) {
      this.#committed.delete(key);
      this.#gpu.clear(front);
    }
    return own.map(([key]) => key);
  }

  dispose(): void {
    for (const key of this.#kept.keys()) this.#release(key);
    for (const target of this.#pool.splice(0)) target.dispose();
    for (const key of this.#pinned.keys()) this.unpin(key);
    this.#shared.clear();
  }

  /** True if the buffer's content has been carried over. */
  #keep({ key, spec, doubled }: PlannedBuffer): boolean {
    const old = this.#kept.get(key);
    if (old && textureKind(old.front.spec) === textureKind(spec) && doubled === Boolean(old.back)) return true;
    this.#release(key);
    this.#kept.set(key, {
      identity: splitBufferKey(key).identity,
      front: this.#gpu.target(spec),
      back: doubled ? this.#gpu.target(spec) : undefined,
    });
    return false;
  }

  #release(key: string): void {
    const kept = this.#kept.get(key);
    kept?.front.dispose();
    kept?.back?.dispose();
    this.#kept.delete(key);
    this.#committed.delete(key);
  }
}

function take(spare: Target[], { spec }: PlannedBuffer): Target | undefined {
  const index = spare.findIndex((target) => textureKind(target.spec) === textureKind(spec));
  return index < 0 ? undefined : spare.splice(index, 1)[0];
}
