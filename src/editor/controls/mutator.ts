// The Mutate button. It makes one undo step, or in show mode sets live values, with an undo history of its own.
import { batch, effect, signal } from '@preact/signals';
import { splitAddress } from '../../core/patch/schema';
import type { ExposedGroup } from '../../core/show/exposed';
import { storeBeforeEdit, setParameter } from '../inspector/set-parameter';
import type { Session } from '../session';
import { canMutate, mutated } from './mutate';

type Look = ReadonlyMap<string, unknown>;

export class Mutator {
  readonly #session: Session;
  readonly #undoStack = signal<readonly Look[]>([]);
  readonly #redoStack = signal<readonly Look[]>([]);

  constructor(session: Session) {
    this.#session = session;
  }

  /**
   * Clears the live undo history whenever a patch opens or show mode changes. Returns a function that stops watching.
   */
  watch(): () => void {
    const { opened, locked } = this.#session;
    return effect(
      () => void (opened.value + Number(locked.value), (this.#undoStack.value = this.#redoStack.value = [])),
    );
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
      this.#undoStack.value = [...this.#undoStack.value, before];
      this.#redoStack.value = [];
    }
  }

  can(direction: 'undo' | 'redo'): boolean {
    const { locked, can } = this.#session;
    return locked.value
      ? (direction === 'undo' ? this.#undoStack : this.#redoStack).value.length > 0
      : can.value[direction];
  }

  step(direction: 'undo' | 'redo'): void {
    if (!this.#session.locked.value) return this.#session[direction]();
    const [from, to] = direction === 'undo' ? [this.#undoStack, this.#redoStack] : [this.#redoStack, this.#undoStack];
    const look = from.value.at(-1);
    if (look) {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.#set(look)];
    }
  }

  /** Returns the values that it replaced. */
  #set(look: Look): Look {
    const before = new Map([...look.keys()].map((address) => [address, this.#session.show.live.storedForm(address)]));
    batch(() => {
      for (const [address, value] of look) {
        const { node, param } = splitAddress(address);
        setParameter(this.#session, node, param, value, look);
      }
    });
    return before;
  }
}
