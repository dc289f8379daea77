// How the ground, the frames and the wires look.
import type { WireKind } from '../../core/node/values';
import { CARD, type Card } from '../cards';
import { INK, socketLook } from '../theme';
import { GRIP } from './mirror';
import { TITLE_FONT, clipped } from './paint';

type Pen = CanvasRenderingContext2D;
type Point = { 0: number; 1: number };
type Area = Point & { 2: number; 3: number };

const GRID = 24;

interface Route {
  /** The height along which it runs, if it has to go back from right to left. */
  lane?: number;
  /** How far from its sockets it then turns. */
  aside?: number;
}

interface WireLook {
  kind: WireKind | undefined;
  opacity: number;
  scale: number;
  delayed?: boolean;
  /** A node is about to be put on it. */
  lit?: boolean;
}

export function paintGround(pen: Pen, area: Area, scale: number): void {
  const step = GRID * 2 ** Math.max(0, Math.ceil(Math.log2(0.7 / scale)));
  const dot = 1.25 / scale;
  pen.fillStyle = INK.grid;
  for (let x = Math.floor(area[0] / step) * step; x < area[0] + area[2]; x += step) {
    for (let y = Math.floor(area[1] / step) * step; y < area[1] + area[3]; y += step) pen.fillRect(x, y, dot, dot);
  }
}

export function wirePath(from: Point, to: Point, { lane, aside = 0 }: Route = {}): Path2D {
  const across = to[0] - from[0];
  const down = Math.abs(to[1] - from[1]);
  const path = new Path2D();
  path.moveTo(from[0], from[1]);
  if (across < 0 && lane !== undefined) {
    const right = from[0] + aside;
    const left = to[0] - aside;
    const bend = Math.min(12, Math.abs(lane - from[1]) / 2, Math.abs(lane - to[1]) / 2);
    path.arcTo(right, from[1], right, lane, bend);
    path.arcTo(right, lane, left, lane, bend);
    path.arcTo(left, lane, left, to[1], bend);
    path.arcTo(left, to[1], to[0], to[1], bend);
    path.lineTo(to[0], to[1]);
  } else {
    const reach = Math.max(Math.abs(across) / 2, Math.min(48, down / 2));
    path.bezierCurveTo(from[0] + reach, from[1], to[0] - reach, to[1], to[0], to[1]);
  }
  return path;
}

export function paintWire(pen: Pen, path: Path2D, { kind, opacity, scale, delayed, lit }: WireLook): void {
  pen.save();
  pen.strokeStyle = lit ? INK.text : socketLook(kind).colour;
  pen.globalAlpha = lit ? 1 : opacity;
  pen.lineWidth = Math.max(lit ? 3.5 : 1.75, 1 / scale);
  if (delayed) pen.setLineDash([6, 5]);
  pen.stroke(path);
  pen.restore();
}

export function paintBox(pen: Pen, box: Area, scale: number): void {
  pen.fillStyle = '#ffffff0d';
  pen.strokeStyle = INK.faint;
  pen.lineWidth = 1 / scale;
  pen.fillRect(box[0], box[1], box[2], box[3]);
  pen.strokeRect(box[0], box[1], box[2], box[3]);
}

/** At the origin. */
export function paintFrame(
  pen: Pen,
  { size: [width, height], title, tint }: Card,
  selected: boolean,
  scale: number,
): void {
  pen.beginPath();
  pen.roundRect(0, 0, width, height, 10);
  pen.fillStyle = `${tint}1a`;
  pen.fill();
  pen.strokeStyle = selected ? INK.text : `${tint}66`;
  pen.lineWidth = Math.max(1, 1 / scale);
  pen.moveTo(width - GRIP + 4, height - 5);
  pen.lineTo(width - 5, height - GRIP + 4);
  pen.stroke();
  pen.beginPath();
  pen.roundRect(0, 0, width, CARD.head, [10, 10, 0, 0]);
  pen.fill();
  pen.font = TITLE_FONT;
  pen.textAlign = 'left';
  pen.textBaseline = 'middle';
  pen.fillStyle = INK.soft;
  pen.fillText(clipped(pen, title, width - 2 * CARD.margin), CARD.margin, CARD.head / 2 + 1);
}
