// Which of the live nodes have to be evaluated: those that move by themselves, and those that something has stirred.
import { onGpu } from '../../node/values';
import type { Instance } from '../instance';

export class Agenda {
  /** Each after those that feed it. */
  readonly live: readonly Instance[];
  readonly #places = new Map<string, number>();
  /** By place: the places of those that take its values. */
  readonly #followers: number[][];
  readonly #due: Uint8Array;

  constructor(live: readonly Instance[] = []) {
    this.live = live;
    this.#due = new Uint8Array(live.length).fill(1);
    this.#followers = live.map(() => []);
    for (const [place, { node }] of live.entries()) this.#places.set(node.id, place);
    for (const [place, { node }] of live.entries())
      for (const wire of node.wires.values())
        if (!onGpu(wire.kind)) this.#followers[this.#places.get(wire.node) ?? -1]?.push(place);
  }

  stir(node: string): void {
    const place = this.#places.get(node);
    if (place !== undefined) this.#due[place] = 1;
  }

  stirAll(): void {
    this.#due.fill(1);
  }

  /** That node's results have changed. */
  stirFollowers(node: string): void {
    for (const place of this.#followers[this.#places.get(node) ?? -1] ?? []) this.#due[place] = 1;
  }

  /** In order, and with any that are stirred on the way. Only a step lets a node rest, since only a step takes up a speed. */
  forEachDue(stepping: boolean, visit: (instance: Instance) => void): void {
    const due = this.#due;
    for (let place = due.indexOf(1); place >= 0; place = due.indexOf(1, place + 1)) {
      const instance = this.live[place] as Instance;
      visit(instance);
      if (stepping && !instance.restless) due[place] = 0;
    }
  }
}
