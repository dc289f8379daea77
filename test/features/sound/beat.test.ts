import alea from 'alea';
import { describe, expect, test } from 'vitest';
import { Analysis } from '../../../src/features/sound/analysis';
import { RATE, danceMusic, fMeasure } from '../../support/music';
import { node } from '../../support/nodes';
import { rig } from '../../support/rig';

const SETTINGS = { gain: 1, smoothing: 0.25, sensitivity: 0.5, latency: 0 };
const STEP = RATE / 60;

/** The results of each step, which has heard only what came before it. */
function hear(samples, settings = {}) {
  const analysis = new Analysis();
  const steps = Array.from({ length: Math.floor(samples.length / STEP) }, (_, step) => {
    analysis.push(STEP, (index) => samples[step * STEP + index], { ...SETTINGS, ...settings });
    return { time: (step + 1) / 60, ...analysis.take() };
  });
  return {
    at: (seconds) => steps[Math.round(60 * seconds)],
    steps,
    beats: steps.flatMap(({ beat, time }) => beat.map(() => time)),
  };
}

const joined = (...parts) => {
  const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
};

const lateness = (found, truth) => {
  const errors = found
    .filter((time) => time > 5 && time < truth.at(-1))
    .map((time) => time - truth.reduce((a, b) => (Math.abs(b - time) < Math.abs(a - time) ? b : a)));
  return errors.reduce((sum, error) => sum + error) / errors.length;
};

test.each([
  [104, true],
  [126, false],
  [172, false],
])('it keeps dance music at %i bpm through a break and a silence, and says when it is unsure', (bpm, broken) => {
  const { samples, beats } = danceMusic({ bpm, broken, seed: bpm, bars: 'ddddddddbbbbbbbbddddssdd' });
  const heard = hear(samples);
  expect(fMeasure(heard.beats, beats)).toBeGreaterThanOrEqual(0.95);
  expect(
    fMeasure(
      heard.beats,
      beats.map((time) => time + 30 / bpm),
    ),
    'off the beat',
  ).toBeLessThan(0.05);
  expect(heard.at(beats[31])).toMatchObject({ bpm: expect.closeTo(bpm, 0), confidence: 1 });
  expect(heard.at(beats[60])).toMatchObject({ bpm: expect.closeTo(bpm, 0), confidence: 0 });
});

test('its beats fall on the music’s and not after them, at any loudness, and latency brings them forward', () => {
  const { samples, beats } = danceMusic({ bpm: 123, bars: 'd'.repeat(7) });
  const late = lateness(hear(samples).beats, beats);
  expect(Math.abs(late)).toBeLessThan(0.012);
  expect(lateness(hear(samples, { latency: 100, gain: 0.02 }).beats, beats)).toBeCloseTo(late - 0.1, 2);
});

test.each([
  [128, 100],
  [120, 126],
])('from %i bpm it settles on a new song at %i within eight bars', (first, second) => {
  const old = danceMusic({ bpm: first, bars: 'd'.repeat(8) }).samples;
  const { samples, beats } = danceMusic({ bpm: second, seed: 2, broken: true, bars: 'd'.repeat(11) });
  const heard = hear(
    joined(
      old,
      samples.map((sample) => sample / 3),
    ),
  );
  expect(
    fMeasure(
      heard.beats,
      beats.slice(32).map((time) => time + old.length / RATE),
    ),
  ).toBe(1);
});

test('silence, hiss and syllables give it no confidence', () => {
  const random = alea(3);
  let syllable = { start: 0, length: 0, hertz: 0 };
  const speech = Float32Array.from({ length: 20 * RATE }, (_, index) => {
    const time = index / RATE;
    if (time > syllable.start + syllable.length)
      syllable = { start: time + 0.3 * random() ** 3, length: 0.08 + 0.25 * random(), hertz: 100 + 60 * random() };
    const share = Math.max(0, (time - syllable.start) / syllable.length);
    return 0.3 * Math.sin(Math.PI * share) ** 2 * (((syllable.hertz * time) % 1) - 0.5);
  });
  expect(hear(new Float32Array(5 * RATE)).steps.at(-1)).toMatchObject({ bpm: 0, confidence: 0 });
  for (const samples of [speech, speech.map(() => 0.1 * random()).subarray(0, 10 * RATE)])
    expect(Math.max(...hear(samples).steps.map(({ confidence }) => confidence))).toBeLessThan(0.3);
});

describe('the tempo, following a sound', () => {
  const music = danceMusic({ bpm: 132, bars: 'd'.repeat(14) });

  function following() {
    const analysis = new Analysis();
    let first = 0;
    const input = {
      follower: analysis.follower,
      analyse(seconds, _channel, settings) {
        const end = Math.round(seconds * RATE);
        analysis.push(end - first, (index) => music.samples[first + index], settings);
        first = end;
        return analysis.take();
      },
    };
    // Nothing is wired to the node.
    const running = rig(
      { sound: node('input/sound') },
      { devices: { soundInput: () => input }, sections: { tempo: { sound: 'sound' } } },
    );
    const { show, scheduler } = running;
    const runTo = (seconds) => {
      while (scheduler.seconds < seconds - 1 / 120) {
        show.storeSettled(1000 * (scheduler.seconds + 1 / 60));
        running.run();
      }
    };
    /** How far the show's beat is from whole, at one of the music's. */
    const offAt = (beat) => (runTo(music.beats[beat]), show.tempo.beat - Math.round(show.tempo.beat));
    return { show, runTo, offAt };
  }

  test('takes its speed and its beat, and is halved, doubled and nudged', () => {
    const { show, offAt } = following();
    expect([offAt(16), show.tempo.bpm, show.performedBpm]).toEqual([
      expect.closeTo(0, 0.8),
      expect.closeTo(132, 0),
      undefined,
    ]);
    show.press('/halve', 1);
    expect([Math.min(...[24, 25].map((beat) => Math.abs(offAt(beat)))), show.tempo.bpm]).toEqual([
      expect.closeTo(0, 1),
      expect.closeTo(66, 0),
    ]);
    show.press('/double', 1);
    const before = offAt(32);
    for (let press = 0; press < 5; press++) show.press('/earlier', 1);
    expect([offAt(40) - before, show.tempo.bpm]).toEqual([expect.closeTo(0.22, 1), expect.closeTo(132, 0)]);
  });

  test('takes the phase that is tapped, and the bar from “this is the one”', () => {
    const { show, runTo, offAt } = following();
    for (const beat of [16, 17, 18, 19]) {
      runTo(music.beats[beat] + 30 / 132);
      show.press('/tap', 1);
    }
    expect([Math.abs(offAt(36)), show.tempo.bpm]).toEqual([expect.closeTo(0.5, 0.7), expect.closeTo(132, 0)]);
    offAt(41);
    show.press('/downbeat', 1);
    expect([offAt(49), Math.round(show.tempo.beat) % 4]).toEqual([expect.closeTo(0, 0.8), 0]);
  });
});
