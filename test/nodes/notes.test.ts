import { describe, expect, test } from 'vitest';
import { Decoder } from '../../src/features/midi/mapping/decoder';
import { node } from '../support/nodes';
import { rig } from '../support/rig';

function keyboard(params = {}) {
  const decoder = new Decoder('Keys');
  const queue = [];
  const midi = () => ({ read: () => queue.splice(0), notice() {}, dispose() {} });
  const { run, scheduler } = rig(
    {
      notes: node('control/notes', { release: 0.5, ...params }),
      meter: node('test/meter', {}, { number: 'notes.count' }),
    },
    { devices: { midi } },
  );
  const notes = scheduler.instance('notes');
  const points = () => {
    const { floats } = notes.process.feeds.table.picture().source;
    const all = Array.from({ length: 32 }, (_, slot) =>
      [...floats.subarray(12 * slot, 12 * slot + 8)].map((part) => Number(part.toFixed(2))),
    );
    return all.map(([x, y, size, life, , , , age]) => ({ x, y, size, life, age })).filter(({ life }) => life > 0);
  };
  const play = (...messages) => {
    queue.push(...messages.flatMap((bytes) => decoder.read(bytes, 0)));
    run();
    return notes.results;
  };
  return { play, run, points, notes };
}

test('each note of a chord is a point with its pitch, velocity and age, and dies away when it is let go', () => {
  const { play, run, points } = keyboard();
  expect(play([0x90, 36, 127], [0x90, 66, 64], [0x90, 96, 127])).toMatchObject({
    count: 3,
    pitch: 96,
    struck: [1, 64 / 127, 1],
  });
  run(29);
  expect(play([0x80, 66, 0]).count).toBe(2);
  run(15);
  expect(points()).toEqual([
    { x: -1.8, y: 0.6, size: 1.5, life: 1, age: 0.75 },
    { x: 0, y: -0.09, size: 1, life: 0.5, age: 0.75 },
    { x: 1.8, y: 0.6, size: 1.5, life: 1, age: 0.75 },
  ]);
  expect(run(16) && points().length).toBe(2);
});

test('the pedal holds notes until it is lifted, and a key that is struck again is a new note', () => {
  const { play, run, points } = keyboard();
  expect(play([0x90, 60, 100], [0xb0, 64, 127], [0x80, 60, 0], [0x90, 64, 100], [0x90, 64, 0])).toMatchObject({
    count: 2,
    sustain: true,
  });
  run(60);
  expect([play([0x90, 60, 100]).count, points().length]).toEqual([2, 3]);
  expect(play([0xb0, 64, 0], [0xb0, 64, 127]).count).toBe(1);
});

test('more notes than there are points take the place of those that were let go first', () => {
  const { play, points } = keyboard({ release: 100 });
  play([0x90, 36, 100]);
  for (let key = 40; key < 100; key++) play([0x90, key, 100], [0x80, key, 0]);
  expect([points().length, points()[0].x]).toEqual([32, -1.8]);
});

describe('MPE', () => {
  const ZONE = [
    [0xb0, 101, 0],
    [0xb0, 100, 6],
    [0xb0, 6, 15],
  ];

  test.each([
    [ZONE, {}],
    [[], { mpe: true }],
  ])('gives each note its own bend, slide and pressure (%#)', (setup, params) => {
    const { play, points } = keyboard(params);
    play(...setup, [0x91, 36, 127], [0x92, 66, 127]);
    expect(play([0xe2, 0, 80], [0xb2, 74, 127], [0xd2, 127])).toMatchObject({
      pitch: expect.closeTo(78, 1),
      slide: 1,
      pressure: 1,
    });
    expect(points()).toMatchObject([
      { x: -1.8, y: 0.6, size: 1.5 },
      { x: 0.72, y: 0.85, size: 2.5 },
    ]);
    // The managing channel bends them all, and a note that is let go does not follow its channel's next.
    expect(play([0xe0, 127, 127]).pitch).toBeCloseTo(80, 1);
    expect(play([0x82, 66, 0], [0xe2, 0, 64]).pitch).toBeCloseTo(80, 1);
  });

  test('an ordinary wheel bends two semitones, or what its instrument says', () => {
    const { play } = keyboard();
    expect(play([0x91, 60, 100], [0xe1, 0, 0]).pitch).toBe(58);
    expect(play([0xb1, 101, 0], [0xb1, 100, 0], [0xb1, 6, 12]).pitch).toBe(48);
  });
});

test('the demo plays until a key is pressed', () => {
  const { play, run, notes } = keyboard({ demo: true });
  expect(run(60) && notes.results.count).toBeGreaterThan(3);
  play([0x90, 60, 100]);
  expect(run(100) && notes.results.count).toBe(1);
});

test('a part of a score passes its notes on, and keeps their velocity', () => {
  const { show, run } = rig({
    part: node('control/midi-part'),
    meter: node('test/meter', {}, { number: 'part.velocity', event: 'part.note' }),
  });
  show.press('part.note', 0.5);
  expect(run(2)).toMatchObject([
    { number: 0.5, event: [0.5] },
    { number: 0.5, event: [] },
  ]);
});
