// The recordings that this browser holds, and saving them to a file of the user's.
import { signal } from '@preact/signals';
import { messageOf, type Refusal } from '../../../core/patch/refusal';
import type { Patch } from '../../../core/patch/schema';
import { download } from '../../../editor/file-io';
import { say } from '../../../editor/overlays';
import { withEncoder, type Encoder } from '../browser/encoder';
import { discard, fileOf, withLock, listRecordings, type StoredRecording } from '../browser/store';
import { containerOf, mimeOf, type Container } from '../video-format';

const LONGEST_TITLE = 60;

export class Recordings {
  readonly stored = signal<readonly StoredRecording[]>([]);
  /** The name of the recording that has just been made or recovered, until the user saves or deletes it. */
  readonly unsaved = signal<string | undefined>(undefined);
  readonly saving = signal<string | undefined>(undefined);

  /** Warns of a recording that was cut off, and offers to save it. */
  async recover(): Promise<void> {
    await this.refresh();
    const cutOff = this.stored.value.find(({ isRemuxed }) => !isRemuxed);
    if (!cutOff) return;
    this.unsaved.value = cutOff.name;
    say('warning', `“${cutOff.name}” was cut off. What it had is kept, under Output.`);
  }

  async refresh(): Promise<void> {
    this.stored.value = await listRecordings().catch(() => []);
  }

  /**
   * Calls `fill` with an encoder and a new name. If `fill` resolves to false, the recording is discarded. After an
   * error, what has been written is kept.
   */
  async make(
    patch: Patch,
    container: Container,
    fill: (encoder: Encoder, name: string) => Promise<boolean>,
  ): Promise<void> {
    if (!isSecureContext) return say('error', 'Recording needs the page to be on localhost, or served over HTTPS.');
    const stem = `${safeFileName(patch.title ?? '')} ${new Date().toLocaleString('sv').replaceAll(':', '.')}`;
    const { held = [] } = await navigator.locks.query();
    const taken = [...this.stored.value, ...held].filter(({ name = '' }) => name.includes(stem)).length;
    const name = `${stem}${taken > 0 ? ` ${taken + 1}` : ''}.${container}`;
    const fault = await withLock(name, async () => {
      const hasFrames = await withEncoder((encoder) => fill(encoder, name));
      await (hasFrames ? remux(name) : discard(name));
    }).catch(messageOf);
    await this.refresh();
    const isKept = this.stored.value.some((recording) => recording.name === name);
    if (isKept) this.unsaved.value = name;
    else await discard(name).catch(() => {});
    if (fault) say('error', `The video has stopped. ${fault}${isKept ? ' What it had is kept, under Output.' : ''}`);
  }

  /** The user is asked for a file only now, since a browser empties the one that they choose. */
  async save(name: string): Promise<void> {
    this.saving.value = name;
    try {
      const container = containerOf(name) ?? 'mp4';
      const types = [{ accept: { [mimeOf(container)]: `.${container}` as const } }];
      const chosen = await window.showSaveFilePicker?.({ id: 'recordings', suggestedName: name, types });
      await withLock(name, async () => {
        await remux(name);
        const file = await fileOf(name);
        // Nothing tells when a download has ended, so the recording stays until the user deletes it.
        if (!chosen) return download(new Blob([file], { type: mimeOf(container) }), name);
        await file.stream().pipeTo(await chosen.createWritable());
        await discard(name);
        say('info', `Saved as “${chosen.name}”.`);
      });
      if (this.unsaved.value === name) this.unsaved.value = undefined;
    } catch (error) {
      if ((error as Error).name !== 'AbortError')
        say('error', `“${name}” could not be saved, and is still kept here. ${messageOf(error)}`);
    }
    this.saving.value = undefined;
    await this.refresh();
  }

  async delete(name: string): Promise<void> {
    if (this.unsaved.value === name) this.unsaved.value = undefined;
    await discard(name);
    await this.refresh();
  }
}

/** A spool that cannot be remuxed, as on a full disk, still plays, so a failure is only a warning. */
async function remux(name: string): Promise<void> {
  if ((await fileOf(name)).name === name) return;
  await withEncoder((encoder) => encoder.remux(name)).catch((error: Refusal) =>
    say('warning', `“${name}” has no index, so it may be slow to seek in. ${error.message}`),
  );
}

function safeFileName(title: string): string {
  const letters = [...title.replace(/[\p{C}\\/:*?"<>|.]+/gu, ' ').trim()];
  return letters.slice(0, LONGEST_TITLE).join('') || 'Untitled';
}
