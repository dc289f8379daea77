// A still picture from a file.
import type { AssetFile } from '../../../core/browser/assets';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Picture } from '../../../core/node/devices';

/** A larger photograph is scaled down to this, which every device can hold. */
const LONGEST_SIDE = 4096;
/** An SVG has no pixels of its own, and its nominal size is often an icon's. */
const SVG_SIDE = 2048;

export class ImageFile extends FileFeed {
  #picture: Picture | undefined;

  protected async open({ name, url }: AssetFile, signal: AbortSignal): Promise<void> {
    const image = Object.assign(new Image(), { src: url });
    await image.decode().catch(() => {
      throw new Error(`"${name}" is not an image that this browser can read. PNG, JPEG, WebP and SVG always work.`);
    });
    const longest = Math.max(image.width, image.height);
    const scale = (/\.svg$/i.test(name) ? SVG_SIDE : Math.min(longest, LONGEST_SIDE)) / longest;
    const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
    const canvas = new OffscreenCanvas(scaled(image.width), scaled(image.height));
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.imageSmoothingQuality = 'high';
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    if (!signal.aborted) this.#picture = { source: canvas, still: true, version: 0 };
  }

  protected current(): Picture | undefined {
    return this.#picture;
  }
}
