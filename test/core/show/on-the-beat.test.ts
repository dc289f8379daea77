// Speeds and cues that count in beats.
import alea from 'alea';
import { expect, test } from 'vitest';
import { wrap } from '../../../src/core/node/values';
import { setTempo } from '../../../src/core/patch/edits';
import { receiveClock } from '../../../src/features/midi/clock-receiver';
import { editorOf } from '../../support/editor';
import { playerOf, rig } from '../../support/rig';

const SPEEDS = [0.25, 0.5, 1, 2, -1, 1 / 3, 0];
const NODES = {
  lfo: { type: 'value/lfo', params: { wave: 'saw' }, beats: ['speed'] },
  meter: { type: 'test/meter', inputs: { number: 'lfo.out' } },
};

/** A DAW at 120 bpm, and the frames of a display at 48 Hz, so that there is one pulse to a frame. */
function daw({ show, run }) {
  let pulses = 0;
  show.tempo.follows = true;
  const send = (status) => receiveClock(show.tempo, [status], (1000 * pulses) / 48);
  const play = (seconds) => {
    for (let frame = 0; frame < 48 * seconds; frame++, pulses++) {
      send(0xf8);
      run(1, 48);
    }
  };
  return { send, play, beat: () => pulses / 24 };
}

test.each([1, 2, 3, 4, 5])('a speed in beats is on the beat half a second after anything is done (seed %i)', (seed) => {
  const random = alea(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const presets = Object.fromEntries(
    SPEEDS.map((speed, order) => [`p${order}`, { order, values: { 'lfo.speed': speed } }]),
  );
  const cues = Object.fromEntries(
    Object.keys(presets).map((preset, order) => [preset, { order, preset, fade: order % 3 }]),
  );
  const { show, scheduler, set, run } = rig(NODES, { sections: { presets, cues, cueList: { loop: true } } });
  const actions = [
    () => set('lfo', { speed: pick(SPEEDS) }),
    () => (playerOf(show).list.go(), run(120)),
    () => (playerOf(show).list.jump(1 + Math.floor(random() * SPEEDS.length)), run(120)),
    () => show.press('/bpm', 60 + 120 * random()),
    () => scheduler.restart(),
  ];
  let checked = 0;
  for (let step = 0; step < 60; step++) {
    do {
      pick(actions)();
      run(1 + Math.floor(20 * random()));
    } while (random() < 0.5);
    const { number: phase } = run(30).at(-1);
    const speed = show.live.value('lfo.speed');
    if (speed === 0) continue;
    const beatsOff = (wrap(phase - speed * show.tempo.beat + 0.5, 1) - 0.5) / speed;
    expect(Math.abs(beatsOff), `step ${step}`).toBeLessThan(0.01);
    checked++;
  }
  expect(checked).toBeGreaterThan(30);
});

test('a restart keeps the beat of the clock that is followed', () => {
  const running = rig(NODES, { sections: { tempo: { clock: 'DAW' } } });
  const { send, play, beat } = daw(running);
  send(0xfa);
  play(3.3);
  running.scheduler.restart();
  play(2);
  expect(running.show.tempo.beat).toBeCloseTo(beat(), 1);
});

test('a cue that follows in beats waits while the clock is stopped', () => {
  const cues = { one: { order: 1, follow: 4, beats: true }, two: { order: 2 } };
  const running = rig(NODES, { sections: { tempo: { clock: 'DAW' }, cues } });
  const { send, play } = daw(running);
  const cueAfter = (status, seconds) => (send(status), play(seconds), playerOf(running.show).list.number);
  playerOf(running.show).list.go();
  expect([cueAfter(0xfa, 1), cueAfter(0xfc, 10), cueAfter(0xfb, 0.9), cueAfter(0xf8, 0.2)]).toEqual([1, 1, 1, 2]);
});

test('a fade in beats stands still when the clock stops, and Restart frees a clock that has gone silent', () => {
  const presets = { far: { order: 1, values: { 'lfo.low': 1 } } };
  const cues = { one: { order: 1, preset: 'far', fade: 4, beats: true } };
  const running = rig(NODES, { sections: { tempo: { clock: 'DAW' }, presets, cues } });
  const { send, play } = daw(running);
  const { show, scheduler, run } = running;
  send(0xfa);
  play(0.5);
  playerOf(show).list.go();
  play(1);
  send(0xfc);
  run(300);
  expect(show.live.value('lfo.low')).toBeCloseTo(0.5, 1);
  scheduler.restart();
  run(61);
  expect(show.tempo.beat).toBeCloseTo(2, 1);
});

test('a tempo that is set in show mode can be stored, or dropped', () => {
  const { session, show } = editorOf(NODES);
  session.lock(true);
  show.press('/bpm', 90);
  session.storeLive(['/bpm']);
  show.press('/bpm', 100);
  expect([session.patch.value.tempo, show.performedBpm]).toEqual([{ bpm: 90 }, 100]);
  show.release();
  session.lock(false);
  expect(show.tempo.bpm).toBe(90);
});

test('undo takes back a tempo, and leaves the clock that was chosen before it', () => {
  const { session } = editorOf(NODES);
  session.edit((patch) => setTempo(patch, { clock: 'DAW' }));
  session.store(new Map([['/bpm', 93]]));
  session.undo();
  expect(session.patch.value.tempo).toEqual({ clock: 'DAW' });
  session.redo();
  expect(session.patch.value.tempo).toEqual({ bpm: 93, clock: 'DAW' });
});
