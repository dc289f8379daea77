// The editor's pictures of slots: a thumbnail of each, live while it plays, and a larger one of the slot in Preview.
import type { Size } from '../../../core/node/definition';
import type { PlayerContext, SlotPicture } from './player';
import type { Slot } from './slot';
import { SlotReader } from './slot-reader';

const THUMBNAIL_PIXELS = 128 * 72;
const PREVIEW_PIXELS = 480 * 270;

export class SlotPictures {
  /** A panel that shows them keeps this time ahead, in milliseconds. While none does, only rehearsals take any. */
  watchedUntil = 0;
  preview: ImageData | undefined;
  readonly #context: PlayerContext;
  readonly #thumbnails: SlotReader;
  readonly #previews: SlotReader;
  #turn = 0;

  constructor(context: PlayerContext) {
    this.#context = context;
    this.#thumbnails = new SlotReader(context.gpu, THUMBNAIL_PIXELS);
    this.#previews = new SlotReader(context.gpu, PREVIEW_PIXELS);
  }

  /** Returns false if the thumbnail cannot be taken in this frame. */
  takeThumbnail(slot: Slot, picture = slot.picture()): boolean {
    if (!this.#context.page.showsPictures || !picture) return true;
    if (!this.#thumbnails.poll()) return false;
    this.#thumbnails.read(picture, slot.values.fit, this.#stage, (small) => (slot.thumbnail = small));
    return true;
  }

  /** The slots that are playing take turns. `pictureOf` gives the picture of one. */
  update(
    playing: readonly Slot[],
    previewed: Slot | undefined,
    pictureOf: (slot: Slot) => SlotPicture | undefined,
  ): void {
    const isWatched = performance.now() < this.watchedUntil;
    const slot = playing[this.#turn % playing.length];
    if (this.#thumbnails.poll() && isWatched && slot && this.takeThumbnail(slot, pictureOf(slot))) this.#turn++;
    const picture = this.#previews.poll() && isWatched && previewed?.isRunning && pictureOf(previewed);
    if (picture) this.#previews.read(picture, previewed.values.fit, this.#stage, (large) => (this.preview = large));
  }

  dispose(): void {
    this.#thumbnails.dispose();
    this.#previews.dispose();
    this.preview = undefined;
  }

  get #stage(): Size {
    return this.#context.show.scheduler.instanceContext.stage;
  }
}
