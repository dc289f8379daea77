// Paints a card: its body, title, knobs, sockets and text.
import { placeOf } from '../../core/node/slider';
import { clamp } from '../../core/node/values';
import { CARD, buttonBox, knobBox, socketY, type Card, type InputSocket, type Socket } from '../cards';
import { FONT, COLOURS, SEVERITY_INK, passColour, socketStyle } from '../theme';
import { formatNumber } from '../words';

type Context2D = CanvasRenderingContext2D;

export const SMALL_FONT = `400 11.5px ${FONT}`;
export const TITLE_FONT = `600 13px ${FONT}`;
/** Below this zoom, words cannot be read, and a card has only its title, enlarged. */
export const MIN_LEGIBLE_SCALE = 0.3;
/** Below this zoom, a card has no title either. */
const MIN_TITLE_SCALE = 0.18;
const ZOOMED_OUT_TITLE_FONT = `500 31px ${FONT}`;
const TITLE_GROWS_BELOW = 0.85;
const MOST_TITLE_GROWTH = 1.7;
const RADIUS = 8;
const KNOB_NUMBER_WIDTH = 42;

const socketShapes = new Map<string, Path2D>();

export interface KnobValue {
  value: number;
  /** The value is being performed, and may differ from the stored one. */
  isLive: boolean;
}

interface CardState {
  scale: number;
  selected: boolean;
  idle: boolean;
  /** While the Plan tab is open, the indices of the passes that the node has fused into. */
  passes: readonly number[] | undefined;
  knob(name: string): KnobValue;
  /**
   * How to draw a socket. It is `faded` if the dragged wire does not fit it, and `targeted` if that wire would connect
   * to it on release.
   */
  socket(side: 'input' | 'output', socket: Socket): { wired: boolean; faded: boolean; targeted: boolean };
}

/** Paints with the card's top left corner at the context's origin. */
export function paintCard(context: Context2D, card: Card, state: CardState): void {
  const severity = card.notice?.severity ?? 'info';
  const isNote = card.shape === 'note';
  const [pass] = state.passes ?? [];
  const outline = severity !== 'info' ? SEVERITY_INK[severity] : pass !== undefined ? passColour(pass) : undefined;
  const paintBody = (shift: number): void => {
    context.beginPath();
    context.roundRect(shift, -shift, ...card.size, RADIUS);
    context.fill();
    context.stroke();
  };
  context.fillStyle = severity === 'error' ? '#2a191b' : isNote || card.bypassed ? COLOURS.note : COLOURS.card;
  context.strokeStyle = state.selected
    ? COLOURS.text
    : (outline ?? (isNote ? COLOURS.grid : card.bypassed ? COLOURS.faint : COLOURS.line));
  context.lineWidth = Math.max(state.selected ? 1.5 : 1, 1 / state.scale);
  if (card.bypassed) context.setLineDash([4, 4]);
  // A subpatch is a stack of cards.
  if (card.shape === 'subpatch') paintBody(4);
  paintBody(0);
  context.setLineDash([]);
  if (pass !== undefined) {
    context.fillStyle = `${passColour(pass)}30`;
    context.fill();
  }
  context.textBaseline = 'middle';
  if (state.scale < MIN_TITLE_SCALE) return;
  if (state.scale < MIN_LEGIBLE_SCALE) return paintZoomedOutTitle(context, card, state.idle);
  const passLabel =
    state.passes &&
    `pass ${state.passes
      .slice(0, 2)
      .map((index) => index + 1)
      .join(', ')}${state.passes.length > 2 ? '…' : ''}`;
  paintHead(context, { ...card, detail: passLabel ?? card.detail }, state.idle && !isNote, pass, state.scale);
  for (const input of card.inputs) paintKnob(context, card, input, state);
  paintSockets(context, card, state);
  paintText(context, card);
}

function paintZoomedOutTitle(context: Context2D, { title, size: [width, height] }: Card, idle: boolean): void {
  const maxWidth = width - CARD.foot;
  context.font = ZOOMED_OUT_TITLE_FONT;
  context.textAlign = 'center';
  context.fillStyle = idle ? COLOURS.faint : COLOURS.text;
  context.fillText(truncate(context, title, maxWidth), width / 2, height / 2);
}

function paintHead(
  context: Context2D,
  { title, detail, size: [width] }: Card,
  idle: boolean,
  pass: number | undefined,
  scale: number,
): void {
  const maxWidth = width - 2 * CARD.margin;
  const middle = CARD.head / 2 + 2;
  context.font = SMALL_FONT;
  const detailWidth = context.measureText(detail).width + 8;
  context.font = TITLE_FONT;
  // A title grows as the view zooms out, as far as the card has room.
  const growth = clamp(
    Math.min(TITLE_GROWS_BELOW / scale, maxWidth / context.measureText(title).width),
    1,
    MOST_TITLE_GROWTH,
  );
  context.font = TITLE_FONT.replace(/\d+(?=px)/, (size) => String(Math.floor(Number(size) * growth)));
  context.textAlign = 'left';
  context.fillStyle = idle ? COLOURS.faint : COLOURS.text;
  const shown = truncate(context, title, pass === undefined ? maxWidth : maxWidth - detailWidth);
  context.fillText(shown, CARD.margin, middle);
  const spareWidth = maxWidth - context.measureText(shown).width;
  context.font = SMALL_FONT;
  context.textAlign = 'right';
  context.fillStyle = pass === undefined ? COLOURS.faint : passColour(pass);
  if (detailWidth <= spareWidth) context.fillText(detail, width - CARD.margin, middle);
}

function paintKnob(context: Context2D, card: Card, input: InputSocket, state: CardState): void {
  if (!input.knob) return;
  const [left, top, width, height] = knobBox(card, input);
  const { value, isLive } = state.knob(input.name);
  const [zero, place] = [input.knob.curve ? 0 : placeOf(0, input.knob), placeOf(value, input.knob)].map((part) =>
    clamp(part, 0, 1),
  ) as [number, number];
  context.beginPath();
  context.roundRect(left, top, width, height, 4);
  context.fillStyle = COLOURS.note;
  context.fill();
  context.beginPath();
  context.roundRect(left + width * Math.min(zero, place), top, width * Math.abs(place - zero), height, 4);
  context.fillStyle = COLOURS.level;
  context.fill();
  context.fillStyle = isLive ? SEVERITY_INK.warning : COLOURS.text;
  context.textAlign = 'right';
  context.fillText(formatNumber(Number(value.toPrecision(4))), left + width - 5, socketY(input.row), KNOB_NUMBER_WIDTH);
}

function paintSockets(context: Context2D, card: Card, state: CardState): void {
  const [width] = card.size;
  for (const [side, sockets, others] of [
    ['input', card.inputs, card.outputs],
    ['output', card.outputs, card.inputs],
  ] as const) {
    context.textAlign = side === 'input' ? 'left' : 'right';
    for (const socket of sockets) {
      const { wired, faded, targeted } = state.socket(side, socket);
      const { colour, path } = socketStyle(socket.kind);
      const shape = socketShapes.get(path) ?? (socketShapes.set(path, new Path2D(path)).get(path) as Path2D);
      const other = others.find(({ row }) => row === socket.row);
      const isKnob = 'knob' in socket && socket.knob;
      const reservedWidth = isKnob
        ? KNOB_NUMBER_WIDTH
        : other
          ? Math.min(width / 2 - CARD.margin, context.measureText(other.label).width + 8)
          : 0;
      context.save();
      context.translate(side === 'input' ? 0 : width, socketY(socket.row));
      context.globalAlpha = faded ? 0.3 : 1;
      context.fillStyle = targeted ? COLOURS.text : COLOURS.soft;
      context.fillText(
        truncate(context, socket.label, width - 2 * CARD.margin - reservedWidth),
        side === 'input' ? CARD.margin + (isKnob ? 2 : 0) : -CARD.margin,
        0,
      );
      if (targeted) context.scale(1.4, 1.4);
      else if (isKnob && !wired) context.scale(0.75, 0.75);
      context.fillStyle = wired || targeted ? colour : COLOURS.ground;
      context.strokeStyle = colour;
      context.lineWidth = 1.25;
      context.lineJoin = 'round';
      context.fill(shape);
      context.stroke(shape);
      context.restore();
    }
  }
}

function paintText(context: Context2D, card: Card): void {
  const { lines, linesTop, notice, shape, size } = card;
  const top = linesTop + (shape === 'note' ? 0 : 4) + CARD.line / 2;
  context.textAlign = 'left';
  context.fillStyle = SEVERITY_INK[notice?.severity ?? 'info'];
  for (const [index, line] of lines.entries())
    context.fillText(line, CARD.margin, top + index * CARD.line, size[0] - 1.5 * CARD.margin);
  if (!notice?.action) return;
  const [left, buttonTop, width, height] = buttonBox(card);
  context.beginPath();
  context.roundRect(left, buttonTop, width, height, 5);
  context.fillStyle = COLOURS.raised;
  context.fill();
  context.fillStyle = COLOURS.text;
  context.textAlign = 'center';
  context.fillText(notice.action.label, left + width / 2, buttonTop + height / 2 + 0.5, width);
}

export function truncate(context: Context2D, text: string, maxWidth: number): string {
  let letters = Array.from(text.slice(0, 80));
  if (context.measureText(letters.join('')).width <= maxWidth) return letters.join('');
  while (letters.length > 0 && context.measureText(`${letters.join('')}…`).width > maxWidth)
    letters = letters.slice(0, -1);
  return `${letters.join('').trimEnd()}…`;
}
