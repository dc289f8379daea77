import { expect, test } from 'vitest';
import { rig } from '../support/rig';

/** A file of ten seconds, whose speakers play a tenth of a second in every step. */
function playing() {
  const file = {
    duration: 10,
    soundsFrom: undefined,
    load: () => {},
    prepare: () => {},
    play: (seconds) => void (file.soundsFrom ??= seconds),
    stop: () => void (file.soundsFrom = undefined),
    played: () => (file.soundsFrom === undefined ? undefined : 0.1),
    analyse: () => ({}),
    reset: () => {},
  };
  const nodes = { song: { type: 'input/sound-file', params: { file: 'song.wav' } } };
  const running = rig(nodes, { devices: { soundFile: () => file } });
  running.run(11);
  return { ...running, file, position: () => running.scheduler.instance('song').results.position };
}

test('while a file sounds, its position follows the speakers and not the frames', () => {
  expect(playing().position()).toBeCloseTo(1);
});

test('a paused patch is silent, also through edits, and goes on from where it was', () => {
  const { scheduler, file, position, set, run } = playing();
  scheduler.pausedFrame();
  const reached = position();
  expect(file.soundsFrom).toBeUndefined();
  set('song', { volume: 0.5 });
  scheduler.pausedFrame();
  expect([file.soundsFrom, position()]).toEqual([undefined, reached]);
  run();
  expect(file.soundsFrom).toBeCloseTo(reached, 6);
});
