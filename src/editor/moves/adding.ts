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
import { splicePortsFor } from './rewiring';
import { definitionOf, sourceOf, type WireEnd } from './wires';

interface PaletteRequest {
  prompt: string;
  event?: PointerPosition;
  /** The socket that the new node must be able to connect to. */
  anchor?: WireEnd;
  accepts?(offer: Offer): boolean;
  onChoose(offer: Offer): void;
}

export class Adding {
  readonly #session: Session;
  readonly #patching: Patching;
  readonly #board: Board;
  readonly #catalog: Catalog;
  readonly #libraryPatches = signal<readonly Patch[]>([]);

  constructor(session: Session, patching: Patching, board: Board, catalog: Catalog) {
    this.#session = session;
    this.#patching = patching;
    this.#board = board;
    this.#catalog = catalog;
  }

  /**
   * Adds a node at the pointer. Over a wire, the node is spliced into that wire. With an `anchor`, from which a wire
   * was dragged, the node's first socket lands where the wire was released.
   */
  at(event?: PointerPosition, anchor?: WireEnd): void {
    const board = this.#board;
    const patching = this.#patching;
    const onto = event && !anchor ? board.wireAt(event) : undefined;
    const [x, y] = event && anchor ? board.placeOf(event) : board.place(event);
    const top = y - CARD.head - CARD.row / 2;
    if (onto) {
      const patch = this.#session.patch.value;
      return this.#openPalette({
        prompt: 'Search nodes to put on this wire',
        event,
        anchor: sourceOf(patch, onto),
        accepts: ({ node, definition }) => splicePortsFor(patch, this.#catalog, onto, node, definition) !== undefined,
        onChoose: (offer) => patching.addOnWire(offer, [x - CARD.width / 2, top], onto),
      });
    }
    const place: Pair = anchor ? [anchor.side === 'input' ? x - CARD.width : x, top] : [x, y];
    const prompt = anchor ? 'Search nodes that fit this wire' : 'Search nodes';
    this.#openPalette({ prompt, event, anchor, onChoose: (offer) => patching.add(offer, place, anchor) });
  }

  /** Adds a node to feed the input `anchor`, in a free place to the left of it. */
  before(anchor: WireEnd): void {
    const cards = this.#board.cards.value;
    const [x = 0, y = 0] = cards.find(({ id }) => id === anchor.node)?.at ?? [];
    const place = freePlace(cards, [x - 1.4 * CARD.width, y]);
    this.#openPalette({
      prompt: 'Search nodes that fit this input',
      anchor,
      onChoose: (offer) => this.#patching.add(offer, place, anchor),
    });
  }

  after(node: string): void {
    const { inputs = {}, outputs = {} } = definitionOf(this.#session.patch.value, this.#catalog, node) ?? {};
    const [output] = Object.keys(outputs);
    const [input] = Object.keys(inputs);
    if (output === undefined)
      return input === undefined ? this.at() : this.before({ side: 'input', node, name: input });
    const anchor: WireEnd = { side: 'output', node, name: output };
    const findFreePlace = (place: Pair): Pair => freePlace(this.#board.cards.value, place);
    this.#openPalette({
      prompt: 'Search nodes to follow it',
      anchor,
      onChoose: (offer) => this.#patching.addAfter(offer, anchor, findFreePlace),
    });
  }

  instead(node: string): void {
    this.#openPalette({
      prompt: 'Search nodes to replace it',
      onChoose: (offer) => this.#patching.replace(offer, node),
    });
  }

  #openPalette({ prompt, event, anchor, accepts = () => true, onChoose }: PaletteRequest): void {
    const { patch, scope } = this.#session;
    const { clientX, clientY } = event ?? this.#board.pointer;
    const choose = (offer: Offer): void => {
      onChoose(offer);
      this.#board.revealSelection();
    };
    const choices = computed(() =>
      offersFor(
        {
          catalog: this.#catalog,
          patch: patch.peek(),
          scope: scope.peek(),
          libraryPatches: this.#libraryPatches.value,
        },
        anchor,
      )
        .filter(accepts)
        .map((offer) => choiceOf(offer, choose)),
    );
    overlay.value = { kind: 'palette', at: [clientX, clientY], label: 'Search nodes', prompt, choices };
    void this.#reloadLibraryPatches();
  }

  async #reloadLibraryPatches(): Promise<void> {
    const records = (await this.#session.library.list()).filter(({ patch }) => patch?.offers !== undefined);
    if (records.length + this.#libraryPatches.peek().length === 0) return;
    this.#libraryPatches.value = records.flatMap(({ patch }) => {
      try {
        return acceptPatch(patch, '', this.#session.format);
      } catch {
        // An invalid patch is skipped here. The gallery reports what is wrong with it.
        return [];
      }
    });
  }
}
