import { expect, test } from 'vitest';
import { outlineOf } from '../../../src/features/sound/outline';
import { Samples } from '../../../src/features/sound/samples';
import { danceMusic } from '../../support/music';

/** A file in which each sample is its own index. */
function counting(length, fails = -1) {
  const decoded = [];
  const loads = [];
  const decode = async (index) => {
    decoded.push(index);
    if (index === fails) throw new Error('Damaged');
    return [Float32Array.from({ length: 10 }, (_, at) => 10 * index + at)];
  };
  const samples = new Samples({ length, chunkLength: 10, channelCount: 1, decode }, (load) => loads.push(load));
  const read = async (...range) => {
    samples.request(...range);
    await Promise.all(loads);
    return [...samples.read(...range)[0]];
  };
  return { samples, decoded, read };
}

test('samples are read across chunks and round a loop, and past the end they are silent', async () => {
  const { read } = counting(23);
  expect(await read(8, 4, false)).toEqual([8, 9, 10, 11]);
  expect(await read(21, 4, true)).toEqual([21, 22, 0, 1]);
  expect(await read(21, 4, false)).toEqual([21, 22, 0, 0]);
});

test('only a few chunks are kept, and among them those that go on being asked for', async () => {
  const { read, samples, decoded } = counting(1000);
  for (let first = 0; first < 1000; first += 5) await read(first, 15, false).then(() => samples.request(0, 1, false));
  expect(decoded.length).toBe(100);
  expect([samples.request(500, 1, false), samples.request(0, 1, false)]).toEqual([false, true]);
});

test('a chunk that cannot be decoded is silent, and is reported', async () => {
  const { read, samples } = counting(30, 1);
  expect([await read(9, 12, false), samples.fault?.message]).toEqual([[9, ...Array(10).fill(0), 20], 'Damaged']);
});

test('an outline finds each beat’s hit within 10 ms, and none in a swelling pad', () => {
  const { samples, beats } = danceMusic({ bpm: 120, bars: 'ddbb' });
  const { onsets } = outlineOf({ channels: [samples], rate: 48_000 });
  for (const beat of beats.slice(0, 8))
    expect(Math.min(...onsets.map((onset) => Math.abs(onset - beat)))).toBeLessThan(0.01);
  expect(onsets.filter((onset) => onset > beats[9])).toEqual([]);
});
