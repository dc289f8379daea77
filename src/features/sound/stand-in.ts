// The beat that stands in for an input: two bars at 120 beats a minute, the same on every machine. Nobody hears it.
import alea from 'alea';
import { wrap } from '../../core/node/values';
import { RATE } from './rate';

const BEAT_SECONDS = 0.5;
/** One note on each half beat, in semitones above the A at 220 Hz. */
const TUNE = [0, 7, 12, 15, 19, 15, 12, 7, -4, 3, 8, 12, 22, 17, 14, 10];

let loop: Float32Array | undefined;

/** The sample at any whole index. */
export function standInSample(index: number): number {
  loop ??= compose();
  return loop[wrap(index, loop.length)] ?? 0;
}

function compose(): Float32Array {
  const random = alea('stand-in');
  const sine = (cycles: number): number => Math.sin(2 * Math.PI * cycles);
  let lowPassed = 0;
  return Float32Array.from({ length: (TUNE.length * BEAT_SECONDS * RATE) / 2 }, (_, index) => {
    const seconds = index / RATE;
    const since = (beats: number, first = 0): number => wrap(seconds - first * BEAT_SECONDS, beats * BEAT_SECONDS);
    const noise = 2 * random() - 1;
    lowPassed += 0.3 * (noise - lowPassed);

    const kick = 0.6 * Math.exp(-11 * since(1)) * sine(52 * since(1) + 2.5 * (1 - Math.exp(-35 * since(1))));
    const snare = 0.45 * Math.exp(-18 * since(2, 1)) * lowPassed;
    const hat = 0.25 * Math.exp(-35 * since(1, 0.5)) * (noise - lowPassed);
    const cycles = 220 * 2 ** ((TUNE[Math.floor((2 * seconds) / BEAT_SECONDS)] ?? 0) / 12) * since(0.5);
    const tone = sine(cycles) + 0.5 * sine(2 * cycles) + 0.3 * sine(3 * cycles) + 0.15 * sine(5 * cycles);
    return kick + snare + hat + 0.16 * Math.exp(-9 * since(0.5)) * tone;
  });
}
