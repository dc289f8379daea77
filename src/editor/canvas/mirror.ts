// Keeps a litegraph graph equal to the cards. Changes flow one way, so none can echo back into the patch.
/* oxlint-disable no-underscore-dangle -- litegraph's own add and remove sort the whole graph, and stop at 1,000 nodes. */
import { LGraph, LGraphNode, LiteGraph } from 'litegraph.js/build/litegraph.core.js';
import { splitWire } from '../../core/patch/schema';
import { CARD, socketDepth, type Card } from '../cards';
import type { WireEnd } from '../moves/wires';

// A card's title lies inside its rectangle.
LiteGraph.NODE_TITLE_HEIGHT = 0;

/** The side of the corner by which a frame is sized. */
export const GRIP = 18;

export class CardNode extends LGraphNode {
  card: Card;
  /** The input whose wire is in the user's hand. The patch keeps that wire until it is dropped. */
  lifted: WireEnd | undefined;

  constructor(card: Card) {
    super();
    this.id = card.id;
    this.card = card;
    this.pos = card.at;
    this.resizable = false;
  }

  override disconnectInput(slot: number): void {
    this.lifted = { side: 'input', node: this.id, name: this.inputs[slot]?.name ?? '' };
  }

  /** A frame is picked up by its title or its corner. The rest of it is ground. */
  override isPointInside(x: number, y: number, margin: number): boolean {
    const across = x - this.pos[0] - this.size[0];
    const down = y - this.pos[1];
    const onHandle = down < CARD.head || (across > -GRIP && down > this.size[1] - GRIP);
    return super.isPointInside(x, y, margin) && (this.card.shape !== 'frame' || onHandle);
  }

  /** Stays where it has been dragged to, unless the patch has moved it. */
  show(card: Card): void {
    if (String(card.at) !== String(this.card.at)) this.pos = card.at;
    this.card = card;
    this.size = card.size;
    this.inputs = card.inputs.map(({ name, row }) => ({ name, type: 0, pos: [0, socketDepth(row)], link: null }));
    this.outputs = card.outputs.map(({ name, row }) => ({ name, type: 0, pos: [card.size[0], socketDepth(row)] }));
  }
}

export class GraphMirror extends LGraph<CardNode> {
  /** Back to front. */
  get nodes(): readonly CardNode[] {
    return this._nodes;
  }

  node(id: string): CardNode | undefined {
    return this._nodes_by_id[id];
  }

  reconcile(cards: readonly Card[]): void {
    const byId: Record<string, CardNode> = Object.create(null);
    for (const card of cards) (byId[card.id] = this.node(card.id) ?? new CardNode(card)).show(card);
    this._nodes = [...new Set([...this._nodes.filter(({ id }) => byId[id]), ...Object.values(byId)])];
    this._nodes_by_id = byId;
    this.links = {};
    let count = 0;
    for (const { id, card, inputs } of this._nodes) {
      for (const [slot, input] of inputs.entries()) {
        const from = splitWire(card.inputs[slot]?.wire ?? '');
        const originSlot = byId[from.node]?.outputs.findIndex(({ name }) => name === from.output);
        if (originSlot === undefined) continue;
        input.link = ++count;
        this.links[count] = { origin_id: from.node, origin_slot: originSlot, target_id: id, target_slot: slot };
      }
    }
  }
}
