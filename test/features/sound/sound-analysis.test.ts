import alea from 'alea';
import { expect, test } from 'vitest';
import { Analysis } from '../../../src/features/sound/analysis';
import { LiveInput } from '../../../src/features/sound/browser/input';

const DEFAULTS = { gain: 1, smoothing: 0.25, sensitivity: 0.5 };
const sine =
  (hertz, amplitude = 0.25) =>
  (seconds) =>
    amplitude * Math.sin(2 * Math.PI * hertz * seconds);

/** The final levels and spectrum of a signal, and the time at which each onset was reported. */
function analyse(signal, seconds, { rate = 48_000, piece: blockSize = 800, ...settings } = {}) {
  const analysis = new Analysis(rate);
  const onsets = [];
  for (let first = 0; first < seconds * rate; first += blockSize) {
    analysis.push(blockSize, (index) => signal((first + index) / rate), { ...DEFAULTS, ...settings });
    onsets.push(...analysis.take().onset.map(() => (first + blockSize) / rate));
  }
  return {
    ...analysis.take(),
    onsets,
    spectrum: [...analysis.picture().source.floats].filter((_, at) => at % 4 === 0 && at < 4 * 256),
  };
}

test.each([
  [100, 'low', 48_000],
  [1000, 'mid', 44_100],
  [8000, 'high', 96_000],
])('a sine of %d Hz lands in the %s band, and at its place in the spectrum', (hertz, band, rate) => {
  const levels = analyse(sine(hertz), 1.5, { rate });
  expect(levels.level).toBeCloseTo(0.5, 2);
  expect(['low', 'mid', 'high'].filter((name) => levels[name] > 0.05)).toEqual([band]);
  expect(levels[band]).toBeGreaterThan(0.5);
  const peak = (levels.spectrum.indexOf(Math.max(...levels.spectrum)) + 0.5) / 256;
  expect(peak).toBeCloseTo(Math.log(hertz / 30) / Math.log(16_000 / 30), 1.5);
  expect(levels.spectrum.filter((grey, column) => grey > 0.1 && Math.abs(column / 256 - peak) > 0.2)).toEqual([]);
});

test('gain multiplies the sound, measures stop at 1, and smoothing sets the fall', () => {
  expect(analyse(sine(440, 0.01), 0.2, { gain: 25 }).level).toBeCloseTo(0.5, 2);
  expect(analyse(sine(440, 1), 0.2, { gain: 25 }).level).toBe(1);
  const stops = (seconds) => (seconds < 0.2 ? sine(440)(seconds) : 0);
  expect(analyse(stops, 1.225, { smoothing: 1 }).level).toBeCloseTo(0.05, 2);
  expect(analyse(stops, 0.3, { smoothing: 0 }).level).toBe(0);
});

const click = (seconds) => (seconds > 0.2 && seconds % 0.2537 < 0.0002 ? 0.6 : 0);

test.each([
  ['silence', () => 0, 0],
  ['a tone', sine(220), 1],
])('clicks over %s give one onset each, within 50 ms', (_, under, before) => {
  const onsets = analyse((seconds) => click(seconds) + under(seconds), 2.2).onsets.slice(before);
  expect(onsets).toHaveLength(8);
  for (const [at, seconds] of onsets.entries()) expect(seconds - 0.2537 * (at + 1)).toBeCloseTo(0.025, 1.3);
});

const random = alea(1);

test.each([
  ...[41, 440, 9000].map((hertz) => [`a tone of ${hertz} Hz`, sine(hertz, 0.8)]),
  ['a chord', (seconds) => sine(220)(seconds) + sine(277)(seconds) + sine(330)(seconds)],
  ['hiss', () => 0.4 * (random() - 0.5)],
  ...[1, 1.002, 1.004, 1.006].map((end) => [`a tone cut at ${end} s`, (at) => (at < end ? sine(440, 0.8)(at) : 0)]),
])('%s has no onset after its start', (_, signal) => {
  expect(analyse(signal, 2).onsets).toEqual([expect.closeTo(0.02, 1)]);
});

test('how the stream is cut up changes nothing, and a damaged sample leaves no trace', () => {
  const [small, large] = [128, 48_000].map((blockSize) => analyse(click, 1, { piece: blockSize }));
  expect([large.spectrum, large.onsets.length]).toEqual([small.spectrum, 3]);
  expect(analyse((seconds) => (seconds === 0.01 ? NaN : sine(440)(seconds)), 0.5).level).toBeCloseTo(0.5, 2);
});

test('the stand-in is the same every time, has an onset on each half beat, and swings every measure', () => {
  const play = () => {
    const input = new LiveInput(Analysis, undefined);
    return Array.from({ length: 240 }, (_, step) => input.analyse(step / 60, 0, DEFAULTS));
  };
  const run = play();
  expect(play()).toEqual(run);
  const halfBeats = run.flatMap(({ onset }, step) => onset.map(() => Math.floor(step / 15)));
  expect(halfBeats).toEqual(Array.from({ length: 16 }, (_, at) => at));
  for (const name of ['level', 'low', 'mid', 'high']) {
    const values = run.slice(30).map((levels) => levels[name]);
    expect(Math.max(...values), name).toBeGreaterThan(0.55);
    expect(Math.min(...values), name).toBeLessThan(0.35);
  }
});
