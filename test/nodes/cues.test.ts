import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defineProcess, number, output, toggle, trigger } from '../../src/core/node';
import { playerOf, rig } from '../support/rig';

const preset = (values, pad?) => ({ name: 'P', order: 0, values, ...(pad && { places: { pad } }) });
const PRESETS = {
  low: preset({ 'a.value': 10, 'b.value': 1 }),
  high: preset({ 'a.value': 20 }),
  other: preset({ 'b.value': 3 }),
  cursor: preset({ 'pad.x': -0.5, 'b.value': 5 }),
  left: preset({ 'a.value': 100 }, [-1, 0]),
  right: preset({ 'a.value': 200, 'b.value': 8 }, [1, 0]),
};
const glide = (x, more = {}) => ({ glide: { node: 'pad', to: [x, 0] }, ...more });

const song = defineProcess({
  doc: 'Plays and seeks as a file does.',
  sink: true,
  inputs: {
    position: number('Where a seek goes.', { default: 0 }),
    playing: toggle('Plays.', { default: true }),
    seek: trigger('Seeks.'),
    slip: number('How far it moves in a step.', { default: 1 / 60 }),
    length: number('Where it loops.', { default: 1000 }),
  },
  outputs: { position: output('number', 'Where it is.') },
  create: () => {
    let at = 0;
    return {
      step: ({ position, seek, slip, length, playing: moves }) => ({
        position: (at = seek.length > 0 ? position : (at + slip * moves) % length),
      }),
      playback: { duration: 0, read: () => ({ seconds: at, speed: 0 }), seek: (seconds) => (at = seconds) },
    };
  },
});

function playing(...cues) {
  const nodes = {
    a: { type: 'value/number', params: { value: 0 } },
    b: { type: 'value/number', params: { value: 0 } },
    pad: { type: 'control/metasurface' },
    song: { type: 'test/song' },
    meter: { type: 'test/meter', inputs: { number: 'a.out', vector: 'b.out' } },
  };
  const sections = {
    presets: PRESETS,
    cues: Object.fromEntries(cues.map((cue, order) => [`c${order + 1}`, { order, ...cue }])),
    timeline: { clock: 'song.position' },
  };
  const running = rig(nodes, { sections, extra: { 'test/song': song } });
  running.run();
  /** The two numbers as the graph sees them, so many seconds on. */
  const after = (seconds) => {
    const { number: a, vector } = running.run(Math.max(1, Math.round(60 * seconds))).at(-1);
    return [a, vector[0]].map((value) => Number(value.toFixed(6)));
  };
  return { ...running, after };
}

test('a jump leaves what running from the top does, however the fades overlap', () => {
  const cue = fc.record(
    {
      preset: fc.constantFrom('low', 'high', 'other', 'cursor'),
      glide: fc.constantFrom(glide(0.5).glide, glide(-1).glide),
      fade: fc.constantFrom(0, 0.1, 0.5),
      wait: fc.constant(0.05),
    },
    { requiredKeys: [] },
  );
  const same = fc.property(fc.array(cue, { minLength: 1, maxLength: 5 }), fc.nat(), (cues, any) => {
    const place = 1 + (any % cues.length);
    const list = cues.map((each, index) => (index + 1 < place ? { ...each, follow: 0.05 } : each));
    const top = playing(...list);
    const middle = playing(...list);
    playerOf(top.show).list.go();
    playerOf(middle.show).list.jump(place);
    expect(middle.after(0.6)).toEqual(top.after(1.2));
  });
  fc.assert(same, { seed: 1, numRuns: 150 });
});

describe('a glide', () => {
  test('takes over from a preset without a jump', () => {
    const { show, after } = playing({ preset: 'low' }, glide(0.5, { fade: 2 }));
    playerOf(show).list.go();
    playerOf(show).list.go();
    expect(after(0)[0]).toBeCloseTo(10, 1);
    expect(after(2)).toEqual([175, 6]);
  });

  test('keeps to the surface when it starts there', () => {
    const { show, after } = playing(glide(1, { fade: 2 }));
    playerOf(show).list.go();
    expect(after(1)).toEqual([175, 6]);
  });
});

test('a fader that takes the cursor in the middle of a jump plays the surface', () => {
  const { show, after } = playing(glide(1, { fade: 2 }));
  playerOf(show).list.jump(1);
  after(1);
  show.knob('pad.x').set(-1, 'MIDI');
  expect(after(0)).toEqual([100, 0]);
});

test('a preset that leaves a metasurface lets its parameters go', () => {
  const { edit, after } = playing();
  edit((patch) => delete patch.presets.right.places);
  expect(after(0)).toEqual([100, 0]);
});

test('Back gets past a cue that follows on at once', () => {
  const { show, after } = playing({ preset: 'low' }, { preset: 'high', follow: 0 }, { preset: 'other' });
  playerOf(show).list.jump(3);
  playerOf(show).list.back();
  expect([after(1), playerOf(show).list.number]).toEqual([[10, 1], 1]);
});

test('the list keeps its place when the present cue is deleted', () => {
  const { show, edit } = playing({}, {}, {});
  playerOf(show).list.jump(2);
  edit((patch) => delete patch.cues.c2);
  playerOf(show).list.go();
  expect(playerOf(show).list.current).toBe('c3');
});

test('a cue that still waits when a later one begins does not overwrite it', () => {
  const { show, after } = playing({ preset: 'low', wait: 2 }, { preset: 'high' });
  playerOf(show).list.go();
  after(0.5);
  playerOf(show).list.go();
  expect(after(3)).toEqual([20, 1]);
});

test.each([false, true])('a number past the last cue does nothing (loop: %s)', (loop) => {
  const { show, edit, after } = playing({}, {}, {});
  edit((patch) => (patch.cueList = { loop }));
  for (const [from, to] of [
    [1, 9],
    [3, 4],
  ]) {
    playerOf(show).list.jump(from);
    show.press('/jump', to);
    expect(after(0.1) && playerOf(show).list.number).toBe(from);
  }
});

describe('timestamps', () => {
  test('a stall does not take the list back over cues that were fired by hand, and passes over none', () => {
    const { show, set, run, scheduler, after } = playing({ at: 0.1 }, {}, { at: 1.5, preset: 'other' }, { at: 2 });
    const stall = () => {
      scheduler.frame(1.8);
      set('song', { slip: 1.8 });
      run();
      set('song', { slip: 1 / 60 });
      run(2);
    };
    after(0.5);
    stall();
    expect([playerOf(show).list.number, after(0.1)[1]]).toEqual([4, 3]);
    playerOf(show).list.back();
    stall();
    expect(playerOf(show).list.number).toBe(3);
  });

  test('Go may run ahead of them, and they take over again once they have caught up', () => {
    const { show, after } = playing({ at: 1 }, { at: 2 }, { at: 3 });
    playerOf(show).list.go();
    playerOf(show).list.go();
    expect([1.5, 1, 1].map((seconds) => after(seconds) && playerOf(show).list.number)).toEqual([2, 2, 3]);
  });

  test('a run that resumes at a cue without one goes on following them', () => {
    const { show, after } = playing({ at: 1 }, {});
    playerOf(show).resume({ cue: 2 });
    expect([0.5, 1].map((seconds) => after(seconds) && playerOf(show).list.number)).toEqual([2, 1]);
  });

  test('a song that loops runs its cues again, until a later one is fired by hand', () => {
    const { show, set, fire, after } = playing({ at: 0.2 }, { at: 1 }, {});
    set('song', { length: 2 });
    expect([1.5, 1].map((seconds) => after(seconds) && playerOf(show).list.number)).toEqual([2, 1]);
    after(1);
    playerOf(show).list.go();
    expect([1, 1, 1, 1].map((seconds) => after(seconds) && playerOf(show).list.number)).toEqual([3, 3, 3, 3]);
    set('song', { position: 0.5 });
    fire('song', 'seek');
    expect(after(0.1) && playerOf(show).list.number).toBe(1);
  });

  test('a jump takes the file along, and fires its cue once', () => {
    const { show, run, after } = playing({ at: 1 }, { at: 30, fire: 'meter.event' }, { at: 32 });
    for (let rehearsal = 0; rehearsal < 2; rehearsal++) {
      playerOf(show).list.jump(2);
      expect([run(70).flatMap(({ event }) => event), playerOf(show).list.number]).toEqual([[1], 2]);
    }
    expect(show.live.holder('song.position')).toBeUndefined();
    expect(after(1) && playerOf(show).list.number).toBe(3);
  });

  test('a seek finds the latest, wherever it is in the list', () => {
    const { show, set, fire, after } = playing({ at: 20 }, { at: 10 });
    set('song', { position: 25 });
    fire('song', 'seek');
    expect(after(0.1) && playerOf(show).list.number).toBe(1);
  });
});
