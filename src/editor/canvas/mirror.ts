// Keeps a litegraph graph equal to the cards. Changes flow one way, so none can echo back into the patch.
/* oxlint-disable no-underscore-dangle -- litegraph's own add and remove sort the whole graph, and stop at 1,000 nodes. */
import { LGraph, LGraphNode, LiteGraph } from 'litegraph.js/build/litegraph.core.js';
import { splitWire } from '../../core/patch/schema';
import { CARD, socketY, type Card } from '../cards';
import type { WireEnd } from '../moves/wires';

// A card's title lies inside its rectangle.
LiteGraph.NODE_TITLE_HEIGHT = 0;

/** The side length of the corner by which a frame is resized. */
export const GRIP_SIZE = 18;

export class CardNode extends LGraphNode {
  card: Card;
  /** The input whose wire the user is dragging away. The patch keeps that wire until it is dropped. */
  detachedInput: WireEnd | undefined;

  constructor(card: Card) {
    super();
    this.id = card.id;
    this.card = card;
    this.pos = card.at;
    this.resizable = false;
  }

  override disconnectInput(slot: number): void {
    this.detachedInput = { side: 'input', node: this.id, name: this.inputs[slot]?.name ?? '' };
  }

  /** A frame is hit only on its title or its resize corner. The rest of it counts as background. */
  override isPointInside(x: number, y: number, margin: number): boolean {
    const fromRight = x - this.pos[0] - this.size[0];
    const fromTop = y - this.pos[1];
    const onHandle = fromTop < CARD.head || (fromRight > -GRIP_SIZE && fromTop > this.size[1] - GRIP_SIZE);
    return super.isPointInside(x, y, margin) && (this.card.shape !== 'frame' || onHandle);
  }

  /** Updates the node from its card. A node being dragged keeps its position, unless the patch has moved it. */
  show(card: Card): void {
    if (String(card.at) !== String(this.card.at)) this.pos = card.at;
    this.card = card;
    this.size = card.size;
    this.inputs = card.inputs.map(({ name, row }) => ({ name, type: 0, pos: [0, socketY(row)], link: null }));
    this.outputs = card.outputs.map(({ name, row }) => ({ name, type: 0, pos: [card.size[0], socketY(row)] }));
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
