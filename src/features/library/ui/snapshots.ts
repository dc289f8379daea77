// Still pictures of the running patch: its thumbnail in the gallery, and a PNG that carries it.
import { computed, signal } from '@preact/signals';
import { drawsScreen } from '../../../core/compile/plan';
import { writeBundle } from '../../../core/patch/bundle';
import { LIMITS, megabytes } from '../../../core/patch/limits';
import { embedInPng } from '../../../core/patch/png';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { sayLacking, fileName, download } from '../../../editor/file-io';
import { say } from '../../../editor/overlays';
import { cropped, drawStill, encode, takeThumbnail, type StillSource } from './still';

/** After the last edit. */
const SETTLE_MILLISECONDS = 2000;

export class Snapshots {
  /** Counts the thumbnails that have been stored. */
  readonly stored = signal(0);
  readonly #from: StillSource;
  /** With a projector, the frozen picture has to be drawn once more without the venue's corners and mask. */
  #freezing: Promise<unknown> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(from: StillSource) {
    this.#from = from;
    from.session.patch.subscribe(() => this.refresh(SETTLE_MILLISECONDS));
    const { session, monitor, projector } = from;
    computed(() => monitor.master.value.frozen).subscribe((frozen) => {
      const stage = session.patch.peek().stage ?? DEFAULT_STAGE;
      if (frozen && projector.screen)
        this.#freezing = drawStill(from, stage).then((frame) => frame && projector.keepPlain(frame));
    });
  }

  refresh(afterMilliseconds = 0): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#storeThumbnail(), afterMilliseconds);
  }

  /** `patch` is the open one, as it is to go out. */
  async exportPng(patch: Patch): Promise<void> {
    const { session, projector } = this.#from;
    if (session.held.value) throw new Refusal('The patch has not run yet, so there is no picture to export.');
    const stage = patch.stage ?? DEFAULT_STAGE;
    await this.#freezing;
    const frozen = drawsScreen(this.#from.monitor.passes.value) ? await projector.plainFrozen() : undefined;
    const png = await encode(frozen ? cropped(frozen, stage) : await drawStill(this.#from, stage), 'image/png');
    if (!png) throw new Refusal('The picture could not be read. Try again once the patch is running.');
    const assets = await session.library.assetsOf(patch);
    sayLacking(patch, assets);
    if ([...assets.values()].reduce((sum, { size }) => sum + size, 0) > LIMITS.pngMediaBytes) {
      assets.clear();
      const limit = megabytes(LIMITS.pngMediaBytes);
      say('warning', `The picture carries the patch without its media, which pass ${limit}. Export a file for those.`);
    }
    download(await embedInPng(png, await writeBundle({ patch, assets }, session.format)), fileName(patch, 'png'));
  }

  /** Reading the picture may cost a frame, so none is taken during a show. */
  async #storeThumbnail(): Promise<void> {
    const { session, monitor } = this.#from;
    const { id, template } = session.bookmark.value;
    if (template !== undefined || session.locked.value) return;
    if (monitor.compiling.value || monitor.lost.value) return this.refresh(SETTLE_MILLISECONDS);
    await session.library.saveThumbnail(id, await takeThumbnail(this.#from));
    this.stored.value++;
  }
}
