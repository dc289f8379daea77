// The colours that one LED output holds during Freeze.
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import type { StreamLink } from './link';

export class FrozenColours {
  colours: Uint8Array | undefined;
  readonly #frames: FrozenFrames | undefined;
  /** It began during a freeze, and so has shown nothing that it could hold. */
  #late: boolean;

  constructor(frames: FrozenFrames | undefined, frozen: boolean) {
    this.#frames = frames;
    this.#late = frozen;
  }

  /** What to show in place of `live`. An output that began during the freeze shows what an earlier page held, or black. */
  hold(live: Uint8Array, [first]: readonly StreamLink[]): Uint8Array {
    if (this.colours?.length === live.length) return this.colours;
    const colours = (this.colours = this.#late ? new Uint8Array(live.length) : live.slice());
    const key = `${first?.key}/${first?.stream.universe}`;
    if (!this.#late && first?.status) this.#frames?.keep(key, colours);
    if (this.#late && first) {
      void this.#frames?.find<Uint8Array>(key).then((kept) => kept?.length === live.length && colours.set(kept));
    }
    return colours;
  }

  release(): void {
    this.colours = undefined;
    this.#late = false;
  }
}
