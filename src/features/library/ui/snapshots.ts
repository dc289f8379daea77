// Still pictures of the running patch: its thumbnail in the gallery, and a PNG that carries it.
import { computed, signal } from '@preact/signals';
import { drawsScreen } from '../../../core/compile/plan';
import { writeBundle } from '../../../core/patch/bundle';
import { LIMITS, megabytes } from '../../../core/patch/limits';
import { embedInPng } from '../../../core/patch/png';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { warnOfMissingAssets, fileName, download } from '../../../editor/file-io';
import { say } from '../../../editor/overlays';
import { hasPrivateNode, markedPrivate } from '../private-pictures';
import { cropped, drawStill, encodeCanvas, takeThumbnail, type StillSource } from './still';

/** How long after the last edit a thumbnail is taken. */
const SETTLE_MILLISECONDS = 2000;

export class Snapshots {
  /** Counts the thumbnails that have been stored. */
  readonly thumbnailRevision = signal(0);
  readonly #source: StillSource;
  /** With a projector, the frozen picture has to be drawn once more without the venue's corners and mask. */
  #drawingUncorrected: Promise<unknown> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether the open patch has had a private node. A buffer or a frozen frame may hold its picture after it has gone. */
  #isPrivate = false;

  constructor(source: StillSource) {
    this.#source = source;
    const { session, monitor, projector } = source;
    session.opened.subscribe(() => {
      this.#isPrivate &&= monitor.master.peek().frozen;
      this.#isPrivate ||= hasPrivateNode(session.patch.peek(), session.catalog);
    });
    session.patch.subscribe((patch) => {
      this.#isPrivate ||= hasPrivateNode(patch, session.catalog);
      this.refresh(SETTLE_MILLISECONDS);
    });
    computed(() => monitor.master.value.frozen).subscribe((frozen) => {
      const stage = session.patch.peek().stage ?? DEFAULT_STAGE;
      if (frozen && projector.isCorrected)
        this.#drawingUncorrected = drawStill(source, stage).then((frame) => frame && projector.keepUncorrected(frame));
    });
  }

  refresh(afterMilliseconds = 0): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#storeThumbnail(), afterMilliseconds);
  }

  /** `patch` is the open patch, in the form in which it is to be embedded. */
  async exportPng(patch: Patch): Promise<void> {
    const { session, projector } = this.#source;
    if (session.heldAfterHang.value) throw new Refusal('The patch has not run yet, so there is no picture to export.');
    const stage = patch.stage ?? DEFAULT_STAGE;
    await this.#drawingUncorrected;
    const frozen = drawsScreen(this.#source.monitor.passes.value) ? projector.uncorrectedFrozenFrame : undefined;
    const png = await encodeCanvas(frozen ? cropped(frozen, stage) : await drawStill(this.#source, stage), 'image/png');
    if (!png) throw new Refusal('The picture could not be read. Try again once the patch is running.');
    const assets = await session.library.assetsOf(patch);
    warnOfMissingAssets(patch, assets);
    if ([...assets.values()].reduce((sum, { size }) => sum + size, 0) > LIMITS.pngMediaBytes) {
      assets.clear();
      const limit = megabytes(LIMITS.pngMediaBytes);
      say('warning', `The picture carries the patch without its media, which pass ${limit}. Export a file for those.`);
    }
    download(await embedInPng(png, await writeBundle({ patch, assets }, session.format)), fileName(patch, 'png'));
  }

  /** Reading the picture may cost a frame, so none is taken during a show. */
  async #storeThumbnail(): Promise<void> {
    const { session, monitor } = this.#source;
    const { id, template } = session.bookmark.value;
    if (template !== undefined || session.locked.value) return;
    if (monitor.compiling.value || monitor.lost.value) return this.refresh(SETTLE_MILLISECONDS);
    const wasPrivate = this.#isPrivate;
    const picture = await takeThumbnail(this.#source);
    await session.library.saveThumbnail(
      id,
      picture && (wasPrivate || this.#isPrivate) ? markedPrivate(picture) : picture,
    );
    this.thumbnailRevision.value++;
  }
}
