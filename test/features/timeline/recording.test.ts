import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { number } from '../../../src/core/node';
import { TrackCurve } from '../../../src/features/timeline/curve';
import { Recording } from '../../../src/features/timeline/recording';
import { THINNING_ERROR, keysOfMoves } from '../../../src/features/timeline/thinning';
import { node } from '../../support/nodes';
import { rig } from '../../support/rig';
import { keysOf, track } from '../../support/tracks';

const UNIT = number('', { default: 0, min: 0, max: 1 });
const curveOf = (keys) => new TrackCurve({ ...keys }, UNIT);

test('thinned keys stay within the stated error of every move', () => {
  const moves = fc.array(fc.tuple(fc.integer({ min: 1, max: 300 }), fc.integer({ min: -3, max: 3 })), {
    maxLength: 300,
    size: 'max',
  });
  const holds = fc.property(moves, (steps) => {
    const path = [{ at: 0, value: 0.5 }];
    for (const [gap, by] of steps)
      path.push({ at: path.at(-1).at + gap / 1000, value: Math.min(1, Math.max(0, path.at(-1).value + by / 127)) });
    const curve = curveOf(keysOfMoves(path, UNIT));
    for (const { at, value } of path) expect(Math.abs(curve.valueAt(at) - value)).toBeLessThan(THINNING_ERROR + 1e-5);
  });
  fc.assert(holds, { seed: 1, numRuns: 50 });
});

test('a sweep of a thousand moves takes few keys, and a fader at rest stays there', () => {
  const sweep = Array.from({ length: 1000 }, (_, index) => ({
    at: index / 100,
    value: Math.round(63.5 - 63.5 * Math.cos(index / 160)) / 127,
  }));
  expect(keysOfMoves(sweep, UNIT).length).toBeLessThan(50);
  expect(
    curveOf(
      keysOfMoves(
        [
          { at: 0, value: 0 },
          { at: 10, value: 1 },
        ],
        UNIT,
      ),
    ).valueAt(9.9),
  ).toBe(0);
});

function recording(timeline) {
  const running = rig(
    { n: node('value/number', { value: 0.25 }), meter: node('test/meter') },
    { sections: { timeline } },
  );
  const takes = new Recording(running.show, running.timeline, running.edit);
  running.show.onPlayed = (...played) => takes.played(...played);
  running.timeline.onMove = (movements) => takes.moved(movements, running.timeline.isPlaying);
  running.run();
  const valueAt = (seconds) => {
    running.show.press('/timeline/position', seconds);
    running.run();
    return Number(running.show.live.value('n.value').toFixed(2));
  };
  return { ...running, takes, valueAt };
}

test('a fader punches in when it moves and out when it rests, and the old keys play on either side', () => {
  const { show, run, valueAt } = recording({ tracks: { 'n.value': track([0, 0], [2, 0.2], [10, 1]) } });
  run(60);
  for (let frame = 0; frame <= 60; frame++) {
    show.knob('n.value').set(0.9 - frame / 120, 'MIDI');
    run();
  }
  run(120);
  expect(show.live.holder('n.value').name).toBe('Timeline');
  expect([0.5, 1, 1.5, 2, 3, 4, 8].map(valueAt)).toEqual([0.05, 0.9, 0.65, 0.4, 0.4, 0.4, 0.8]);
  expect(keysOf(show.patch, 'n.value').length).toBeLessThan(9);
});

test('a parameter without a track gets one, which begins as it was and ends as it was left', () => {
  const { show, run, valueAt } = recording({});
  run(60);
  show.knob('n.value').set(0.75, 'OSC');
  show.press('meter.event', 0.5);
  run(120);
  expect([0, 0.9, 1, 50].map(valueAt)).toEqual([0.25, 0.25, 0.75, 0.75]);
  expect(keysOf(show.patch, 'meter.event')).toEqual([{ at: 1, value: 0.5 }]);
});

test('the pointer stays punched in for as long as it is down, into the next lap too', () => {
  const { show, run, takes, valueAt } = recording({
    tracks: { 'n.value': track([0, 0], [9, 0]) },
    range: [0, 4],
    loop: true,
  });
  run(60);
  takes.isPointerDown = true;
  show.press('n.value', 1);
  run(200);
  takes.isPointerDown = false;
  run(30);
  expect([0.2, 0.7, 2, 3.9, 6].map(valueAt)).toEqual([1, 0, 1, 1, 0]);
});

test('at rest, a fader sets one key', () => {
  const { show, run, valueAt } = recording({ tracks: { 'n.value': track([0, 0], [4, 0]) }, paused: true });
  valueAt(2);
  for (const value of [0.3, 0.6, 1]) {
    show.knob('n.value').set(value, 'MIDI');
    run();
  }
  expect(keysOf(show.patch, 'n.value').map(({ at, value }) => [at, value])).toEqual([
    [0, 0],
    [2, 1],
    [4, 0],
  ]);
});
