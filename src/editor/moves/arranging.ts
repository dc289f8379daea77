// The user's moves that change where cards stand, and which is selected.
import type { Catalog } from '../../core/node/definition';
import { typeWith } from '../../core/node/wiring';
import { addNode, moveNode } from '../../core/patch/edits';
import type { Gesture } from '../../core/patch/history';
import type { Pair } from '../../core/patch/schema';
import type { Board } from '../canvas/board';
import { CARD, framedBy, type Card } from '../cards';
import { say } from '../overlays';
import type { Session } from '../session';
import { freePlace } from './arrange';
import { MOST_TIDIED, aligned, boundsOf, neighbour, spread, tidied, type CardPositions } from './placing';

const NUDGE = 12;
const FRAME_MARGIN = 20;

export class Arranging {
  readonly #session: Session;
  readonly #board: Board;
  readonly #catalog: Catalog;

  constructor(session: Session, board: Board, catalog: Catalog) {
    this.#session = session;
    this.#board = board;
    this.#catalog = catalog;
  }

  align(axis: 0 | 1): void {
    this.#place(aligned(this.#selected, axis));
  }

  spread(): void {
    this.#place(spread(this.#selected));
  }

  /** The selection, or else everything. A frame moves as one, with what it holds. */
  async tidy(): Promise<void> {
    const patch = this.#session.patch.value;
    const all = this.#board.cards.value;
    const chosen = this.#selected.length > 1 ? this.#selected : all;
    if (chosen.length > MOST_TIDIED)
      return say('warning', `Tidy takes up to ${MOST_TIDIED} nodes. Select some of them.`);
    const frameOf = new Map(chosen.flatMap((frame) => framedBy(frame, all).map(({ id }) => [id, frame] as const)));
    const wiresInto = (card: Card): Card['inputs'] =>
      [card, ...framedBy(card, all)].flatMap(({ inputs }) =>
        inputs.map((input) => ({ ...input, wire: input.wire?.replace(/^[^.]*/, (id) => frameOf.get(id)?.id ?? id) })),
      );
    const units = chosen.flatMap((card) => (frameOf.has(card.id) ? [] : { ...card, inputs: wiresInto(card) }));
    const places = units.length > 0 ? await tidied(units) : undefined;
    if (!places || patch !== this.#session.patch.value) return;
    this.#place(places);
    if (chosen === all) this.#board.fit();
  }

  /** A run of nudges is one undo step. */
  nudge([east, south]: Pair): void {
    const places: CardPositions = new Map(
      this.#selected.map(({ id, at }) => [id, [at[0] + NUDGE * east, at[1] + NUDGE * south]]),
    );
    this.#place(places, this.#session.selection.value.join() === this.#nudged.of ? this.#nudged : this.#renudge());
    this.#board.revealSelection();
  }

  /** With nothing selected, it starts from the leftmost node. */
  step(direction: Pair, extend: boolean): void {
    const cards = this.#board.cards.value;
    const from = this.#selected.at(-1);
    const next = from ? neighbour(cards, from, direction) : cards.toSorted((a, b) => a.at[0] - b.at[0])[0];
    if (!next) return;
    this.#session.select([...(extend ? this.#session.selection.value.filter((id) => id !== next.id) : []), next.id]);
    this.#board.revealSelection();
  }

  frame(): void {
    const [left, top, width, height] = boundsOf(this.#selected);
    const at: Pair = [left - FRAME_MARGIN, top - FRAME_MARGIN - CARD.head];
    const params = { width: width + 2 * FRAME_MARGIN, height: height + 2 * FRAME_MARGIN + CARD.head };
    const frame = { type: typeWith(this.#catalog, 'annotation', 'frame'), at, params };
    this.#session.editAndSelect((draft) => [addNode(draft, frame, this.#session.scope.value)]);
  }

  /** Before a move that takes nodes elsewhere: a frame goes with what it holds. */
  selectFramed(): void {
    const held = this.#selected.flatMap((card) => framedBy(card, this.#board.cards.value));
    if (held.length > 0) this.#session.select([...this.#session.selection.value, ...held.map(({ id }) => id)]);
  }

  /** A copy that touched its frame would be carried by it, so it goes in the first clear place below. */
  placeForCopy(): Pair | undefined {
    if (!this.#selected.some(({ shape }) => shape === 'frame')) return undefined;
    const [left, top, width, height] = boundsOf(this.#selected);
    return freePlace(this.#board.cards.value, [left, top], { size: [width, height], avoidsFrames: true });
  }

  #nudged = { of: '' };

  #renudge(): Gesture {
    return (this.#nudged = { of: this.#session.selection.value.join() });
  }

  get #selected(): Card[] {
    const cards = new Map(this.#board.cards.value.map((card) => [card.id, card]));
    return this.#session.selection.value.flatMap((id) => cards.get(id) ?? []);
  }

  /** What a frame holds goes with it. */
  #place(places: CardPositions, gesture?: Gesture): void {
    const cards = this.#board.cards.value;
    this.#session.edit((draft) => {
      for (const card of cards) {
        const to = places.get(card.id);
        if (!to) continue;
        for (const { id, at } of [card, ...framedBy(card, cards).filter((held) => !places.has(held.id))])
          moveNode(draft, id, [at[0] + to[0] - card.at[0], at[1] + to[1] - card.at[1]]);
      }
    }, gesture);
  }
}
