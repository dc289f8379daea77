import alea from 'alea';
import { describe, expect, test } from 'vitest';
import { format } from '../../../src/apps/format';
import { hashOfPatch } from '../../../src/core/patch/hash';
import { hasHash } from '../../../src/core/patch/migrations';
import { acceptPatch } from '../../../src/core/patch/read';
import { receiveClock } from '../../../src/features/midi/clock-receiver';
import { TimeCode } from '../../../src/features/midi/time-code';
import { node } from '../../support/nodes';
import { patchOf, playerOf, rig } from '../../support/rig';
import { track } from '../../support/tracks';

/** Speakers whose clock the test moves, and which report it in steps of 256 samples. */
function speakers(duration) {
  const state = { now: 0, voice: undefined };
  const reported = () => Math.floor((state.now * 48_000) / 256) * (256 / 48_000);
  const file = {
    duration,
    load() {},
    dispose() {},
    notice() {},
    prepare() {},
    reset() {},
    analyse: () => ({}),
    play: (seconds) => void (state.voice ??= { from: seconds, at: state.now, counted: state.now }),
    stop: () => void (state.voice = undefined),
    get unreported() {
      return state.voice && Math.max(0, reported() - state.voice.counted);
    },
    played() {
      const seconds = file.unreported;
      if (state.voice) state.voice.counted += seconds;
      return seconds;
    },
  };
  return { state, file, heard: () => state.voice && state.voice.from + state.now - state.voice.at };
}

function playing(clock, timeline = {}, cues = [], options = {}) {
  const sound = speakers(options.duration ?? 100);
  const nodes = { song: node('input/sound-file', { file: 'song' }), meter: node('test/meter'), ...options.nodes };
  const sections = {
    timeline: { clock, ...timeline },
    cues: Object.fromEntries(cues.map((cue, order) => [`c${order + 1}`, { order, ...cue }])),
    ...options.sections,
  };
  const running = rig(nodes, { sections, devices: { soundFile: () => sound.file }, exact: options.exact });
  const events = [];
  const frame = (seconds, soundSeconds = seconds) => {
    sound.state.now += soundSeconds;
    running.scheduler.frame(seconds);
    events.push(...running.scheduler.instance('meter').results.event);
  };
  frame(0);
  /** The position, to a tenth of a second, and the cue, that many seconds on. */
  const after = (seconds) => {
    for (let count = 0; count < Math.max(1, Math.round(60 * seconds)); count++) frame(1 / 60);
    return [Number(running.timeline.seconds.toFixed(1)), playerOf(running.show).list.number];
  };
  return { ...running, ...sound, frame, after, events };
}

test('after twenty minutes of dropped frames and a sound card that runs fast, it is within a frame of the sound', () => {
  const { frame, heard, timeline, scheduler } = playing('song.position', {}, [], { duration: 1300 });
  const random = alea(1);
  let worst = 0;
  let last = 0;
  while (scheduler.seconds < 1200) {
    const seconds = (random() < 0.05 ? Math.ceil(40 * random()) : 1) / 60;
    frame(seconds, seconds * 1.0005);
    worst = Math.max(worst, Math.abs(timeline.seconds - heard()));
    if (timeline.seconds < last) throw new Error('It went backwards.');
    last = timeline.seconds;
  }
  expect(worst).toBeLessThan(1 / 60);
  expect(heard() - scheduler.seconds, 'the patch’s own clock has drifted').toBeGreaterThan(0.5);
});

describe.each([undefined, 'song.position'])('with the clock %s', (clock) => {
  test('it pauses, is located, and plays on, and so does its file', () => {
    const { show, after, heard } = playing(clock);
    after(1);
    show.press('/timeline/play', 0);
    expect(after(1)).toEqual([1, 0]);
    show.press('/timeline/position', 30);
    expect([after(1), clock && heard()]).toEqual([[30, 0], undefined]);
    show.press('/timeline/play', 1);
    expect(after(2)).toEqual([32, 0]);
    expect(heard()).toBeCloseTo(clock ? 32 : 5, 1);
  });

  test('it waits at a marker for Go, and fires nothing that lies beyond it', () => {
    const tracks = { 'meter.event': track([1.001, 5]) };
    const { show, after, events, timeline } = playing(clock, { tracks }, [
      { at: 0.5 },
      { at: 1, waitsForGo: true, fire: 'meter.event' },
      { at: 2 },
    ]);
    expect([after(3), timeline.seconds, timeline.isPlaying, events]).toEqual([[1, 1], 1, false, []]);
    show.press('/go', 1);
    expect([after(1.5), events]).toEqual([
      [2.5, 3],
      [1, 5],
    ]);
    show.press('/timeline/position', 0.8);
    expect(after(1)).toEqual([1, 1]);
    show.press('/timeline/play', 1);
    expect(after(0.5)).toEqual([1.5, 2]);
  });

  test('Go plays on from a wait that it was scrubbed to, with the cues at the same time', () => {
    const { show, after, events, timeline } = playing(clock, {}, [
      { at: 0.5 },
      { at: 1, waitsForGo: true },
      { at: 1, fire: 'meter.event' },
    ]);
    expect([after(2), timeline.resumePoint]).toEqual([[1, 1], { seconds: 1, playing: false }]);
    show.release();
    expect(after(1), 'after live values are dropped').toEqual([1, 1]);
    show.press('/go', 1);
    expect([after(1), events]).toEqual([[2, 3], [1]]);
    show.press('/timeline/play', 0);
    show.press('/timeline/position', 1);
    expect(after(0.5)).toEqual([1, 1]);
    show.press('/go', 1);
    expect([after(1), events]).toEqual([
      [2, 3],
      [1, 1],
    ]);
  });

  test('it is still waiting after a reload', () => {
    const { show, after } = playing(clock, {}, [{ at: 1, waitsForGo: true }]);
    after(2);
    const saved = show.performance();
    show.open(show.patch);
    show.resumePerformance(saved);
    expect(after(1)).toEqual([1, 0]);
    show.press('/go', 1);
    expect(after(1)).toEqual([2, 1]);
  });

  test('a loop waits at a marker on its start in every lap, and not at one on its end', () => {
    const { show, after } = playing(clock, { range: [1, 2], loop: true }, [
      { at: 1, waitsForGo: true },
      { at: 2, waitsForGo: true },
    ]);
    for (let lap = 0; lap < 2; lap++) {
      expect(after(2)).toEqual([1, 0]);
      show.press('/go', 1);
      expect(after(0.5)).toEqual([1.5, 1]);
    }
  });

  test('a cue that has been given its Go early is not waited for', () => {
    const { show, after } = playing(clock, {}, [{ at: 1, waitsForGo: true }]);
    show.press('/go', 1);
    expect(after(2)).toEqual([2, 1]);
  });

  test('cues play, pause and locate it', () => {
    const { show, after } = playing(clock, { paused: true }, [
      { locate: 10, transport: 'play' },
      { at: 10 },
      { at: 11, transport: 'pause' },
      { locate: 0.5 },
    ]);
    expect(after(1)).toEqual([0, 0]);
    show.press('/go', 1);
    expect([after(0.5), after(2)]).toEqual([
      [10.5, 2],
      [11, 3],
    ]);
    show.press('/go', 1);
    expect(after(1)).toEqual([0.5, 4]);
  });

  test('it loops its range with the cues in it, and stops at its length', () => {
    const { after, edit, show, events } = playing(clock, { range: [1, 2], loop: true, length: 3 }, [
      { at: 1, fire: 'meter.event' },
      { at: 1.7 },
    ]);
    expect([after(3.5), events]).toEqual([
      [1.5, 1],
      [1, 1, 1],
    ]);
    edit((patch) => delete patch.timeline.loop);
    expect([after(5), show.knob('/timeline/play').get()]).toEqual([[3, 2], 0]);
    show.press('/timeline/play', 1);
    expect(after(0.5)).toEqual([0.5, 0]);
  });

  test('it comes back to where it was after a reload, playing or paused', () => {
    for (const plays of [1, 0]) {
      const cues = [{ at: 1 }, { at: 50 }];
      const first = playing(clock, {}, cues);
      first.after(3);
      first.show.press('/timeline/play', plays);
      const saved = first.show.performance();
      const second = playing(clock, {}, cues);
      second.show.open(second.show.patch);
      second.show.resumePerformance(saved);
      expect(second.after(1.03)).toEqual([3 + plays, 1]);
    }
  });

  test('a render goes straight through its loop and its waits', () => {
    const { after } = playing(
      clock,
      { range: [0, 1], loop: true, paused: true },
      [{ at: 0.5, waitsForGo: true, transport: 'pause', locate: 0 }],
      {
        exact: true,
      },
    );
    expect(after(2)).toEqual([2, 1]);
  });

  test('a restart takes it to the top', () => {
    const { scheduler, show, after } = playing(clock, {}, [{ at: 1 }]);
    after(2);
    show.press('/timeline/play', 0);
    scheduler.restart();
    expect(after(0.5)).toEqual([0.5, 0]);
  });
});

test('a file that loops takes the timeline round, and no trigger at either end is lost', () => {
  const { after, events, timeline } = playing(
    'song.position',
    { tracks: { 'meter.event': track([0, 1], [1.995, 2]) } },
    [],
    { duration: 2 },
  );
  expect([after(4.5), events, timeline.length]).toEqual([[0.5, 0], [1, 2, 1, 2, 1], 2]);
});

test('scrubbing leaves a cue list without markers where it is', () => {
  const { show, after } = playing(undefined, {}, [{}, {}]);
  show.press('/go', 1);
  show.press('/timeline/position', 5);
  expect(after(0)).toEqual([5, 1]);
});

test('it follows MIDI clock and song position, in its own bars', () => {
  const { show, frame, after, timeline } = playing('/midi-clock', {}, [{ at: 8 }], {
    sections: { tempo: { bpm: 120, clock: 'DAW' } },
  });
  const { tempo } = show;
  tempo.follows = true;
  expect([after(1), timeline.hasTime]).toEqual([[0, 0], false]);
  receiveClock(tempo, [0xf2, 64, 0], 0);
  expect(after(0.1)).toEqual([8, 1]);
  receiveClock(tempo, [0xfb], 0);
  // Four beats, at a slower tempo than the timeline's.
  for (let pulse = 0; pulse < 96; pulse++) {
    receiveClock(tempo, [0xf8], 25 * pulse);
    frame(0.025);
  }
  receiveClock(tempo, [0xfc], 2400);
  show.press('/timeline/position', 0);
  expect([after(1), timeline.isPlaying]).toEqual([[10, 1], false]);
});

describe('MIDI time code', () => {
  const quarters = (kind, [hours, minutes, seconds, frames]) =>
    [frames, seconds, minutes, hours | (kind << 5)].flatMap((byte, index) => [
      (32 * index) | (byte & 15),
      (32 * index + 16) | (byte >> 4),
    ]);

  test.each([
    [0, [0, 1, 2, 12], 62.5, 24],
    [1, [1, 0, 0, 5], 3600.2, 25],
    [3, [0, 0, 1, 15], 1.5, 30],
    // An hour of drop-frame code is 107,892 frames.
    [2, [1, 0, 0, 0], (107_892 * 1001) / 30_000, 30_000 / 1001],
    [2, [0, 1, 0, 2], (1800 * 1001) / 30_000, 30_000 / 1001],
  ])('of kind %i reads %j', (kind, code, seconds, rate) => {
    const reader = new TimeCode();
    for (const [index, byte] of quarters(kind, code).entries()) {
      expect(reader.read(0)).toBeUndefined();
      reader.receive('Deck', byte, (250 * index) / rate);
    }
    expect(reader.read(100)).toEqual({ seconds: expect.closeTo(seconds + 0.1, 6), isPlaying: true });
  });

  test('runs the timeline from its offset, and stops it', () => {
    const { frame, timeline, after } = playing('/time-code', { offset: 3600 }, [{ at: 10.5 }]);
    const reader = new TimeCode();
    let now = 0;
    timeline.timeCode = () => reader.read(now);
    for (let pair = 0; pair < 12; pair++) {
      for (const byte of quarters(1, [1, 0, 10, 2 * pair])) {
        reader.receive('Deck', byte, now);
        reader.receive('Another', 0x17, now);
        now += 10;
        frame(0.01);
      }
    }
    expect([timeline.seconds, timeline.isPlaying]).toEqual([expect.closeTo(10.96, 6), true]);
    now += 1000;
    expect([after(1), timeline.isPlaying]).toEqual([[expect.closeTo(10.95, 0), 1], false]);
  });
});

test('the clock of an older patch’s cues becomes its timeline’s, and a remix still knows it', () => {
  const old = { ...patchOf({}, { cueList: { clock: 'song.position', loop: true } }), version: 1 };
  const patch = acceptPatch(old, 'It', format);
  expect([patch.cueList, patch.timeline, hasHash(patch, hashOfPatch(old))]).toEqual([
    { loop: true },
    { clock: 'song.position' },
    true,
  ]);
});

test('a loop that a cue makes loses no time, and no trigger', () => {
  const { after, events } = playing(undefined, { tracks: { 'meter.event': track([0]) } }, [{ at: 1.01, locate: 0 }]);
  expect([after(61.1)[0], events.length]).toEqual([0.5, 61]);
});

test('a timeline that has run out is begun again from the top, and not at its last marker', () => {
  const { show, after, timeline } = playing(undefined, { length: 3 }, [{ at: 1 }, { at: 2 }]);
  expect(after(2.5) && playerOf(show).list.cueToResume).toBe('c2');
  expect(after(1) && [playerOf(show).list.cueToResume, timeline.resumePoint]).toEqual([undefined, undefined]);
});

test('it runs on while its file is deleted, which joins in when it is brought back, and is let go for another clock', () => {
  const { show, after, edit, heard } = playing('song.position');
  const { song } = show.patch.nodes;
  after(5);
  edit((patch) => delete patch.nodes.song);
  after(1);
  edit((patch) => (patch.nodes.song = song));
  expect([after(1.02), heard()]).toEqual([[7, 0], expect.closeTo(7, 1)]);
  show.press('/timeline/play', 0);
  edit((patch) => (patch.timeline.clock = 'meter.other'));
  expect(show.live.value('song.playing')).toBe(true);
});

test('the node that it follows runs even if nothing reads it', () => {
  expect(
    playing('clock.out', {}, [], { nodes: { clock: node('value/formula', { code: '2 * t' }) } }).after(1.02),
  ).toEqual([2, 0]);
});

test('a file that a wire plays cannot wait, so its marker goes on time', () => {
  const nodes = {
    on: node('value/number', { value: 1 }),
    song: node('input/sound-file', { file: 'song' }, { playing: 'on' }),
  };
  expect(playing('song.position', {}, [{ at: 1, waitsForGo: true }], { nodes }).after(2)).toEqual([2, 1]);
});

test('the end of a file that loops can be reached, and a file that is missing stops nothing', () => {
  const { show, after } = playing('song.position', { paused: true }, [], { duration: 12 });
  show.press('/timeline/position', 15);
  expect(after(1)).toEqual([12, 0]);
  const missing = playing('song.position', {}, [{ at: 1 }], { duration: 0 });
  missing.file.notice = () => ({ severity: 'error', message: 'It is missing.' });
  expect([missing.after(2), missing.timeline.lacksClock]).toEqual([[2, 1], true]);
});
