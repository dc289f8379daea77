// A colour lookup table from a file, as a picture of floats.
import type { AssetFile } from '../../../core/browser/asset-file';
import { FileFeed } from '../../../core/browser/file-feed';
import type { Picture } from '../../../core/node/devices';
import { decodeText } from '../../../core/patch/decode-text';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import { NO_LUT, type LutShape, type LutFeed } from '../devices';
import type { Lut } from '../lut';

export async function decodeLut({ name, url }: AssetFile): Promise<Lut> {
  const content = await (await fetch(url)).blob();
  const { LUT_LIMITS, haldLevel, isCube, readCube, readHald } = await import('../lut');
  if (content.size > LUT_LIMITS.bytes) throw tooLarge(name, content.size, LUT_LIMITS.bytes);
  const text = async (end?: number): Promise<string> =>
    decodeText(new Uint8Array(await content.slice(0, end).arrayBuffer()));
  if (isCube(await text(100_000))) return readCube(await text(), name);
  // A colour profile would change the table's numbers.
  const bitmap = await createImageBitmap(content, { colorSpaceConversion: 'none' }).catch(() => {
    throw new Refusal(`"${name}" is neither a .cube file nor a picture.`);
  });
  try {
    const { width, height } = bitmap;
    const level = haldLevel([width, height]);
    if (!level)
      throw new Refusal(
        `"${name}" is ${width} × ${height}. A Hald picture is square, with a side such as 512 or 1,728.`,
      );
    const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0);
    return readHald(context.getImageData(0, 0, width, height).data, level);
  } finally {
    bitmap.close();
  }
}

export class LutFile extends FileFeed implements LutFeed {
  #lut: Lut | undefined;

  get shape(): LutShape {
    return this.#lut && this.picture()?.source === this.#lut.entries ? this.#lut.shape : NO_LUT;
  }

  /** Always floats, since a texture cannot change its sort. */
  override picture(): Picture | undefined {
    const picture = super.picture();
    return picture && 'floats' in picture.source ? picture : undefined;
  }

  protected async open(file: AssetFile, signal: AbortSignal): Promise<void> {
    const lut = await decodeLut(file);
    if (!signal.aborted) this.#lut = lut;
  }

  protected current(): Picture | undefined {
    return this.#lut && { source: this.#lut.entries, still: false, version: 0 };
  }
}
