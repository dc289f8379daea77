// Finds where hits and notes begin: by how much of the spectrum is louder than it has lately been.

/** Counted in looks. The newest few are passed over, since a hit takes that long to slide into the window. */
const PASSED_OVER = 1;
const REMEMBERED = 7;
const REST = 7;
/** Added to the whole, so that the stirrings of a nearly silent room are a small share of it. */
const FLOOR = 0.3;
/** The share of the spectrum that must be new, at the least and at the most sensitivity. */
const DULLEST = 0.3;
const KEENEST = 0.03;

export class Onsets {
  /** The newest first. */
  readonly #past: number[][] = [];
  #armed = true;
  #rested = REST;

  /** Takes the next look's power by band, and the samples that it came from. True if something begins in it. */
  begins(bands: readonly number[], samples: Float32Array, sensitivity: number): boolean {
    const now = bands.map((power) => power ** 0.25);
    const lately = this.#past.slice(PASSED_OVER);
    let risen = 0;
    let whole = FLOOR;
    for (const [band, loudness] of now.entries()) {
      risen += Math.max(0, loudness - lately.reduce((most, look) => Math.max(most, look[band] ?? 0), 0));
      whole += loudness;
    }
    if (this.#past.unshift(now) > REMEMBERED) this.#past.pop();

    const excess = risen / whole / (DULLEST * (KEENEST / DULLEST) ** sensitivity);
    this.#rested++;
    if (excess < 0.6 && this.#rested >= REST) this.#armed = true;
    if (excess < 1 || !this.#armed || cutsOff(samples)) return false;
    this.#armed = false;
    this.#rested = 0;
    return true;
  }
}

/** A sound that stops dead also splashes across the spectrum. */
function cutsOff(samples: Float32Array): boolean {
  const power = (part: Float32Array): number => part.reduce((sum, sample) => sum + sample ** 2, 0) / part.length;
  return power(samples.subarray(-samples.length / 32)) < 0.001 * power(samples.subarray(0, samples.length / 4));
}
