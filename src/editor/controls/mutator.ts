// The Mutate button's work: one undo step, or in show mode, live values that it can take back itself.
import { batch, effect, signal } from '@preact/signals';
import { splitAddress } from '../../core/patch/schema';
import { storeBeforeEdit, setParameter } from '../inspector/set-parameter';
import type { Session } from '../session';
import type { ExposedGroup } from './exposed';
import { canMutate, mutated } from './mutate';

type Look = ReadonlyMap<string, unknown>;

export class Mutator {
  readonly #session: Session;
  readonly #done = signal<readonly Look[]>([]);
  readonly #undone = signal<readonly Look[]>([]);

  constructor(session: Session) {
    this.#session = session;
  }

  /** Forgets its live steps whenever the patch or the mode is another. Returns what stops that. */
  watch(): () => void {
    const { opened, locked } = this.#session;
    return effect(() => void (opened.value + Number(locked.value), (this.#done.value = this.#undone.value = [])));
  }

  addresses(groups: readonly ExposedGroup[]): string[] {
    return groups.flatMap(({ id, definition, ports }) =>
      ports.flatMap(([name, port]) => (canMutate(definition, port) ? `${id}.${name}` : [])),
    );
  }

  mutate(groups: readonly ExposedGroup[]): void {
    const session = this.#session;
    const { show } = session;
    const look = new Map<string, unknown>();
    for (const address of this.addresses(groups)) {
      const port = show.live.port(address);
      if (port) look.set(address, mutated(port, show.live.value(address), Math.random));
    }
    storeBeforeEdit(this.#session, [...look.keys()]);
    const before = this.#set(look);
    if (session.locked.value) {
      this.#done.value = [...this.#done.value, before];
      this.#undone.value = [];
    }
  }

  can(way: 'undo' | 'redo'): boolean {
    const { locked, can } = this.#session;
    return locked.value ? (way === 'undo' ? this.#done : this.#undone).value.length > 0 : can.value[way];
  }

  step(way: 'undo' | 'redo'): void {
    if (!this.#session.locked.value) return this.#session[way]();
    const [from, to] = way === 'undo' ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const look = from.value.at(-1);
    if (look) {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.#set(look)];
    }
  }

  /** Returns the values that it replaced. */
  #set(look: Look): Look {
    const before = new Map([...look.keys()].map((address) => [address, this.#session.show.live.written(address)]));
    batch(() => {
      for (const [address, value] of look) {
        const { node, param } = splitAddress(address);
        setParameter(this.#session, node, param, value, look);
      }
    });
    return before;
  }
}
