// How a card looks.
import { placeOf } from '../../core/node/slider';
import { clamp } from '../../core/node/values';
import { CARD, buttonBox, knobBox, socketDepth, type Card, type InputSocket, type Socket } from '../cards';
import { FONT, INK, SEVERITY_INK, passColour, socketLook } from '../theme';
import { formatNumber } from '../words';

type Pen = CanvasRenderingContext2D;

export const SMALL_FONT = `400 11.5px ${FONT}`;
export const TITLE_FONT = `600 13px ${FONT}`;
/** Below this zoom, words cannot be read, and a card has only its title, enlarged. */
export const LEGIBLE = 0.3;
/** Below this one, there is no room even for that. */
const TITLED = 0.18;
const FAR_TITLE_FONT = `500 31px ${FONT}`;
const RADIUS = 8;
/** The room that a knob keeps for its number. */
const KNOB_NUMBER = 42;

const shapes = new Map<string, Path2D>();

export interface KnobValue {
  value: number;
  /** It is being performed, and may differ from what is stored. */
  held: boolean;
}

export interface CardState {
  scale: number;
  selected: boolean;
  idle: boolean;
  /** In the plan view, the passes that it has fused into. */
  passes: readonly number[] | undefined;
  knob(name: string): KnobValue;
  /** How a socket is to be drawn: with a wire on it, faded as no place for the wire in hand, or about to take it. */
  socket(side: 'input' | 'output', socket: Socket): { wired: boolean; faded: boolean; aimed: boolean };
}

/** At the origin. */
export function paintCard(pen: Pen, card: Card, state: CardState): void {
  const severity = card.notice?.severity ?? 'info';
  const isNote = card.shape === 'note';
  const [pass] = state.passes ?? [];
  const outline = severity !== 'info' ? SEVERITY_INK[severity] : pass !== undefined ? passColour(pass) : undefined;
  const body = (shift: number): void => {
    pen.beginPath();
    pen.roundRect(shift, -shift, ...card.size, RADIUS);
    pen.fill();
    pen.stroke();
  };
  pen.fillStyle = severity === 'error' ? '#2a191b' : isNote || card.bypassed ? INK.note : INK.card;
  pen.strokeStyle = state.selected ? INK.text : (outline ?? (isNote ? INK.grid : card.bypassed ? INK.faint : INK.line));
  pen.lineWidth = Math.max(state.selected ? 1.5 : 1, 1 / state.scale);
  if (card.bypassed) pen.setLineDash([4, 4]);
  // A subpatch is a stack of cards.
  if (card.shape === 'subpatch') body(4);
  body(0);
  pen.setLineDash([]);
  if (pass !== undefined) {
    pen.fillStyle = `${passColour(pass)}30`;
    pen.fill();
  }
  pen.textBaseline = 'middle';
  if (state.scale < TITLED) return;
  if (state.scale < LEGIBLE) return paintFarTitle(pen, card, state.idle);
  const fused =
    state.passes &&
    `pass ${state.passes
      .slice(0, 2)
      .map((index) => index + 1)
      .join(', ')}${state.passes.length > 2 ? '…' : ''}`;
  paintHead(pen, { ...card, detail: fused ?? card.detail }, state.idle && !isNote, pass);
  for (const input of card.inputs) paintKnob(pen, card, input, state);
  paintSockets(pen, card, state);
  paintWords(pen, card);
}

function paintFarTitle(pen: Pen, { title, size: [width, height] }: Card, idle: boolean): void {
  const room = width - CARD.foot;
  pen.font = FAR_TITLE_FONT;
  pen.textAlign = 'center';
  pen.fillStyle = idle ? INK.faint : INK.text;
  pen.fillText(clipped(pen, title, room), width / 2, height / 2);
}

function paintHead(pen: Pen, { title, detail, size: [width] }: Card, idle: boolean, pass: number | undefined): void {
  const room = width - 2 * CARD.margin;
  const middle = CARD.head / 2 + 2;
  pen.font = SMALL_FONT;
  const aside = pen.measureText(detail).width + 8;
  pen.font = TITLE_FONT;
  pen.textAlign = 'left';
  pen.fillStyle = idle ? INK.faint : INK.text;
  const shown = clipped(pen, title, pass === undefined ? room : room - aside);
  pen.fillText(shown, CARD.margin, middle);
  const left = room - pen.measureText(shown).width;
  pen.font = SMALL_FONT;
  pen.textAlign = 'right';
  pen.fillStyle = pass === undefined ? INK.faint : passColour(pass);
  if (aside <= left) pen.fillText(detail, width - CARD.margin, middle);
}

function paintKnob(pen: Pen, card: Card, input: InputSocket, state: CardState): void {
  if (!input.knob) return;
  const [left, top, width, height] = knobBox(card, input);
  const { value, held } = state.knob(input.name);
  const [zero, place] = [input.knob.curve ? 0 : placeOf(0, input.knob), placeOf(value, input.knob)].map((part) =>
    clamp(part, 0, 1),
  ) as [number, number];
  pen.beginPath();
  pen.roundRect(left, top, width, height, 4);
  pen.fillStyle = INK.note;
  pen.fill();
  pen.beginPath();
  pen.roundRect(left + width * Math.min(zero, place), top, width * Math.abs(place - zero), height, 4);
  pen.fillStyle = INK.level;
  pen.fill();
  pen.fillStyle = held ? SEVERITY_INK.warning : INK.text;
  pen.textAlign = 'right';
  pen.fillText(formatNumber(Number(value.toPrecision(4))), left + width - 5, socketDepth(input.row), KNOB_NUMBER);
}

function paintSockets(pen: Pen, card: Card, state: CardState): void {
  const [width] = card.size;
  for (const [side, sockets, others] of [
    ['input', card.inputs, card.outputs],
    ['output', card.outputs, card.inputs],
  ] as const) {
    pen.textAlign = side === 'input' ? 'left' : 'right';
    for (const socket of sockets) {
      const { wired, faded, aimed } = state.socket(side, socket);
      const { colour, path } = socketLook(socket.kind);
      const shape = shapes.get(path) ?? (shapes.set(path, new Path2D(path)).get(path) as Path2D);
      const other = others.find(({ row }) => row === socket.row);
      const isKnob = 'knob' in socket && socket.knob;
      const facing = isKnob
        ? KNOB_NUMBER
        : other
          ? Math.min(width / 2 - CARD.margin, pen.measureText(other.label).width + 8)
          : 0;
      pen.save();
      pen.translate(side === 'input' ? 0 : width, socketDepth(socket.row));
      pen.globalAlpha = faded ? 0.3 : 1;
      pen.fillStyle = aimed ? INK.text : INK.soft;
      pen.fillText(
        clipped(pen, socket.label, width - 2 * CARD.margin - facing),
        side === 'input' ? CARD.margin + (isKnob ? 2 : 0) : -CARD.margin,
        0,
      );
      if (aimed) pen.scale(1.4, 1.4);
      else if (isKnob && !wired) pen.scale(0.75, 0.75);
      pen.fillStyle = wired || aimed ? colour : INK.ground;
      pen.strokeStyle = colour;
      pen.lineWidth = 1.25;
      pen.lineJoin = 'round';
      pen.fill(shape);
      pen.stroke(shape);
      pen.restore();
    }
  }
}

function paintWords(pen: Pen, card: Card): void {
  const { lines, linesTop, notice, shape, size } = card;
  const top = linesTop + (shape === 'note' ? 0 : 4) + CARD.line / 2;
  pen.textAlign = 'left';
  pen.fillStyle = SEVERITY_INK[notice?.severity ?? 'info'];
  for (const [index, line] of lines.entries())
    pen.fillText(line, CARD.margin, top + index * CARD.line, size[0] - 1.5 * CARD.margin);
  if (!notice?.action) return;
  const [left, buttonTop, width, height] = buttonBox(card);
  pen.beginPath();
  pen.roundRect(left, buttonTop, width, height, 5);
  pen.fillStyle = INK.raised;
  pen.fill();
  pen.fillStyle = INK.text;
  pen.textAlign = 'center';
  pen.fillText(notice.action.label, left + width / 2, buttonTop + height / 2 + 0.5, width);
}

export function clipped(pen: Pen, text: string, room: number): string {
  let letters = Array.from(text.slice(0, 80));
  if (pen.measureText(letters.join('')).width <= room) return letters.join('');
  while (letters.length > 0 && pen.measureText(`${letters.join('')}…`).width > room) letters = letters.slice(0, -1);
  return `${letters.join('').trimEnd()}…`;
}
