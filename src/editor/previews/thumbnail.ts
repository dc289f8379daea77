// What one output looks like now: a picture, the LEDs of a layout, or a trace of its values.
import type { NoPreview } from '../../core/compile/preview';
import type { BufferSpec, Readback, Size } from '../../core/node/definition';
import {
  formatColour,
  isPictured,
  toColour,
  toNumber,
  type Layout,
  type PlainValue,
  type Value,
  type WireKind,
} from '../../core/node/values';
import type { PreviewRequest } from '../../core/runtime/previews';
import type { Box } from '../cards';
import { FONT, INK, socketLook } from '../theme';
import { formatValue } from '../words';

type Pen = CanvasRenderingContext2D;

const SAMPLES = 150;
const MOST_LEDS_DRAWN = 1500;
const EXCUSES: Record<NoPreview, string> = {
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
  /** The oldest first. */
  readonly history: PlainValue[] = [];
  /** How many pictures or values it has been given. */
  updates = 0;
  #canvas: OffscreenCanvas | undefined;
  #drawn = 0;
  #excuse: NoPreview | undefined;
  #layout: Layout | undefined;

  constructor(wire: string, kind: WireKind, size: Size, precision: BufferSpec['precision']) {
    this.wire = wire;
    this.kind = kind;
    this.size = size;
    this.precision = precision;
  }

  show(picture: Readback | NoPreview): void {
    if (picture === this.#excuse) return;
    [this.data, this.#excuse] = typeof picture === 'string' ? [undefined, picture] : [picture, undefined];
    this.updates++;
  }

  record(value: Value | undefined): void {
    if (value === undefined || value === this.#layout || (typeof value === 'object' && 'totals' in value)) return;
    this.#excuse = undefined;
    if (typeof value === 'object' && 'slots' in value) this.#layout = value;
    else if (this.history.push(this.kind === 'event' ? Math.sign((value as number[]).length) : value) > SAMPLES)
      this.history.shift();
    this.updates++;
  }

  /** The value that lies at a share of the way across a trace. */
  valueAt(across: number): PlainValue | undefined {
    return this.history[Math.round(across * (SAMPLES - 1)) - (SAMPLES - this.history.length)];
  }

  /** It covers the box, so it can be painted again over itself. */
  paint(pen: Pen, box: Box): void {
    const [left, top, width, height] = box;
    pen.fillStyle = isPictured(this.kind) ? '#000' : INK.ground;
    pen.fillRect(...box);
    pen.font = `400 10.5px ${FONT}`;
    pen.textBaseline = 'middle';
    if (this.#excuse) {
      pen.fillStyle = INK.faint;
      pen.textAlign = 'center';
      pen.fillText(EXCUSES[this.#excuse], left + width / 2, top + height / 2);
    } else if (this.data) this.#paintPicture(pen, box, this.data);
    else if (this.#layout) paintLayout(pen, box, this.#layout);
    else if (this.history.length > 0) this.#paintTrace(pen, box);
  }

  #paintPicture(pen: Pen, [left, top, width, height]: Box, data: Readback): void {
    const [columns, rows] = this.size;
    const canvas = (this.#canvas ??= new OffscreenCanvas(columns, rows));
    if (this.#drawn !== this.updates) {
      const bytes =
        data instanceof Uint8Array ? new Uint8ClampedArray(data) : Uint8ClampedArray.from(data, (part) => 255 * part);
      canvas.getContext('2d', { willReadFrequently: true })?.putImageData(new ImageData(bytes, columns, rows), 0, 0);
      this.#drawn = this.updates;
    }
    // A stage of nearly the box's shape fills it, and any other is shown whole.
    const across = width / columns;
    const down = height / rows;
    const scale = Math.abs(Math.log(across / down)) < 0.3 ? Math.max(across, down) : Math.min(across, down);
    const shownWidth = Math.min(width, columns * scale);
    const shownHeight = Math.min(height, rows * scale);
    const crop = [
      (columns - shownWidth / scale) / 2,
      (rows - shownHeight / scale) / 2,
      shownWidth / scale,
      shownHeight / scale,
    ] as const;
    pen.save();
    pen.translate(left + width / 2, top + height / 2);
    pen.scale(1, -1);
    pen.drawImage(canvas, ...crop, -shownWidth / 2, -shownHeight / 2, shownWidth, shownHeight);
    pen.restore();
  }

  #paintTrace(pen: Pen, [left, top, width, height]: Box): void {
    const { history, kind } = this;
    const x = (index: number): number => left + (width * (index + SAMPLES - history.length)) / (SAMPLES - 1);
    if (kind === 'colour') {
      for (const [index, value] of history.entries()) {
        pen.fillStyle = formatColour(toColour(value));
        pen.fillRect(x(index), top, Math.min(width / SAMPLES + 1, left + width - x(index)), height);
      }
      return;
    }
    const axes = kind === 'vector' ? [2, 1, 0] : [0];
    const lines = axes.map((axis) =>
      history.map((value) => (kind === 'vector' ? ((value as number[])[axis] ?? 0) : toNumber(value)) || 0),
    );
    const low = Math.min(0, ...lines.flat());
    const high = Math.max(1, ...lines.flat());
    pen.lineWidth = 1.25;
    pen.lineJoin = 'round';
    for (const [order, line] of lines.entries()) {
      pen.strokeStyle = socketLook(kind).colour + ['', '55', '99'][(order + 1) % lines.length];
      pen.beginPath();
      for (const [index, value] of line.entries())
        pen.lineTo(x(index), top + height - 3 - ((height - 6) * (value - low)) / (high - low));
      pen.stroke();
    }
    if (kind === 'event') return;
    pen.textAlign = 'left';
    pen.fillStyle = INK.text;
    pen.strokeStyle = INK.ground;
    pen.lineWidth = 3;
    const words = [formatValue(history.at(-1)), left + 4, top + 9, width - 8] as const;
    pen.strokeText(...words);
    pen.fillText(...words);
  }
}

/** Seen from a little above and to the side, so that depth shows. */
function paintLayout(pen: Pen, [left, top, width, height]: Box, { positions, slots }: Layout): void {
  const dot = Math.max(1, height / 160);
  pen.fillStyle = socketLook('layout').colour;
  for (let slot = 0; slot < slots; slot += Math.ceil(slots / MOST_LEDS_DRAWN)) {
    const [x = 0, y = 0, z = 0, lit] = positions.subarray(4 * slot, 4 * slot + 4);
    const across = (x - 0.25 * z) * 0.36 * height;
    const up = (y - 0.2 * z) * 0.36 * height;
    if (lit && Math.abs(across) < width / 2 - dot && Math.abs(up) < height / 2 - dot)
      pen.fillRect(left + width / 2 + across, top + height / 2 - up, dot, dot);
  }
}
