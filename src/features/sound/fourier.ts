// The power in each frequency of a stretch of sound: a radix-2 fast Fourier transform under a Hann window.

export class Fourier {
  /** The power in each bin. A sine of amplitude 1 gives a sum of 1 over the few bins that it falls in. */
  readonly power: Float64Array;
  readonly #window: Float64Array;
  readonly #bitReversed: Uint32Array;
  readonly #cosines: Float64Array;
  readonly #sines: Float64Array;
  readonly #real: Float64Array;
  readonly #imaginary: Float64Array;

  /** `size` is a power of two. */
  constructor(size: number) {
    const table = (entry: (angle: number) => number): Float64Array =>
      Float64Array.from({ length: size }, (_, at) => entry((2 * Math.PI * at) / size));
    const scale = Math.sqrt(32 / 3) / size;
    this.#window = table((angle) => scale * (0.5 - 0.5 * Math.cos(angle)));
    this.#cosines = table(Math.cos);
    this.#sines = table(Math.sin);
    this.#bitReversed = new Uint32Array(size);
    for (let at = 1; at < size; at++)
      this.#bitReversed[at] = ((this.#bitReversed[at >> 1] as number) >> 1) | (at & 1 ? size >> 1 : 0);
    this.#real = new Float64Array(size);
    this.#imaginary = new Float64Array(size);
    this.power = new Float64Array(size / 2);
  }

  measure(samples: Float32Array, gain: number): void {
    const real = this.#real;
    const imaginary = this.#imaginary.fill(0);
    const size = samples.length;
    for (let at = 0; at < size; at++)
      real[this.#bitReversed[at] as number] = gain * (samples[at] as number) * (this.#window[at] as number);
    for (let half = 1; half < size; half *= 2) {
      for (let offset = 0; offset < half; offset++) {
        const cosine = this.#cosines[(offset * size) / (2 * half)] as number;
        const sine = this.#sines[(offset * size) / (2 * half)] as number;
        for (let even = offset, odd = offset + half; even < size; even += 2 * half, odd += 2 * half) {
          const x = cosine * (real[odd] as number) + sine * (imaginary[odd] as number);
          const y = cosine * (imaginary[odd] as number) - sine * (real[odd] as number);
          real[odd] = (real[even] as number) - x;
          imaginary[odd] = (imaginary[even] as number) - y;
          real[even] = (real[even] as number) + x;
          imaginary[even] = (imaginary[even] as number) + y;
        }
      }
    }
    for (let bin = 0; bin < size / 2; bin++)
      this.power[bin] = (real[bin] as number) ** 2 + (imaginary[bin] as number) ** 2;
  }

  /** The power from one bin up to another, neither of which need be whole. */
  powerBetween(from: number, to: number): number {
    let sum = 0;
    for (let bin = Math.ceil(from); bin < Math.min(to, this.power.length); bin++) sum += this.power[bin] as number;
    return sum;
  }
}
