import { describe, expect, test, vi } from 'vitest';
import { catalog } from '../../src/apps/catalog';
import { angle, colour, number } from '../../src/core/node';
import { setParam } from '../../src/core/patch/edits';
import { History } from '../../src/core/patch/history';
import { interpolate } from '../../src/core/show/blend';
import { capturableAddresses } from '../../src/features/cues/capture';
import { addSequence, readSequence } from '../../src/features/cues/sequence';
import { playerOf, patchOf, rig } from '../support/rig';

const preset = (order, a, more = {}, places?) => ({
  name: `P${order}`,
  order,
  values: { 'a.value': a, ...more },
  ...(places && { places: { pad: places } }),
});
const PRESETS = { low: preset(1, 10, { 'b.value': 1 }), high: preset(2, 20), other: preset(3, 30, { 'b.value': 3 }) };

function playing(sections = {}, nodes = {}) {
  const store = vi.fn();
  const running = rig(
    {
      a: { type: 'value/number', params: { value: 0 } },
      b: { type: 'value/number', params: { value: 0 } },
      meter: { type: 'test/meter', inputs: { number: 'a.out', vector: 'b.out' } },
      ...nodes,
    },
    { sections: { presets: PRESETS, ...sections }, store },
  );
  running.run();
  /** The two numbers as the graph sees them, so many seconds on. */
  const after = (seconds) => {
    const {
      number: a,
      vector: [b],
    } = running.run(Math.max(1, Math.round(60 * seconds))).at(-1);
    return [Number(a.toFixed(6)), Number(b.toFixed(6))];
  };
  return { ...running, store, after };
}

const cuesOf = (...cues) => ({
  cues: Object.fromEntries(cues.map((cue, index) => [`c${index + 1}`, { order: index, ...cue }])),
});

describe('blending', () => {
  test('angles go the short way, unless they are amounts', () => {
    expect(interpolate(angle('A.'), 170, -170, 0.25)).toBe(175);
    expect(interpolate(number('A.', { default: 0, unit: '°', min: 0, max: 360 }), 10, 350, 0.5)).toBe(180);
  });

  test('colours meet where the eye puts the middle', () => {
    const port = colour('C.', { default: '#000' });
    expect(interpolate(port, [0, 0, 0, 1], [1, 1, 1, 1], 0.5)[0]).toBeCloseTo(0.389, 2);
    // Halfway from red to green is a gold, where plain numbers give a dark olive of 0.5.
    expect(interpolate(port, [1, 0, 0, 1], [0, 1, 0, 1], 0.5)[0]).toBeGreaterThan(0.75);
  });
});

describe('presets', () => {
  test('fade in their time, and compile nothing', () => {
    const { show, after, gpu } = playing();
    const { compiles } = gpu;
    playerOf(show).recall('high', 2);
    expect([after(1), after(1), gpu.compiles]).toEqual([[10, 0], [20, 0], compiles]);
    expect(show.patch.nodes.a.params.value).toBe(0);
  });

  test('capture what is live, and leave out settings unless asked', () => {
    const { show } = playing({}, { rings: { type: 'generator/rings' } });
    playerOf(show).recall('high', 0);
    expect(show.live.capture(capturableAddresses(show.live, catalog, ['a'], false))).toEqual({ 'a.value': 20 });
    expect(capturableAddresses(show.live, catalog, ['rings'], false)).not.toContain('rings.wave');
    expect(show.live.capture(capturableAddresses(show.live, catalog, ['rings'], true))).toMatchObject({
      'rings.wave': 'sine',
      'rings.colour': '#ffffff',
    });
  });

  test('switch a choice halfway', () => {
    const nodes = { rings: { type: 'generator/rings' } };
    const { show, after, scheduler } = playing({ presets: { saw: preset(1, 0, { 'rings.wave': 'saw' }) } }, nodes);
    const wave = () => scheduler.plan.graph.get('rings').values.wave;
    playerOf(show).recall('saw', 2);
    after(0.9);
    expect(wave()).toBe('sine');
    after(0.2);
    expect(wave()).toBe('saw');
  });
});

describe('who holds a parameter', () => {
  test('a fader takes it out of a running fade until the next cue', () => {
    const { show, after } = playing(cuesOf({ preset: 'low', fade: 2 }, { preset: 'other' }));
    playerOf(show).list.go();
    after(1);
    show.knob('a.value').set(7, 'MIDI');
    expect([after(0), after(2), show.live.holder('a.value').name]).toEqual([[7, expect.any(Number)], [7, 1], 'MIDI']);
    playerOf(show).list.go();
    expect(after(0)).toEqual([30, 3]);
  });

  test('an edit takes it too, and releasing returns it to what is stored', () => {
    const { show, after, set } = playing();
    playerOf(show).recall('low', 2);
    after(1);
    set('a', { value: 4 });
    expect(after(2)).toEqual([4, 1]);
    show.live.release('b.value');
    expect(after(0)).toEqual([4, 0]);
  });

  test('a control is stored once, when it has come to rest, and never in show mode', () => {
    const { show, store } = playing();
    for (let now = 0; now < 1000; now++) {
      show.storeSettled(now);
      show.knob('a.value').set(now, 'MIDI');
    }
    expect(store).not.toHaveBeenCalled();
    show.storeSettled(2000);
    show.locked = true;
    show.knob('b.value').set(1, 'OSC');
    show.storeSettled(Infinity);
    expect(store.mock.calls).toEqual([[new Map([['a.value', 999]])]]);
  });

  test('an amendment is no undo step, and no undo takes it away', () => {
    const history = new History(patchOf({ a: { type: 'x' } }));
    history.edit((patch) => setParam(patch, 'a', 'byHand', 1));
    history.amend((patch) => setParam(patch, 'a', 'byFader', 2));
    history.undo();
    expect([history.patch.nodes.a.params, history.canUndo]).toEqual([{ byFader: 2 }, false]);
    history.redo();
    expect(history.patch.nodes.a.params).toEqual({ byHand: 1, byFader: 2 });
  });
});

describe('cues', () => {
  test('wait, follow and loop without drifting', () => {
    const { show, after } = playing({
      ...cuesOf({ preset: 'low', wait: 0.51, follow: 0.49 }, { preset: 'high', follow: 1 }),
      cueList: { loop: true, start: true },
    });
    expect([after(0.4)[0], after(0.2)[0], after(0.5)[0]]).toEqual([0, 10, 20]);
    after(2 * 50 - 0.15);
    expect(playerOf(show).list.number).toBe(1);
    after(0.1);
    expect(playerOf(show).list.number).toBe(2);
  });

  test('take over from one under way without a jump', () => {
    const { show, after, run } = playing(cuesOf({ preset: 'other', fade: 2 }, { preset: 'low', fade: 2 }));
    playerOf(show).list.go();
    const [before] = after(1);
    playerOf(show).list.go();
    expect(Math.abs(run()[0].number - before)).toBeLessThan(0.01);
    expect(after(2)).toEqual([10, 1]);
  });

  test('give the same values from a jump, or going back, as from the top', () => {
    const presets = { ...PRESETS, left: preset(4, 100, {}, [-1, 0]), right: preset(5, 200, {}, [1, 0]) };
    const list = cuesOf(
      { preset: 'low', fade: 1 },
      { glide: { node: 'pad', to: [0.5, 0] }, fade: 1 },
      { preset: 'high', fade: 1 },
      { preset: 'other' },
    );
    const open = () => playing({ presets, ...list }, { pad: { type: 'control/metasurface' } });
    const top = open();
    const values = [top.after(0), ...[1, 2, 3, 4].map(() => (playerOf(top.show).list.go(), top.after(1.5)))];
    expect(values).toEqual([
      [150, 0],
      [10, 1],
      [175, 1],
      [20, 1],
      [30, 3],
    ]);
    for (const place of [1, 2, 3, 4]) {
      const middle = open();
      playerOf(middle.show).list.jump(place);
      expect(middle.after(1.5)).toEqual(values[place]);
    }
    for (const place of [3, 2, 1, 0]) {
      playerOf(top.show).list.back();
      expect(top.after(1.5)).toEqual(values[place]);
    }
  });

  test('follow the timestamps of a clock, and catch up when it is sought', () => {
    const sections = {
      ...cuesOf({ preset: 'low', at: 0.5 }, { preset: 'high', at: 30 }),
      timeline: { clock: 'clock.out' },
    };
    const { show, after, set } = playing(sections, {
      clock: { type: 'value/number', params: { value: 0 } },
      meter: { type: 'test/meter', inputs: { number: 'a.out', vector: 'b.out', colour: 'clock.out' } },
    });
    const at = (value) => (set('clock', { value }), after(0.1), playerOf(show).list.number);
    expect([at(0.4), at(0.6), at(40), at(1), at(-5)]).toEqual([0, 1, 2, 1, 0]);
  });

  test('fire triggers, count in beats, and can be run by the graph', () => {
    const nodes = { list: { type: 'control/cues' } };
    const { show, run, fire, scheduler } = playing(
      { ...cuesOf({ fire: 'meter.event', follow: 1, beats: true }, {}), tempo: { bpm: 240 } },
      nodes,
    );
    fire('list', 'go');
    expect(run(10).flatMap(({ event }) => event)).toEqual([1]);
    expect([playerOf(show).list.number, run(8) && scheduler.instance('list').results.number]).toEqual([1, 2]);
  });
});

test('a metasurface is exact at its points, and the hand wins until it is moved anew', () => {
  const presets = { left: preset(1, 100, {}, [-1, 0]), right: preset(2, 200, { 'b.value': 8 }, [1, 0]) };
  const { show, after, set } = playing({ presets }, { pad: { type: 'control/metasurface', params: { x: 1 } } });
  expect(after(0)).toEqual([200, 8]);
  show.knob('a.value').set(5, 'MIDI');
  set('pad', { x: 0 });
  expect(after(1)).toEqual([5, 4]);
  set('pad', { x: -1 });
  expect(after(0)).toEqual([100, 0]);
});

test('rates and durations can be in beats, and stay on the beat when the tempo changes', () => {
  const nodes = {
    a: { type: 'value/lfo', params: { wave: 'saw', speed: 0.25 }, beats: ['speed'] },
    b: { type: 'control/beat' },
    slow: { type: 'value/smooth', params: { rise: 2 }, beats: ['rise'] },
    meter: {
      type: 'test/meter',
      inputs: { number: 'a.out', vector: 'b.barPhase', colour: 'slow.out', event: 'b.beat' },
    },
  };
  const { show, after, run, scheduler } = playing({}, nodes);
  expect(after(0.5)).toEqual([0.25, 0.25]);
  show.press('/bpm', 60);
  expect(after(1)).toEqual([0.5, 0.5]);
  expect(scheduler.instance('slow').inputs.rise).toBe(2);
  expect(run(240).flatMap(({ event }) => event)).toHaveLength(4);
});

describe('a timed sequence', () => {
  test.each(['P1\n10\nP9\n90.5\n', 'My evening\r\n\r\nC:\\looks\\p1.txt\r\n10 s\r\n\r\n"P9"\r\n1:30,5'])(
    '%j becomes a cue list',
    (text) => {
      const patch = patchOf({}, { presets: PRESETS });
      expect(addSequence(patch, readSequence(text, 'list.txt'))).toEqual(['P9']);
      expect(Object.values(patch.cues)).toMatchObject([
        { preset: 'low', follow: 10 },
        { name: 'P9', follow: 90.5 },
      ]);
    },
  );

  test.each([
    ['a\n1\nb\nsoon', /line 4: expected a duration/],
    ['a\n1\nb', /line 3: "b" has no duration/],
    ['\n', /is empty/],
  ])('%j is refused', (text, message) => {
    expect(() => readSequence(text, 'list.txt')).toThrow(message);
  });
});
