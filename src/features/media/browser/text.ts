// Lettering, drawn once into a canvas.
import type { PendingLoads, AssetSource } from '../../../core/browser/assets';
import type { Picture, Notice } from '../../../core/node/devices';
import type { TextFeed, Lettering } from '../devices';
import { FontFile } from './font';

const FAMILIES: Record<Lettering['font'], string> = {
  sans: '"Inter Variable", sans-serif',
  serif: 'Georgia, "Times New Roman", serif',
  mono: 'ui-monospace, Menlo, Consolas, monospace',
};
/** Letters are drawn this many pixels tall, unless that would pass the longest side. */
const LETTER_PIXELS = 384;
const LONGEST_SIDE = 4096;
/** In letter sizes. The margin leaves room for accents, descenders and slant. */
const MARGIN = 0.3;

export class TextCanvas implements TextFeed {
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #pending: PendingLoads;
  readonly #file: FontFile;
  #lettering: Lettering | undefined;
  #drawnKey = '';
  #height = 1;
  #version = 0;

  constructor(assets: AssetSource, pending: PendingLoads) {
    this.#pending = pending;
    this.#file = new FontFile(assets, pending, () => this.#draw());
  }

  set(lettering: Lettering): number {
    this.#file.load(lettering.file);
    const key = JSON.stringify(lettering);
    if (key !== this.#drawnKey) {
      this.#drawnKey = key;
      this.#lettering = lettering;
      this.#draw();
      if (!document.fonts.check(fontOf(lettering, 16), lettering.text))
        this.#pending.add(document.fonts.load(fontOf(lettering, 16), lettering.text).then(() => this.#draw()));
    }
    return this.#height;
  }

  picture(): Picture {
    return { source: this.#canvas, still: true, version: this.#version };
  }

  notice(): Notice | undefined {
    return this.#file.notice();
  }

  dispose(): void {
    this.#file.dispose();
    this.#lettering = undefined;
    this.#drawnKey = '';
  }

  #draw(): void {
    const lettering = this.#lettering;
    if (!lettering) return;
    const { family } = this.#file;
    const canvas = this.#canvas;
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    const lines = lettering.text.split(/\r\n?|\n/);
    Object.assign(context, {
      font: fontOf(lettering, LETTER_PIXELS, family),
      textAlign: 'left',
      textBaseline: 'middle',
    });
    const measures = lines.map((line) => context.measureText(line));
    const margin = family ? Math.max(MARGIN, ...measures.map(overhangOf)) : MARGIN;
    const width = Math.max(...measures.map((measure) => measure.width)) / LETTER_PIXELS + 2 * margin;
    const height = 1 + (lines.length - 1) * lettering.leading + 2 * margin;
    const pixels = Math.min(LETTER_PIXELS, LONGEST_SIDE / Math.max(width, height));
    canvas.width = Math.ceil(width * pixels);
    canvas.height = Math.ceil(height * pixels);

    const across = { left: 0, centre: 0.5, right: 1 }[lettering.align];
    context.font = fontOf(lettering, pixels, family);
    context.fillStyle = '#fff';
    context.textAlign = lettering.align === 'centre' ? 'center' : lettering.align;
    context.textBaseline = 'middle';
    for (const [row, line] of lines.entries()) {
      context.fillText(
        line,
        (margin + across * (width - 2 * margin)) * pixels,
        (margin + 0.5 + row * lettering.leading) * pixels,
      );
    }
    this.#height = height;
    this.#version++;
  }
}

/** How far a line's flourishes reach beyond its box, in letter sizes. */
function overhangOf(measure: TextMetrics): number {
  const sideways = Math.max(measure.actualBoundingBoxLeft, measure.actualBoundingBoxRight - measure.width);
  const upright = Math.max(measure.actualBoundingBoxAscent, measure.actualBoundingBoxDescent) - LETTER_PIXELS / 2;
  return Math.max(sideways, upright) / LETTER_PIXELS;
}

/** Letters that a file's `family` lacks come from the chosen font. */
function fontOf({ italic, weight, font }: Lettering, pixels: number, family?: string): string {
  return `${italic ? 'italic ' : ''}${weight} ${pixels}px ${family ? `${family}, ` : ''}${FAMILIES[font]}`;
}
