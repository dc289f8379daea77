// Turns a stream of samples into a level, bands, onsets, beats and a spectrum. How the stream is cut up makes no difference.
import type { Picture } from '../../core/node/devices';
import { clamp } from '../../core/node/values';
import { BeatFollower } from './beat/follower';
import { BEAT_BANDS } from './beat/onset-strength';
import {
  SPECTRUM_COLUMNS,
  LOWEST_HERTZ,
  HIGHEST_HERTZ,
  type SoundLevels,
  type AnalysisSettings,
  type Analyser,
} from './devices';
import { Fourier } from './fourier';
import { Onsets } from './onsets';
import { RATE, BACKLOG_SECONDS } from './rate';

/** A hop is one analysis of the latest window of samples. There are two in each step. */
const HOPS_PER_SECOND = 120;
const WINDOW_SECONDS = 0.043;
const WAVE_SECONDS = 0.02;

/** Each band's limits in hertz, and a gain, since music has less energy in its higher bands. */
const BANDS = {
  level: [20, 20_000, 1],
  low: [20, 250, 1.25],
  mid: [250, 2500, 2],
  high: [2500, 20_000, 4],
} as const;
/** The range from black to white in the spectrum. */
const RANGE_DECIBELS = 60;
const ONSET_BANDS = 24;

/** The frequency at a share of the way along the spectrum. */
function hertzAt(share: number): number {
  return LOWEST_HERTZ * (HIGHEST_HERTZ / LOWEST_HERTZ) ** share;
}

export class Analysis implements Analyser {
  readonly rate: number;
  readonly follower: BeatFollower;
  readonly #recent: Float32Array;
  readonly #fourier: Fourier;
  readonly #onsets = new Onsets();
  readonly #hopSamples: number;
  readonly #binHertz: number;
  readonly #columnEdges: number[];
  readonly #onsetEdges: number[];
  readonly #beatEdges: number[];
  readonly #levels = { level: 0, low: 0, mid: 0, high: 0 };
  readonly #spectrum = { floats: new Float32Array(8 * SPECTRUM_COLUMNS), width: SPECTRUM_COLUMNS, height: 2 };
  #hopCount = 0;
  #samplesSinceHop = 0;
  #newOnsets = 0;
  #newBeats = 0;

  constructor(rate = RATE) {
    const size = 2 ** Math.round(Math.log2(rate * WINDOW_SECONDS));
    const edges = (parts: number): number[] =>
      Array.from({ length: parts + 1 }, (_, at) => (hertzAt(at / parts) * size) / rate);
    this.rate = rate;
    this.#recent = new Float32Array(size);
    this.#fourier = new Fourier(size);
    this.#hopSamples = Math.round(rate / HOPS_PER_SECOND);
    this.#binHertz = rate / size;
    this.#columnEdges = edges(SPECTRUM_COLUMNS);
    this.#onsetEdges = edges(ONSET_BANDS);
    this.#beatEdges = edges(BEAT_BANDS);
    this.follower = new BeatFollower(this.#hopSamples / rate);
    this.#spectrum.floats.fill(0.5, 4 * SPECTRUM_COLUMNS);
    for (let pixel = 0; pixel < 2 * SPECTRUM_COLUMNS; pixel++) this.#spectrum.floats[4 * pixel + 3] = 1;
  }

  push(count: number, sample: (index: number) => number, settings: AnalysisSettings): void {
    const recent = this.#recent;
    for (let index = Math.max(0, count - BACKLOG_SECONDS * this.rate); index < count; index++) {
      const value = sample(index);
      recent[recent.length - this.#hopSamples + this.#samplesSinceHop] = Number.isFinite(value) ? value : 0;
      if (++this.#samplesSinceHop < this.#hopSamples) continue;
      this.#analyseWindow(settings);
      recent.copyWithin(0, this.#hopSamples);
      this.#samplesSinceHop = 0;
    }
  }

  take(): SoundLevels {
    const onset = Array<number>(this.#newOnsets).fill(1);
    const beat = Array<number>(this.#newBeats).fill(1);
    const { bpm = 0, confidence } = this.follower;
    this.#newOnsets = this.#newBeats = 0;
    return { ...this.#levels, onset, beat, bpm, confidence };
  }

  picture(): Picture {
    return { source: this.#spectrum, still: false, version: this.#hopCount };
  }

  #analyseWindow({ gain, smoothing, sensitivity, latency }: AnalysisSettings): void {
    const fourier = this.#fourier;
    const decay = smoothing > 0 ? 0.1 ** (1 / HOPS_PER_SECOND / smoothing) : 0;
    const smooth = (last: number, now: number): number => Math.max(now, now + (last - now) * decay);
    fourier.measure(this.#recent, gain);
    this.#hopCount++;

    for (const name of ['level', 'low', 'mid', 'high'] as const) {
      const [from, to, bandGain] = BANDS[name];
      const amplitude = bandGain * Math.sqrt(fourier.powerBetween(from / this.#binHertz, to / this.#binHertz));
      // The square root of an amplitude approximates perceived loudness.
      this.#levels[name] = smooth(this.#levels[name], Math.min(1, Math.sqrt(amplitude)));
    }

    const { floats } = this.#spectrum;
    for (let column = 0; column < SPECTRUM_COLUMNS; column++) {
      const grey = smooth(floats[4 * column] ?? 0, this.#brightness(column));
      floats.fill(grey, 4 * column, 4 * column + 3);
      const sample = this.#recent.at(Math.floor((column / SPECTRUM_COLUMNS - 1) * WAVE_SECONDS * this.rate)) ?? 0;
      const pixel = 4 * (SPECTRUM_COLUMNS + column);
      floats.fill(clamp(0.5 + 0.5 * gain * sample, 0, 1), pixel, pixel + 3);
    }

    const bands = (edges: number[]): number[] =>
      edges.slice(1).map((to, band) => fourier.powerBetween(edges[band] ?? 0, to));
    if (this.#onsets.detect(bands(this.#onsetEdges), this.#recent, sensitivity)) this.#newOnsets++;
    if (this.follower.next(bands(this.#beatEdges), latency / 1000)) this.#newBeats++;
  }

  /** A wide column shows its strongest bin, and a narrow one a blend of the two beside it. */
  #brightness(column: number): number {
    const { power } = this.#fourier;
    const from = this.#columnEdges[column] ?? 0;
    const to = this.#columnEdges[column + 1] ?? 0;
    const middle = (from + to) / 2;
    const below = power[Math.floor(middle)] ?? 0;
    const above = power[Math.ceil(middle)] ?? 0;
    let strongest = below * (above / (below || 1)) ** (middle % 1);
    for (let bin = Math.ceil(from); bin < to; bin++) strongest = Math.max(strongest, power[bin] ?? 0);
    // Tilted up by 3 dB an octave about 1 kHz, which makes pink noise, and most music, lie level.
    const decibels = 10 * Math.log10((strongest * middle * this.#binHertz) / 1000);
    return clamp(1 + decibels / RANGE_DECIBELS, 0, 1);
  }
}
