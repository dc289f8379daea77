// How much is beginning in a sound at each hop: its spectral flux on a logarithmic scale, whatever its loudness.

/** The spectrum comes in this many bands, of equal width in octaves. */
export const BEAT_BANDS = 72;
/** The bands below this are the bass, up to about 190 Hz. It has few bins, and marks the beat, so it counts for more. */
const BASS_BANDS = 21;
const BASS_WEIGHT = 1.5;
/** From about 2.8 kHz. */
const FIRST_TREBLE_BAND = 52;
/** A band that is this much weaker than the loudest of late counts for little. So does the hiss of a silent room. */
const QUIET_SHARE = 0.01;
const NOISE_FLOOR = 1e-4;
const PEAK_SECONDS = 20;
const BRIGHTNESS_SECONDS = 8;

export class OnsetStrength {
  /** The treble's share of the sound of late: about 0.03 for a guitar, and 0.3 for a loud band. */
  brightness = 0;
  /** The amplitudes of the last few hops, newest first. */
  readonly #history: Float32Array[] = Array.from({ length: 4 }, () => new Float32Array(BEAT_BANDS));
  readonly #hopSeconds: number;
  #peak = 0;
  #hops = 0;

  constructor(hopSeconds: number) {
    this.#hopSeconds = hopSeconds;
  }

  next(powers: ArrayLike<number>): number {
    const now = this.#history.pop() as Float32Array;
    this.#peak *= 1 - this.#hopSeconds / PEAK_SECONDS;
    for (let band = 0; band < BEAT_BANDS; band++)
      this.#peak = Math.max(this.#peak, (now[band] = Math.sqrt(powers[band] ?? 0)));
    const quiet = Math.max(NOISE_FLOOR, QUIET_SHARE * this.#peak);
    // The hop just before is left out, since an onset takes that long to slide into the window.
    const [, second, third] = this.#history as [Float32Array, Float32Array, Float32Array];
    let flux = 0;
    let total = NOISE_FLOOR;
    let treble = 0;
    for (let band = 0; band < BEAT_BANDS; band++) {
      const amplitude = now[band] as number;
      const before = Math.max(second[band] as number, third[band] as number);
      if (amplitude > before)
        flux += (band < BASS_BANDS ? BASS_WEIGHT : 1) * Math.log((quiet + amplitude) / (quiet + before));
      total += amplitude;
      if (band >= FIRST_TREBLE_BAND) treble += amplitude;
    }
    this.#history.unshift(now);
    this.brightness +=
      (treble / total - this.brightness) * Math.max(1 / ++this.#hops, this.#hopSeconds / BRIGHTNESS_SECONDS);
    return flux;
  }
}
