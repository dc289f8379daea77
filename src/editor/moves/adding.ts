// Opens the palette of nodes, for each of the ways in which one can be added.
import { computed, signal } from '@preact/signals';
import type { Catalog } from '../../core/node/definition';
import { acceptPatch } from '../../core/patch/read';
import type { Pair, Patch } from '../../core/patch/schema';
import type { Board, PointerPosition } from '../canvas/board';
import { CARD } from '../cards';
import { overlay } from '../overlays';
import type { Session } from '../session';
import { freePlace } from './arrange';
import { choiceOf, offersFor, type Offer } from './offers';
import type { Patching } from './patching';
import { seatOn } from './rewiring';
import { definitionOf, sourceOf, type WireEnd } from './wires';

interface Asking {
  prompt: string;
  event?: PointerPosition;
  loose?: WireEnd;
  only?(offer: Offer): boolean;
  take(offer: Offer): void;
}

export class Adding {
  readonly #session: Session;
  readonly #patching: Patching;
  readonly #board: Board;
  readonly #catalog: Catalog;
  readonly #shelved = signal<readonly Patch[]>([]);

  constructor(session: Session, patching: Patching, board: Board, catalog: Catalog) {
    this.#session = session;
    this.#patching = patching;
    this.#board = board;
    this.#catalog = catalog;
  }

  /** On a wire, the node goes into it. With a loose wire, the new node's first socket lands on its end. */
  at(event?: PointerPosition, loose?: WireEnd): void {
    const board = this.#board;
    const patching = this.#patching;
    const onto = event && !loose ? board.wireAt(event) : undefined;
    const [x, y] = event && loose ? board.placeOf(event) : board.place(event);
    const top = y - CARD.head - CARD.row / 2;
    if (onto) {
      const patch = this.#session.patch.value;
      return this.#ask({
        prompt: 'Search nodes to put on this wire',
        event,
        loose: sourceOf(patch, onto),
        only: ({ node, definition }) => seatOn(patch, this.#catalog, onto, node, definition) !== undefined,
        take: (offer) => patching.addOnWire(offer, [x - CARD.width / 2, top], onto),
      });
    }
    const place: Pair = loose ? [loose.side === 'input' ? x - CARD.width : x, top] : [x, y];
    const prompt = loose ? 'Search nodes that fit this wire' : 'Search nodes';
    this.#ask({ prompt, event, loose, take: (offer) => patching.add(offer, place, loose) });
  }

  /** A node that will feed an input, in a free place to the left of it. */
  before(loose: WireEnd): void {
    const cards = this.#board.cards.value;
    const [x = 0, y = 0] = cards.find(({ id }) => id === loose.node)?.at ?? [];
    const place = freePlace(cards, [x - 1.4 * CARD.width, y]);
    this.#ask({
      prompt: 'Search nodes that fit this input',
      loose,
      take: (offer) => this.#patching.add(offer, place, loose),
    });
  }

  after(node: string): void {
    const { inputs = {}, outputs = {} } = definitionOf(this.#session.patch.value, this.#catalog, node) ?? {};
    const [output] = Object.keys(outputs);
    const [input] = Object.keys(inputs);
    if (output === undefined)
      return input === undefined ? this.at() : this.before({ side: 'input', node, name: input });
    const loose: WireEnd = { side: 'output', node, name: output };
    const free = (place: Pair): Pair => freePlace(this.#board.cards.value, place);
    this.#ask({
      prompt: 'Search nodes to follow it',
      loose,
      take: (offer) => this.#patching.addAfter(offer, loose, free),
    });
  }

  instead(node: string): void {
    this.#ask({ prompt: 'Search nodes to replace it', take: (offer) => this.#patching.replace(offer, node) });
  }

  #ask({ prompt, event, loose, only = () => true, take }: Asking): void {
    const { patch, scope } = this.#session;
    const { clientX, clientY } = event ?? this.#board.pointer;
    const taken = (offer: Offer): void => {
      take(offer);
      this.#board.revealSelection();
    };
    const choices = computed(() =>
      offersFor(
        { catalog: this.#catalog, patch: patch.peek(), scope: scope.peek(), shelved: this.#shelved.value },
        loose,
      )
        .filter(only)
        .map((offer) => choiceOf(offer, taken)),
    );
    overlay.value = { kind: 'palette', at: [clientX, clientY], label: 'Search nodes', prompt, choices };
    void this.#restock();
  }

  async #restock(): Promise<void> {
    const offering = (await this.#session.library.list()).filter(({ patch }) => patch?.offers !== undefined);
    if (offering.length + this.#shelved.peek().length === 0) return;
    this.#shelved.value = offering.flatMap(({ patch }) => {
      try {
        return acceptPatch(patch, '', this.#session.format);
      } catch {
        // The gallery says what is wrong with it.
        return [];
      }
    });
  }
}
