// What lies under the pointer on a card.
import type { Pair } from '../../core/patch/schema';
import { CARD, buttonBox, knobBox, type Box, type InputSocket } from '../cards';
import type { WireEnd } from '../moves/wires';
import { GRIP_SIZE, type CardNode } from './mirror';

/** A press within this distance of a card's left edge goes to the socket, not to the knob. */
const SOCKET_EDGE = 14;

function within({ pos }: CardNode, [left, top, width, height]: Box, place: Pair): boolean {
  const x = place[0] - pos[0] - left;
  const y = place[1] - pos[1] - top;
  return x >= 0 && x <= width && y >= 0 && y <= height;
}

/** `zone` is how far into the card a socket reaches. */
export function socketAt(
  { id, pos, card }: CardNode,
  side: WireEnd['side'],
  [x, y]: Pair,
  zone: number,
): WireEnd | undefined {
  const inward = side === 'input' ? x - pos[0] : pos[0] + card.size[0] - x;
  const socket = card[`${side}s`].find(({ row }) => row === Math.floor((y - pos[1] - CARD.head) / CARD.row));
  return socket && inward < zone ? { side, node: id, name: socket.name } : undefined;
}

export function knobAt(node: CardNode, place: Pair): InputSocket | undefined {
  if (place[0] - node.pos[0] <= SOCKET_EDGE) return undefined;
  return node.card.inputs.find((input) => input.knob && within(node, knobBox(node.card, input), place));
}

export function onButton(node: CardNode, place: Pair): boolean {
  return node.card.notice?.action !== undefined && within(node, buttonBox(node.card), place);
}

/** Returns whether `place` is on the corner by which a frame is resized. */
export function onGrip(node: CardNode, place: Pair): boolean {
  const { shape, size } = node.card;
  return shape === 'frame' && within(node, [size[0] - GRIP_SIZE, size[1] - GRIP_SIZE, GRIP_SIZE, GRIP_SIZE], place);
}
