// What one output looks like now: a picture, the LEDs of a layout, or a trace of its values.
import type { NoPreview } from '../../core/compile/preview';
import type { BufferSpec, Readback, Size } from '../../core/node/definition';
import {
  formatColour,
  hasPicturePreview,
  toColour,
  toNumber,
  type Layout,
  type PlainValue,
  type Value,
  type WireKind,
} from '../../core/node/values';
import type { PreviewRequest } from '../../core/runtime/previews';
import type { Box } from '../cards';
import { FONT, COLOURS, socketStyle } from '../theme';
import { formatValue } from '../words';

type Context2D = CanvasRenderingContext2D;

const SAMPLES = 150;
const MAX_LEDS_DRAWN = 1500;
const NO_PREVIEW_LABELS: Record<NoPreview, string> = {
  'not running': 'runs once it is wired',
  'too large': 'too much to preview',
};

export class Thumbnail implements PreviewRequest {
  readonly wire: string;
  readonly kind: WireKind;
  readonly size: Size;
  readonly precision: BufferSpec['precision'];
  /** The last picture, as it was read back. */
  data: Readback | undefined;
  /** The most recent values, oldest first. */
  readonly history: PlainValue[] = [];
  /** Counts the pictures and values received, so that a change can be detected. */
  updates = 0;
  #canvas: OffscreenCanvas | undefined;
  #drawnUpdates = 0;
  #noPreview: NoPreview | undefined;
  #layout: Layout | undefined;

  constructor(wire: string, kind: WireKind, size: Size, precision: BufferSpec['precision']) {
    this.wire = wire;
    this.kind = kind;
    this.size = size;
    this.precision = precision;
  }

  show(picture: Readback | NoPreview): void {
    if (picture === this.#noPreview) return;
    this.data = typeof picture === 'string' ? undefined : picture;
    this.#noPreview = typeof picture === 'string' ? picture : undefined;
    this.updates++;
  }

  record(value: Value | undefined): void {
    if (value === undefined || value === this.#layout || (typeof value === 'object' && 'totals' in value)) return;
    this.#noPreview = undefined;
    if (typeof value === 'object' && 'slots' in value) this.#layout = value;
    else if (this.history.push(this.kind === 'event' ? Math.sign((value as number[]).length) : value) > SAMPLES)
      this.history.shift();
    this.updates++;
  }

  /** The value at a position in the trace, from 0 at the left to 1 at the right. */
  valueAt(across: number): PlainValue | undefined {
    return this.history[Math.round(across * (SAMPLES - 1)) - (SAMPLES - this.history.length)];
  }

  /** Fills the whole box, so a thumbnail can be repainted without clearing it first. */
  paint(context: Context2D, box: Box): void {
    const [left, top, width, height] = box;
    context.fillStyle = hasPicturePreview(this.kind) ? '#000' : COLOURS.ground;
    context.fillRect(...box);
    context.font = `400 10.5px ${FONT}`;
    context.textBaseline = 'middle';
    if (this.#noPreview) {
      context.fillStyle = COLOURS.faint;
      context.textAlign = 'center';
      context.fillText(NO_PREVIEW_LABELS[this.#noPreview], left + width / 2, top + height / 2);
    } else if (this.data) this.#paintPicture(context, box, this.data);
    else if (this.#layout) paintLayout(context, box, this.#layout);
    else if (this.history.length > 0) this.#paintTrace(context, box);
  }

  #paintPicture(context: Context2D, [left, top, width, height]: Box, data: Readback): void {
    const [columns, rows] = this.size;
    const canvas = (this.#canvas ??= new OffscreenCanvas(columns, rows));
    if (this.#drawnUpdates !== this.updates) {
      const bytes =
        data instanceof Uint8Array
          ? new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length)
          : Uint8ClampedArray.from(data, (part) => 255 * part);
      canvas.getContext('2d', { willReadFrequently: true })?.putImageData(new ImageData(bytes, columns, rows), 0, 0);
      this.#drawnUpdates = this.updates;
    }
    // A stage of nearly the box's shape fills it, and any other is shown whole.
    const scaleX = width / columns;
    const scaleY = height / rows;
    const scale = Math.abs(Math.log(scaleX / scaleY)) < 0.3 ? Math.max(scaleX, scaleY) : Math.min(scaleX, scaleY);
    const shownWidth = Math.min(width, columns * scale);
    const shownHeight = Math.min(height, rows * scale);
    const crop = [
      (columns - shownWidth / scale) / 2,
      (rows - shownHeight / scale) / 2,
      shownWidth / scale,
      shownHeight / scale,
    ] as const;
    context.save();
    context.translate(left + width / 2, top + height / 2);
    context.scale(1, -1);
    context.drawImage(canvas, ...crop, -shownWidth / 2, -shownHeight / 2, shownWidth, shownHeight);
    context.restore();
  }

  #paintTrace(context: Context2D, [left, top, width, height]: Box): void {
    const { history, kind } = this;
    const x = (index: number): number => left + (width * (index + SAMPLES - history.length)) / (SAMPLES - 1);
    if (kind === 'colour') {
      for (const [index, value] of history.entries()) {
        context.fillStyle = formatColour(toColour(value));
        context.fillRect(x(index), top, Math.min(width / SAMPLES + 1, left + width - x(index)), height);
      }
      return;
    }
    const axes = kind === 'vector' ? [2, 1, 0] : [0];
    const lines = axes.map((axis) =>
      history.map((value) => (kind === 'vector' ? ((value as number[])[axis] ?? 0) : toNumber(value)) || 0),
    );
    const low = Math.min(0, ...lines.flat());
    const high = Math.max(1, ...lines.flat());
    context.lineWidth = 1.25;
    context.lineJoin = 'round';
    for (const [order, line] of lines.entries()) {
      context.strokeStyle = socketStyle(kind).colour + ['', '55', '99'][(order + 1) % lines.length];
      context.beginPath();
      for (const [index, value] of line.entries())
        context.lineTo(x(index), top + height - 3 - ((height - 6) * (value - low)) / (high - low));
      context.stroke();
    }
    if (kind === 'event') return;
    context.textAlign = 'left';
    context.fillStyle = COLOURS.text;
    context.strokeStyle = COLOURS.ground;
    context.lineWidth = 3;
    const label = [formatValue(history.at(-1)), left + 4, top + 9, width - 8] as const;
    context.strokeText(...label);
    context.fillText(...label);
  }
}

/** Seen from a little above and to the side, so that depth shows. */
function paintLayout(context: Context2D, [left, top, width, height]: Box, { positions, slots }: Layout): void {
  const dot = Math.max(1, height / 160);
  context.fillStyle = socketStyle('layout').colour;
  for (let slot = 0; slot < slots; slot += Math.ceil(slots / MAX_LEDS_DRAWN)) {
    const [x = 0, y = 0, z = 0, lit] = positions.subarray(4 * slot, 4 * slot + 4);
    const across = (x - 0.25 * z) * 0.36 * height;
    const up = (y - 0.2 * z) * 0.36 * height;
    if (lit && Math.abs(across) < width / 2 - dot && Math.abs(up) < height / 2 - dot)
      context.fillRect(left + width / 2 + across, top + height / 2 - up, dot, dot);
  }
}
