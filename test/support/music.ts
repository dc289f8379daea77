// Synthetic dance music whose beats are known, and the score of a list of beats against them.
import alea from 'alea';
import { Samples } from '../../src/features/sound/samples';

export const RATE = 48_000;

/**
 * `bars` has a letter for each bar: `d` for drums, bass and chords, `b` for a break with only a swelling pad, and `s`
 * for silence. Hats and bass play between the beats, as they do in a club.
 */
export function danceMusic({ bpm, bars, seed = 1, broken = false, lead = 0.137 }) {
  const random = alea(seed);
  const beat = 60 / bpm;
  const samples = new Float32Array(Math.ceil((lead + 4 * bars.length * beat) * RATE));
  const add = (at, seconds, voice) => {
    const first = Math.round((lead + at * beat) * RATE);
    for (let index = 0; index < seconds * RATE && first + index < samples.length; index++)
      samples[first + index] += voice(index / RATE);
  };
  const sine = (cycles) => Math.sin(2 * Math.PI * cycles);
  const noise = () => 2 * random() - 1;
  const root = 50 + 15 * random();
  for (const [bar, kind] of [...bars].entries()) {
    const pitch = root * 2 ** ([0, -4, 3, -2][(bar >> 1) % 4] / 12);
    const start = 4 * bar * beat;
    if (kind !== 's' && bar % 2 === 0)
      add(
        4 * bar,
        8 * beat,
        (t) =>
          0.05 *
          sine(t / beat / 16) *
          (sine(4 * pitch * (t + start)) + sine(4.76 * pitch * t) + sine(6.01 * pitch * t)),
      );
    if (kind !== 'd') continue;
    for (let step = 0; step < 16; step++) {
      const at = 4 * bar + step / 4;
      let last = 0;
      const hiss = () => -last + (last = noise());
      if (broken ? [0, 6, 10].includes(step) : step % 4 === 0)
        add(at, 0.3, (t) => 0.6 * Math.exp(-14 * t) * sine(48 * t + 3 * (1 - Math.exp(-40 * t))));
      if (step % 8 === 4) add(at, 0.2, (t) => Math.exp(-22 * t) * (0.25 * noise() + 0.2 * sine(190 * t)));
      if (step % 4 === 2) add(at, 0.12, (t) => 0.12 * Math.exp(-30 * t) * hiss());
      else if (random() < 0.6) add(at, 0.04, (t) => 0.05 * Math.exp(-90 * t) * hiss());
      if (step % 4 === 2 && !broken)
        add(
          at,
          0.2,
          (t) => 0.22 * Math.min(1, 150 * t) * Math.exp(-14 * t) * (sine(pitch * t) + 0.4 * sine(2 * pitch * t)),
        );
      if (step % 3 === 0) add(at, 0.15, (t) => 0.06 * Math.exp(-20 * t) * (sine(8 * pitch * t) + sine(12 * pitch * t)));
    }
  }
  return { samples, beats: Array.from({ length: 4 * bars.length }, (_, index) => lead + index * beat) };
}

/** Beats within 70 ms count, each once. The first five seconds do not, nor does what lies beyond the true beats. */
export function fMeasure(found, truth) {
  const from = Math.max(5, truth[0] - 0.07);
  const to = truth.at(-1) + 0.07;
  const [ours, theirs] = [found, truth].map((times) => times.filter((time) => time >= from && time <= to));
  let hits = 0;
  let next = 0;
  for (const time of theirs) {
    while (ours[next] < time - 0.07) next++;
    if (!(ours[next] <= time + 0.07)) continue;
    hits++;
    next++;
  }
  return (2 * hits) / (ours.length + theirs.length || 1);
}

/** A file that is decoded whole. */
export async function samplesOf(channels) {
  const [{ length }] = channels;
  let loading;
  const samples = new Samples(
    { length, chunkLength: length, channelCount: channels.length, decode: async () => channels },
    (load) => (loading = load),
  );
  samples.chunk(0);
  await loading;
  return samples;
}

/** Sixteen-bit mono. */
export function wavOf(samples, rate = RATE) {
  const header = Buffer.alloc(44);
  header.write('RIFF....WAVEfmt ');
  header.write('data', 36);
  const words = {
    4: 36 + 2 * samples.length,
    16: 16,
    20: 0x10001,
    24: rate,
    28: 2 * rate,
    32: 0x100002,
    40: 2 * samples.length,
  };
  for (const [at, word] of Object.entries(words)) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([
    header,
    new Uint8Array(Int16Array.from(samples, (sample) => 32_767 * Math.max(-1, Math.min(1, sample))).buffer),
  ]);
}
