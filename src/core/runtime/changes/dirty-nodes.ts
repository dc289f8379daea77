// Which of the live nodes have to be evaluated: those that move by themselves, and those whose inputs have changed.
import { onGpu } from '../../node/values';
import type { Instance } from '../instance';

export class DirtyNodes {
  /** Each after those that feed it. */
  readonly #live: readonly Instance[];
  readonly #indices = new Map<string, number>();
  /** For each node's index, the indices of the nodes that read its values. */
  readonly #consumers: number[][];
  readonly #dirty: Uint8Array;

  constructor(live: readonly Instance[]) {
    this.#live = live;
    this.#dirty = new Uint8Array(live.length).fill(1);
    this.#consumers = live.map(() => []);
    for (const [index, { node }] of live.entries()) this.#indices.set(node.id, index);
    for (const [index, { node }] of live.entries())
      for (const wire of node.wires.values())
        if (!onGpu(wire.kind)) this.#consumers[this.#indices.get(wire.node) ?? -1]?.push(index);
  }

  mark(node: string): void {
    const index = this.#indices.get(node);
    if (index !== undefined) this.#dirty[index] = 1;
  }

  markAll(): void {
    this.#dirty.fill(1);
  }

  markConsumers(node: string): void {
    for (const index of this.#consumers[this.#indices.get(node) ?? -1] ?? []) this.#dirty[index] = 1;
  }

  /**
   * Visits the dirty nodes in order, including any that are marked on the way. Only a step clears a mark, since a new
   * speed takes effect only in a step.
   */
  forEach(stepping: boolean, visit: (instance: Instance) => void): void {
    const dirty = this.#dirty;
    for (let index = dirty.indexOf(1); index >= 0; index = dirty.indexOf(1, index + 1)) {
      const instance = this.#live[index] as Instance;
      visit(instance);
      if (stepping && !instance.changesByItself) dirty[index] = 0;
    }
  }
}
