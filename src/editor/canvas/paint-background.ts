// Paints what lies behind the cards: the grid, the frames and the wires. Also the selection box.
import type { WireKind } from '../../core/node/values';
import { CARD, type Card } from '../cards';
import { COLOURS, socketStyle } from '../theme';
import { GRIP_SIZE } from './mirror';
import { TITLE_FONT, truncate } from './paint';
import { TURN_WIDTH } from './routing';

type Context2D = CanvasRenderingContext2D;
type Point = { 0: number; 1: number };
type Area = Point & { 2: number; 3: number };

const GRID_SPACING = 24;

interface Route {
  /** The y along which a wire runs when it has to go round cards, or back from right to left. */
  laneY?: number;
  /** How far from its sockets a wire that goes back turns. */
  turnOffset?: number;
}

interface WireStyle {
  kind: WireKind | undefined;
  opacity: number;
  scale: number;
  delayed?: boolean;
  /** The dragged node would be spliced into this wire if it were dropped. */
  highlighted?: boolean;
}

export function paintGrid(context: Context2D, area: Area, scale: number): void {
  const step = GRID_SPACING * 2 ** Math.max(0, Math.ceil(Math.log2(0.7 / scale)));
  const dot = 1.25 / scale;
  context.fillStyle = COLOURS.grid;
  for (let x = Math.floor(area[0] / step) * step; x < area[0] + area[2]; x += step) {
    for (let y = Math.floor(area[1] / step) * step; y < area[1] + area[3]; y += step) context.fillRect(x, y, dot, dot);
  }
}

export function wirePath(from: Point, to: Point, { laneY, turnOffset = 0 }: Route = {}): Path2D {
  const dx = to[0] - from[0];
  const dy = Math.abs(to[1] - from[1]);
  const path = new Path2D();
  path.moveTo(from[0], from[1]);
  if (dx < 0 && laneY !== undefined) {
    const right = from[0] + turnOffset;
    const left = to[0] - turnOffset;
    const radius = Math.min(12, Math.abs(laneY - from[1]) / 2, Math.abs(laneY - to[1]) / 2);
    path.arcTo(right, from[1], right, laneY, radius);
    path.arcTo(right, laneY, left, laneY, radius);
    path.arcTo(left, laneY, left, to[1], radius);
    path.arcTo(left, to[1], to[0], to[1], radius);
    path.lineTo(to[0], to[1]);
  } else if (laneY !== undefined) {
    const start = from[0] + TURN_WIDTH;
    const end = to[0] - TURN_WIDTH;
    path.bezierCurveTo(start - TURN_WIDTH / 3, from[1], from[0] + TURN_WIDTH / 3, laneY, start, laneY);
    path.lineTo(end, laneY);
    path.bezierCurveTo(to[0] - TURN_WIDTH / 3, laneY, end + TURN_WIDTH / 3, to[1], to[0], to[1]);
  } else {
    const controlOffset = Math.max(Math.abs(dx) / 2, Math.min(48, dy / 2));
    path.bezierCurveTo(from[0] + controlOffset, from[1], to[0] - controlOffset, to[1], to[0], to[1]);
  }
  return path;
}

export function paintWire(
  context: Context2D,
  path: Path2D,
  { kind, opacity, scale, delayed, highlighted }: WireStyle,
): void {
  context.save();
  context.strokeStyle = highlighted ? COLOURS.text : socketStyle(kind).colour;
  context.globalAlpha = highlighted ? 1 : opacity;
  context.lineWidth = Math.max(highlighted ? 3.5 : 1.75, 1 / scale);
  if (delayed) context.setLineDash([6, 5]);
  context.stroke(path);
  context.restore();
}

export function paintSelectionBox(context: Context2D, box: Area, scale: number): void {
  context.fillStyle = '#ffffff0d';
  context.strokeStyle = COLOURS.faint;
  context.lineWidth = 1 / scale;
  context.fillRect(box[0], box[1], box[2], box[3]);
  context.strokeRect(box[0], box[1], box[2], box[3]);
}

/** Paints with the frame's top left corner at the context's origin. */
export function paintFrame(
  context: Context2D,
  { size: [width, height], title, tint }: Card,
  selected: boolean,
  scale: number,
): void {
  context.beginPath();
  context.roundRect(0, 0, width, height, 10);
  context.fillStyle = `${tint}1a`;
  context.fill();
  context.strokeStyle = selected ? COLOURS.text : `${tint}66`;
  context.lineWidth = Math.max(1, 1 / scale);
  context.moveTo(width - GRIP_SIZE + 4, height - 5);
  context.lineTo(width - 5, height - GRIP_SIZE + 4);
  context.stroke();
  context.beginPath();
  context.roundRect(0, 0, width, CARD.head, [10, 10, 0, 0]);
  context.fill();
  context.font = TITLE_FONT;
  context.textAlign = 'left';
  context.textBaseline = 'middle';
  context.fillStyle = COLOURS.soft;
  context.fillText(truncate(context, title, width - 2 * CARD.margin), CARD.margin, CARD.head / 2 + 1);
}
