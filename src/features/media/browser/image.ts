// A still picture from a file.
import { startOf, contentOf, type AssetFile } from '../../../core/browser/asset-file';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Picture } from '../../../core/node/devices';
import { Refusal } from '../../../core/patch/refusal';
import { pictureFormatOf } from '../signatures';

/** A larger photograph is scaled down to this, which every device can hold. An SVG is drawn at this size. */
const LONGEST_SIDE = 4096;
const LEGACY_SVG_SIDE = 2048;

export class ImageFile extends FileFeed {
  #picture: Picture | undefined;

  protected async open(file: AssetFile, signal: AbortSignal, isLegacy: boolean): Promise<void> {
    const source = await decodeImage(file, isLegacy);
    if (!signal.aborted) this.#picture = { source, still: true, version: 0 };
  }

  protected current(): Picture | undefined {
    return this.#picture;
  }
}

/** Rejects with a message for the user. */
export async function decodeImage(file: AssetFile, isLegacy = false): Promise<OffscreenCanvas> {
  const content = await contentOf(file);
  const isVector = pictureFormatOf(await startOf({ ...file, content })) === 'svg';
  try {
    if (!isVector) return await drawImage(content, (longest) => Math.min(longest, LONGEST_SIDE));
    if (isLegacy) return await drawImage(content.slice(0, content.size, 'image/svg+xml'), () => LEGACY_SVG_SIDE);
    return await (await import('./svg')).drawSvg(content, LONGEST_SIDE, drawImage);
  } catch {
    throw new Refusal(
      `"${file.name}" is damaged, or is not an image that this browser can read. PNG, JPEG, WebP and SVG always work.`,
    );
  }
}

/** `longestSide` gets the image's own longest side, and returns the picture's. */
async function drawImage(content: Blob, longestSide: (own: number) => number = (own) => own): Promise<OffscreenCanvas> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(content) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const longest = Math.max(image.width, image.height);
  const scaled = (side: number): number => Math.max(1, Math.round((side * longestSide(longest)) / longest));
  const canvas = new OffscreenCanvas(scaled(image.width), scaled(image.height));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** An image element shows whatever part of a file has arrived, whereas a bitmap needs all of it. */
export async function checkImage(file: AssetFile): Promise<void> {
  await decodeImage(file);
  if (pictureFormatOf(await startOf(file)) === 'svg') return;
  const bitmap = await createImageBitmap(await contentOf(file)).catch(() => undefined);
  if (!bitmap) throw new Refusal(`"${file.name}" is damaged or cut short.`);
  bitmap.close();
}
