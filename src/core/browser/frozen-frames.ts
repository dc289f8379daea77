// The frames that Freeze holds, kept for the page that comes next: a reload, or the player.
import { clear, get, set, update } from 'idb-keyval';
import { attempt, rawStore } from '../storage/stores';

export class FrozenFrames {
  readonly #store = rawStore('frozen');

  keep(output: string, frame: ImageData | Uint8Array): void {
    void attempt(() => set(output, frame, this.#store));
  }

  /** For an output that this page does not drive: the frame of a page that does is the one to keep. */
  keepIfAbsent(output: string, frame: ImageData): void {
    void attempt(() => update<ImageData>(output, (stored) => stored ?? frame, this.#store));
  }

  find<Frame extends ImageData | Uint8Array>(output: string): Promise<Frame | undefined> {
    return attempt(() => get<Frame>(output, this.#store));
  }

  forget(): void {
    void attempt(() => clear(this.#store));
  }
}
