// Which of the venue's displays are open, on which canvases, and at what size.
import type { Size } from '../../../core/node/definition';
import type { Venue } from '../venue';
import { OutputWindows } from './output-windows';
import { tilesOf, canvasesIn } from './window-layout';

/** Each size needs a new program, so a window's new size is used only once it has stayed the same for this long. */
const RESIZE_MILLISECONDS = 250;

export interface OpenDisplay {
  index: number;
  /** Its size on the projector. */
  pixels: Size;
  /** That of its own window comes first. */
  canvases: HTMLCanvasElement[];
}

export class Displays {
  readonly windows = new OutputWindows();
  /** As `measure` last found them. */
  open: readonly OpenDisplay[] = [];
  readonly #page: HTMLElement | undefined;
  readonly #resized: { to: string; at: number }[] = [];

  /** `page` is given where this page is itself the first window, as in the player. */
  constructor(page?: HTMLElement) {
    this.#page = page;
  }

  find(index: number): OpenDisplay | undefined {
    return this.open.find((display) => display.index === index);
  }

  measure(venue: Venue, now: number): void {
    const tiles = tilesOf(venue);
    this.open = venue.displays.flatMap((display, index) => {
      const tile = venue.windows === 'separate' ? 0 : index;
      const own = this.windows.get(venue.windows === 'separate' ? display.window - 1 : 0);
      const page = index === tile ? this.#page : undefined;
      const view = own ?? (page && window);
      if (!view) return [];
      const [, , ...shares] = tiles[tile] ?? [];
      const size = [view.innerWidth, view.innerHeight].map((side, axis) =>
        Math.max(1, Math.round(side * view.devicePixelRatio * (shares[axis] ?? 1))),
      ) as unknown as Size;
      if (String(size) !== this.#resized[index]?.to) this.#resized[index] = { to: String(size), at: now };
      const isResizing = now - (this.#resized[index]?.at ?? 0) <= RESIZE_MILLISECONDS;
      const canvases = [own?.document.body, page].flatMap(
        (parent) => (parent && canvasesIn(parent, tiles)[tile]) ?? [],
      );
      return { index, pixels: (isResizing && this.find(index)?.pixels) || size, canvases };
    });
  }

  /** All that the windows have, used or not. */
  get windowCanvases(): HTMLCanvasElement[] {
    return this.windows.from(0).flatMap(({ document }) => [...document.querySelectorAll('canvas')]);
  }
}
