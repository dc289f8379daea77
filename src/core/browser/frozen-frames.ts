// The frames that Freeze holds, kept for the page that comes next: a reload, or the player.
import { clear, get, set } from 'idb-keyval';
import { attempt, rawStore } from '../storage/stores';

export class FrozenFrames {
  readonly #store = rawStore('frozen');

  keep(output: string, frame: ImageData | Uint8Array): void {
    void attempt(() => set(output, frame, this.#store));
  }

  find<Frame extends ImageData | Uint8Array>(output: string): Promise<Frame | undefined> {
    return attempt(() => get<Frame>(output, this.#store));
  }

  forget(): void {
    void attempt(() => clear(this.#store));
  }
}
