// The colours that one LED output holds during Freeze.
import type { FrozenFrames } from '../../../core/browser/frozen-frames';
import type { StreamLink } from './link';

export class FrozenColours {
  colours: Uint8Array | undefined;
  readonly #frames: FrozenFrames | undefined;
  /** Whether the output started during a freeze, and so has no frame of its own to hold. */
  #startedFrozen: boolean;

  constructor(frames: FrozenFrames | undefined, frozen: boolean) {
    this.#frames = frames;
    this.#startedFrozen = frozen;
  }

  /**
   * Returns the colours to show in place of `live`. An output that started during the freeze shows what an earlier page
   * stored, or black.
   */
  hold(live: Uint8Array, [first]: readonly StreamLink[]): Uint8Array {
    if (this.colours?.length === live.length) return this.colours;
    const colours = (this.colours = this.#startedFrozen ? new Uint8Array(live.length) : live.slice());
    // Outputs that share a universe differ in where they start.
    const start = first?.stream.spans[0]?.[0];
    const key = `${first?.key}/${first?.stream.universe}${start ? `/${start}` : ''}`;
    if (!this.#startedFrozen && first?.status) this.#frames?.keep(key, colours);
    if (this.#startedFrozen && first) {
      void this.#frames?.find<Uint8Array>(key).then((stored) => stored?.length === live.length && colours.set(stored));
    }
    return colours;
  }

  release(): void {
    this.colours = undefined;
    this.#startedFrozen = false;
  }
}
