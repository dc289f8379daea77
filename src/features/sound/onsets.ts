// Detects where hits and notes begin, by spectral flux: how much of the spectrum is louder than it has lately been.

/** The newest hops are left out of the comparison, since a hit takes that long to slide into the window. */
const SKIPPED_HOPS = 1;
const HISTORY_HOPS = 7;
/** The least number of hops between two onsets. */
const MIN_GAP_HOPS = 7;
/** Added to the total loudness, so that small noises in a nearly silent room are a small share of it. */
const NOISE_FLOOR = 0.3;
/** The share of the spectrum that must be new, at sensitivity 0. */
const MAX_THRESHOLD = 0.3;
/** The same at sensitivity 1. */
const MIN_THRESHOLD = 0.03;

export class Onsets {
  /** The loudness by band of recent hops, newest first. */
  readonly #history: number[][] = [];
  #armed = true;
  #hopsSinceOnset = MIN_GAP_HOPS;

  /** Takes the next hop's power by band, and the samples that it came from. Returns whether it has an onset. */
  detect(bands: readonly number[], samples: Float32Array, sensitivity: number): boolean {
    const now = bands.map((power) => power ** 0.25);
    const recent = this.#history.slice(SKIPPED_HOPS);
    let flux = 0;
    let total = NOISE_FLOOR;
    for (const [band, loudness] of now.entries()) {
      flux += Math.max(0, loudness - recent.reduce((loudest, hop) => Math.max(loudest, hop[band] ?? 0), 0));
      total += loudness;
    }
    if (this.#history.unshift(now) > HISTORY_HOPS) this.#history.pop();

    const excess = flux / total / (MAX_THRESHOLD * (MIN_THRESHOLD / MAX_THRESHOLD) ** sensitivity);
    this.#hopsSinceOnset++;
    if (excess < 0.6 && this.#hopsSinceOnset >= MIN_GAP_HOPS) this.#armed = true;
    if (excess < 1 || !this.#armed || cutsOff(samples)) return false;
    this.#armed = false;
    this.#hopsSinceOnset = 0;
    return true;
  }
}

/** Whether the sound has stopped dead, which spreads energy across the spectrum just as an onset does. */
function cutsOff(samples: Float32Array): boolean {
  const power = (part: Float32Array): number => part.reduce((sum, sample) => sum + sample ** 2, 0) / part.length;
  return power(samples.subarray(-samples.length / 32)) < 0.001 * power(samples.subarray(0, samples.length / 4));
}
