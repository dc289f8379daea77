// A font from a file, which the page knows under a name of our own for as long as a node uses it.
import { contentOf, type AssetFile } from '../../../core/browser/asset-file';
import type { PendingLoads, AssetSource } from '../../../core/browser/assets';
import { FileFeed } from '../../../core/browser/file-feed';
import { MEGABYTE } from '../../../core/patch/limits';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';

const MOST_FONT_BYTES = 64 * MEGABYTE;

let fontsLoaded = 0;

export class FontFile extends FileFeed {
  /** Its name in CSS, once it has loaded. */
  family: string | undefined;
  readonly #onLoad: () => void;

  constructor(assets: AssetSource, pending: PendingLoads, onLoad: () => void) {
    super(assets, pending);
    this.#onLoad = onLoad;
  }

  protected async open(file: AssetFile, signal: AbortSignal): Promise<void> {
    const face = await decodeFont(file);
    if (signal.aborted) return;
    document.fonts.add(face);
    this.family = face.family;
    signal.addEventListener('abort', () => {
      document.fonts.delete(face);
      this.family = undefined;
    });
    this.#onLoad();
  }

  protected current(): undefined {}
}

/** Rejects with a message for the user. */
export async function decodeFont(file: AssetFile): Promise<FontFace> {
  const content = await contentOf(file);
  if (content.size > MOST_FONT_BYTES) throw tooLarge(`"${file.name}"`, content.size, MOST_FONT_BYTES);
  // With the whole range of weights, a variable font follows the node's, and any other is not made bolder than it is.
  const face = new FontFace(`file-font-${++fontsLoaded}`, await content.arrayBuffer(), { weight: '1 1000' });
  return face
    .load()
    .catch(() =>
      Promise.reject(new Refusal(`"${file.name}" is damaged, or is not a font that this browser can read.`)),
    );
}
