// The pictures that Freeze holds, by name. They are stored, so that they outlast the page.
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import type { Display } from '../venue';
import { copyOf } from './canvases';

/** The first screen, without anything of the venue's. */
export const UNCORRECTED = 'picture';

export function projectedName({ window }: Display): string {
  return `projected picture${window > 1 ? ` ${window}` : ''}`;
}

export class FrozenPictures {
  /** This page opened during a freeze, and is still reading what an earlier page stored. */
  isRestoring = false;
  readonly #frames: FrozenFrames;
  readonly #pictures = new Map<string, HTMLCanvasElement>();

  constructor(frames: FrozenFrames) {
    this.#frames = frames;
  }

  get isEmpty(): boolean {
    return this.#pictures.size === 0;
  }

  get any(): HTMLCanvasElement | undefined {
    return this.#pictures.values().next().value;
  }

  get(name: string): HTMLCanvasElement | undefined {
    return this.#pictures.get(name);
  }

  /** `isSpare` marks the picture of a display that this page does not have open, and another may. */
  keep(name: string, picture: HTMLCanvasElement, isSpare = false): void {
    this.#pictures.set(name, picture);
    const pixels = picture.getContext('2d')?.getImageData(0, 0, picture.width, picture.height);
    // A tab in the background may have another patch open.
    if (!pixels || (document.hidden && (isSpare || name === UNCORRECTED))) return;
    if (isSpare) this.#frames.keepIfAbsent(name, pixels);
    else this.#frames.keep(name, pixels);
  }

  async restore(displays: Promise<readonly Display[]>): Promise<void> {
    this.isRestoring = true;
    try {
      for (const name of [UNCORRECTED, ...(await displays).map(projectedName)]) {
        const stored = await this.#frames.find<ImageData>(name);
        if (stored) this.#pictures.set(name, copyOf(await createImageBitmap(stored)));
      }
    } finally {
      this.isRestoring = false;
    }
  }

  clear(): void {
    this.#pictures.clear();
  }
}
