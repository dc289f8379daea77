// The user's actions that change where cards stand, and which are selected.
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
import { MAX_TIDIED, aligned, boundsOf, neighbour, spread, tidied, type CardPositions } from './placing';

const NUDGE_DISTANCE = 12;
const FRAME_MARGIN = 20;

export class Arranging {
  readonly #session: Session;
  readonly #board: Board;
  readonly #catalog: Catalog;
  /** The undo gesture of the current run of nudges, with the selected ids that it applies to. */
  #nudgeGesture = { selectedIds: '' };

  constructor(session: Session, board: Board, catalog: Catalog) {
    this.#session = session;
    this.#board = board;
    this.#catalog = catalog;
  }

  align(axis: 0 | 1): void {
    this.#moveCards(aligned(this.#selected, axis));
  }

  spread(): void {
    this.#moveCards(spread(this.#selected));
  }

  /** Lays out the selection, or everything if fewer than two are selected. A frame moves with its contents. */
  async tidy(): Promise<void> {
    const patch = this.#session.patch.value;
    const all = this.#board.cards.value;
    const chosen = this.#selected.length > 1 ? this.#selected : all;
    if (chosen.length > MAX_TIDIED) return say('warning', `Tidy takes up to ${MAX_TIDIED} nodes. Select some of them.`);
    const frameOf = new Map(chosen.flatMap((frame) => framedBy(frame, all).map(({ id }) => [id, frame] as const)));
    const wiresInto = (card: Card): Card['inputs'] =>
      [card, ...framedBy(card, all)].flatMap(({ inputs }) =>
        inputs.map((input) => ({ ...input, wire: input.wire?.replace(/^[^.]*/, (id) => frameOf.get(id)?.id ?? id) })),
      );
    const units = chosen.flatMap((card) => (frameOf.has(card.id) ? [] : { ...card, inputs: wiresInto(card) }));
    const places = units.length > 0 ? await tidied(units) : undefined;
    if (!places || patch !== this.#session.patch.value) return;
    this.#moveCards(places);
    if (chosen === all) this.#board.fit();
  }

  /** A run of nudges is one undo step. */
  nudge([dx, dy]: Pair): void {
    const places: CardPositions = new Map(
      this.#selected.map(({ id, at }) => [id, [at[0] + NUDGE_DISTANCE * dx, at[1] + NUDGE_DISTANCE * dy]]),
    );
    this.#moveCards(
      places,
      this.#session.selection.value.join() === this.#nudgeGesture.selectedIds
        ? this.#nudgeGesture
        : this.#startNudgeGesture(),
    );
    this.#board.revealSelection();
  }

  /** With nothing selected, selects the leftmost node. */
  selectNeighbour(direction: Pair, extend: boolean): void {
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

  /** Adds the contents of any selected frames to the selection, so that a copy or a collapse includes them. */
  selectFramed(): void {
    const framed = this.#selected.flatMap((card) => framedBy(card, this.#board.cards.value));
    if (framed.length > 0) this.#session.select([...this.#session.selection.value, ...framed.map(({ id }) => id)]);
  }

  /**
   * Where to duplicate a selection that has a frame: the first clear place below, since the frame would carry a copy
   * that overlapped it. Undefined for any other selection.
   */
  placeForCopy(): Pair | undefined {
    if (!this.#selected.some(({ shape }) => shape === 'frame')) return undefined;
    const [left, top, width, height] = boundsOf(this.#selected);
    return freePlace(this.#board.cards.value, [left, top], { size: [width, height], avoidsFrames: true });
  }

  #startNudgeGesture(): Gesture {
    return (this.#nudgeGesture = { selectedIds: this.#session.selection.value.join() });
  }

  get #selected(): Card[] {
    const cards = new Map(this.#board.cards.value.map((card) => [card.id, card]));
    return this.#session.selection.value.flatMap((id) => cards.get(id) ?? []);
  }

  /** A frame's contents move with it. */
  #moveCards(places: CardPositions, gesture?: Gesture): void {
    const cards = this.#board.cards.value;
    this.#session.edit((draft) => {
      for (const card of cards) {
        const to = places.get(card.id);
        if (!to) continue;
        for (const { id, at } of [card, ...framedBy(card, cards).filter((framed) => !places.has(framed.id))])
          moveNode(draft, id, [at[0] + to[0] - card.at[0], at[1] + to[1] - card.at[1]]);
      }
    }, gesture);
  }
}
