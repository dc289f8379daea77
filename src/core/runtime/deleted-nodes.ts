// Nodes that have left the patch, with their state, for as long as an undo is likely to bring them back.
import type { Plan } from '../compile/plan';
import { splitBufferKey } from '../compile/term';
import { stateBytesOf } from '../compile/trace';
import { MEGABYTE } from '../patch/limits';
import type { Instance } from './instance';

const MAX_NODES = 1000;
const MAX_TEXTURE_BYTES = 256 * MEGABYTE;

export class DeletedNodes {
  /** By identity, the oldest first. */
  readonly #kept = new Map<string, { instance: Instance; bytes: number }>();
  readonly #discard: (instance: Instance) => void;

  constructor(discard: (instance: Instance) => void) {
    this.#discard = discard;
  }

  has(identity: string): boolean {
    return this.#kept.has(identity);
  }

  /**
   * `plan` is the last plan that held these instances. One that holds a device, a file or an output is discarded at
   * once, to release that.
   */
  keep(instances: readonly Instance[], plan: Plan | undefined): void {
    const sizes = new Map<string, number>();
    for (const { key, spec } of plan?.buffers.values() ?? []) {
      const { identity } = splitBufferKey(key);
      sizes.set(identity, (sizes.get(identity) ?? 0) + stateBytesOf(spec));
    }
    for (const instance of instances) {
      const { identity, definition } = instance.node;
      if (instance.process?.feeds || definition.sink) this.#discard(instance);
      else {
        instance.process?.sleep?.();
        this.#kept.set(identity, { instance, bytes: sizes.get(identity) ?? 0 });
      }
    }
    let total = [...this.#kept.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    for (const [identity, { instance, bytes }] of this.#kept) {
      if (this.#kept.size <= MAX_NODES && total <= MAX_TEXTURE_BYTES) break;
      total -= bytes;
      this.#kept.delete(identity);
      this.#discard(instance);
    }
  }

  take(identity: string): Instance | undefined {
    const { instance } = this.#kept.get(identity) ?? {};
    this.#kept.delete(identity);
    return instance;
  }

  clear(): void {
    for (const { instance } of this.#kept.values()) this.#discard(instance);
    this.#kept.clear();
  }
}
