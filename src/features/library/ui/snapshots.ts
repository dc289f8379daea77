// Still pictures of the running patch: its thumbnail in the gallery, and a PNG that carries it.
import { computed, signal } from '@preact/signals';
import { writeBundle } from '../../../core/patch/bundle';
import { LIMITS, megabytes } from '../../../core/patch/limits';
import { carry } from '../../../core/patch/png';
import { Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { DEFAULT_STAGE } from '../../../core/patch/sections';
import { download, fileName, sayLacking } from '../../../editor/files';
import { say } from '../../../editor/overlays';
import type { Engine } from '../../../editor/workbench';
import { cropped, drawStill, encode, takeThumbnail } from './still';

/** After the last edit. */
const SETTLE_MILLISECONDS = 2000;

export class Snapshots {
  /** Counts the thumbnails that have been stored. */
  readonly stored = signal(0);
  readonly #engine: Engine;
  /** With a projector, the frozen picture has to be drawn once more without the venue's corners and mask. */
  #freezing: Promise<unknown> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.session.patch.subscribe(() => this.refresh(SETTLE_MILLISECONDS));
    const { session, desk, projector } = engine;
    computed(() => desk.master.value.frozen).subscribe((frozen) => {
      const stage = session.patch.peek().stage ?? DEFAULT_STAGE;
      if (frozen && projector.screen)
        this.#freezing = drawStill(engine, stage).then((frame) => frame && projector.keepPlain(frame));
    });
  }

  refresh(afterMilliseconds = 0): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#storeThumbnail(), afterMilliseconds);
  }

  /** `patch` is the open one, as it is to go out. */
  async exportPng(patch: Patch): Promise<void> {
    const { session, projector } = this.#engine;
    if (session.held.value) throw new Refusal('The patch has not run yet, so there is no picture to export.');
    const stage = patch.stage ?? DEFAULT_STAGE;
    await this.#freezing;
    const frozen = hasScreen(this.#engine) ? await projector.plainFrozen() : undefined;
    const png = await encode(frozen ? cropped(frozen, stage) : await drawStill(this.#engine, stage), 'image/png');
    if (!png) throw new Refusal('The picture could not be read. Try again once the patch is running.');
    const assets = await session.library.assetsOf(patch);
    sayLacking(patch, assets);
    if ([...assets.values()].reduce((sum, { size }) => sum + size, 0) > LIMITS.pngMediaBytes) {
      assets.clear();
      const limit = megabytes(LIMITS.pngMediaBytes);
      say('warning', `The picture carries the patch without its media, which pass ${limit}. Export a file for those.`);
    }
    download(await carry(png, await writeBundle({ patch, assets }, session.format)), fileName(patch, 'png'));
  }

  /** Reading the picture may cost a frame, so none is taken during a show. */
  async #storeThumbnail(): Promise<void> {
    const { session, monitor } = this.#engine;
    const { id, template } = session.bookmark.value;
    if (template !== undefined || session.locked.value) return;
    if (monitor.compiling.value || monitor.lost.value) return this.refresh(SETTLE_MILLISECONDS);
    await session.library.saveThumbnail(id, await takeThumbnail(this.#engine));
    this.stored.value++;
  }
}

function hasScreen({ monitor }: Engine): boolean {
  return monitor.passes.value.some(({ reason }) => reason === 'output');
}
