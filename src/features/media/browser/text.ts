// Lettering, drawn once into a canvas.
import type { Picture } from '../../../core/node/devices';
import type { TextFeed, Lettering } from '../devices';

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
  readonly #awaitFont: (loading: Promise<unknown>) => void;
  #drawnKey = '';
  #height = 1;
  #version = 0;

  constructor(awaitFont: (loading: Promise<unknown>) => void) {
    this.#awaitFont = awaitFont;
  }

  set(lettering: Lettering): number {
    const key = JSON.stringify(lettering);
    if (key !== this.#drawnKey) {
      this.#drawnKey = key;
      this.#draw(lettering);
      if (!document.fonts.check(fontOf(lettering, 16), lettering.text)) {
        const loading = document.fonts.load(fontOf(lettering, 16), lettering.text);
        this.#awaitFont(loading.then(() => key === this.#drawnKey && this.#draw(lettering)));
      }
    }
    return this.#height;
  }

  picture(): Picture {
    return { source: this.#canvas, still: true, version: this.#version };
  }

  notice(): undefined {}

  dispose(): void {
    this.#drawnKey = '';
  }

  #draw(lettering: Lettering): void {
    const canvas = this.#canvas;
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    const lines = lettering.text.split(/\r\n?|\n/);
    context.font = fontOf(lettering, LETTER_PIXELS);
    const width = Math.max(...lines.map((line) => context.measureText(line).width)) / LETTER_PIXELS + 2 * MARGIN;
    const height = 1 + (lines.length - 1) * lettering.leading + 2 * MARGIN;
    const pixels = Math.min(LETTER_PIXELS, LONGEST_SIDE / Math.max(width, height));
    canvas.width = Math.ceil(width * pixels);
    canvas.height = Math.ceil(height * pixels);

    const across = { left: 0, centre: 0.5, right: 1 }[lettering.align];
    context.font = fontOf(lettering, pixels);
    context.fillStyle = '#fff';
    context.textAlign = lettering.align === 'centre' ? 'center' : lettering.align;
    context.textBaseline = 'middle';
    for (const [row, line] of lines.entries()) {
      context.fillText(
        line,
        (MARGIN + across * (width - 2 * MARGIN)) * pixels,
        (MARGIN + 0.5 + row * lettering.leading) * pixels,
      );
    }
    this.#height = height;
    this.#version++;
  }
}

function fontOf({ italic, weight, font }: Lettering, pixels: number): string {
  return `${italic ? 'italic ' : ''}${weight} ${pixels}px ${FAMILIES[font]}`;
}
