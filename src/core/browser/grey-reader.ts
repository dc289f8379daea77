// Reads pictures back in grey, for measuring.
import type { Size } from '../node/definition';

/** Scales a size down until it has no more pixels than `largest`. */
export function sizeWithin([width, height]: Size, largest: Size): Size {
  const scale = Math.min(1, Math.sqrt((largest[0] * largest[1]) / (width * height)));
  return [Math.round(scale * width), Math.round(scale * height)];
}

export class GreyReader {
  #context: OffscreenCanvasRenderingContext2D | undefined;

  /** The top row comes first. */
  read(picture: CanvasImageSource, [width, height]: Size): Uint8Array {
    if (this.#context?.canvas.width !== width || this.#context.canvas.height !== height)
      this.#context = new OffscreenCanvas(width, height).getContext('2d', {
        willReadFrequently: true,
      }) as OffscreenCanvasRenderingContext2D;
    this.#context.drawImage(picture, 0, 0, width, height);
    const { data } = this.#context.getImageData(0, 0, width, height);
    const grey = new Uint8Array(width * height);
    for (let at = 0; at < grey.length; at++)
      grey[at] = ((data[4 * at] as number) + 2 * (data[4 * at + 1] as number) + (data[4 * at + 2] as number)) >> 2;
    return grey;
  }
}
