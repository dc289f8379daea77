// A sound's outline, for drawing and for snapping to: its peaks, and where its hits begin.
import type { Excerpt } from './samples';

export const PEAKS_PER_SECOND = 200;

/** The low-pass that parts the bass from the rest, at about 200 Hz. */
const BASS_SHARE = 0.026;
/** A hit is this many times louder, in the bass or in the treble, than anything in the peaks just before it. */
const ONSET_RATIO = 1.7;
const PEAKS_BEFORE = 8;
const QUIETEST_ONSET = 0.01;

export interface Outline {
  /** From 0 to 255. */
  peaks: Uint8Array;
  loudest: number;
  /** In seconds from its start. */
  onsets: number[];
}

/** The first `leadSeconds` only lead up to the stretch. */
export function outlineOf({ channels, rate }: Excerpt, leadSeconds = 0): Outline {
  const peakSamples = rate / PEAKS_PER_SECOND;
  const count = Math.ceil((channels[0]?.length ?? 0) / peakSamples);
  const [all, bass, treble] = [0, 1, 2].map(() => new Float32Array(count)) as [
    Float32Array,
    Float32Array,
    Float32Array,
  ];
  for (const samples of channels) {
    let low = 0;
    let last = samples[0] ?? 0;
    for (let at = 0; at < samples.length; at++) {
      const sample = samples[at] as number;
      const peak = Math.floor(at / peakSamples);
      low += BASS_SHARE * (sample - low);
      all[peak] = Math.max(all[peak] as number, Math.abs(sample));
      bass[peak] = Math.max(bass[peak] as number, Math.abs(low));
      treble[peak] = Math.max(treble[peak] as number, Math.abs(sample - last));
      last = sample;
    }
  }
  const first = Math.round(leadSeconds * PEAKS_PER_SECOND);
  const rises = (band: Float32Array, peak: number): boolean =>
    (band[peak] as number) >
    QUIETEST_ONSET +
      ONSET_RATIO * Math.max(0, ...band.subarray(Math.max(0, peak - PEAKS_BEFORE), Math.max(0, peak - 1)));
  const onsets: number[] = [];
  for (let peak = 0; peak < count; peak++) {
    if (!rises(bass, peak) && !rises(treble, peak)) continue;
    if (peak >= first) onsets.push((peak - first) / PEAKS_PER_SECOND);
    peak += PEAKS_BEFORE + 3;
  }
  const peaks = Uint8Array.from(all.subarray(first), (peak) => Math.ceil(255 * Math.min(1, peak)));
  return { peaks, onsets, loudest: Math.max(0, ...peaks) };
}
