// Writes the frames of a render as a GIF, or as PNGs.
import { BlobReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { GIFEncoder, nearestColorIndex, quantize } from 'gifenc';
import { clamp } from '../../../core/node/values';
import type { VideoFormat, Append } from '../video-format';

/** How far a GIF's dither moves each channel, from end to end, in 255ths. */
const DITHER_LEVELS = 10;

export class StillsWriter {
  readonly #format: VideoFormat;
  readonly #append: Append;
  readonly #context: OffscreenCanvasRenderingContext2D;
  readonly #zip: ZipWriter<unknown> | undefined;
  readonly #gif = GIFEncoder({ auto: false });
  #frames = 0;

  constructor(format: VideoFormat, append: Append) {
    this.#format = format;
    this.#append = append;
    const settings = { alpha: format.alpha === true, willReadFrequently: true };
    this.#context = new OffscreenCanvas(...format.size).getContext('2d', settings) as OffscreenCanvasRenderingContext2D;
    if (format.container === 'zip')
      this.#zip = new ZipWriter(new WritableStream<Uint8Array>({ write: (bytes) => append(bytes) }), {
        useWebWorkers: false,
        level: 0,
      });
  }

  /** Writes the picture, and closes it. */
  async picture(picture: VideoFrame): Promise<void> {
    const { container, size } = this.#format;
    this.#context.clearRect(0, 0, ...size);
    this.#context.drawImage(picture, 0, 0);
    picture.close();
    if (container === 'gif') await this.#addToGif();
    else {
      const png = await this.#context.canvas.convertToBlob();
      if (this.#zip) await this.#zip.add(`${String(this.#frames).padStart(5, '0')}.png`, new BlobReader(png));
      else await this.#append(new Uint8Array(await png.arrayBuffer()));
    }
    this.#frames++;
  }

  /** Returns the number of frames in the file. */
  async close(): Promise<number> {
    await this.#zip?.close();
    if (this.#format.container === 'gif') {
      this.#gif.finish();
      await this.#append(this.#gif.bytes());
    }
    return this.#frames;
  }

  async #addToGif(): Promise<void> {
    const { fps, size } = this.#format;
    const { data } = this.#context.getImageData(0, 0, ...size);
    const palette = quantize(data, 256);
    // A GIF counts in hundredths of a second, so delays differ a little in order to add up rightly.
    const startOf = (frame: number): number => 10 * Math.round((100 * frame) / fps);
    const first = this.#frames === 0;
    if (first) this.#gif.writeHeader();
    const delay = startOf(this.#frames + 1) - startOf(this.#frames);
    this.#gif.writeFrame(dithered(data, size[0], palette), ...size, { palette, delay, first });
    const bytes = this.#gif.bytes();
    this.#gif.reset();
    await this.#append(bytes);
  }
}

/** Each frame has its own palette, but the same pattern, which crawls less than diffusion would. Black stays black. */
function dithered(pixels: Uint8ClampedArray, width: number, palette: number[][]): Uint8Array {
  const nearest = new Int16Array(1 << 18).fill(-1);
  return new Uint8Array(pixels.length / 4).map((_, at) => {
    const offset = ((((at % width) * 0.7548777 + Math.floor(at / width) * 0.5698403) % 1) - 0.5) * DITHER_LEVELS;
    let key = 0;
    for (let channel = 0; channel < 3; channel++) {
      const level = pixels[4 * at + channel] as number;
      key = (key << 6) | (Math.min(255, level + clamp(offset, -level, level)) >> 2);
    }
    if (nearest[key] === -1)
      nearest[key] = nearestColorIndex(
        palette,
        [key >> 12, (key >> 6) & 63, key & 63].map((part) => (part * 255) / 63),
      );
    return nearest[key] as number;
  });
}
