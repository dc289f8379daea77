import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { format } from '../../../src/apps/format';
import { acceptPatch } from '../../../src/core/patch/read';
import { lookOnScreen } from '../../../src/core/show/look';
import { trackFaults } from '../../../src/features/timeline/targets';
import { node } from '../../support/nodes';
import { patchOf, playerOf, rig, watch } from '../../support/rig';
import { track } from '../../support/tracks';

/** The value by the book: a search of the keys, and for handles, halving the curve's parameter. */
function reference(keys, time) {
  const next = keys.findIndex(([at]) => at > time + 1e-6);
  if (next <= 0) return keys.at(next)[1];
  const [[from, start, ease], [to, end]] = keys.slice(next - 1);
  const share = Math.max(0, time - from) / (to - from);
  const cubic = (u, a, b) => 3 * (1 - u) ** 2 * u * a + 3 * (1 - u) * u ** 2 * b + u ** 3;
  let u = 0.5;
  for (let half = 0.25; half > 1e-13; half /= 2) u += cubic(u, ease?.[0], ease?.[2]) < share ? half : -half;
  const covered = Array.isArray(ease)
    ? cubic(u, ease[1], ease[3])
    : ease === 'step'
      ? 0
      : ease === 'smooth'
        ? 3 * share ** 2 - 2 * share ** 3
        : share;
  return start + (end - start) * covered;
}

const hundredths = (min, max) => fc.integer({ min, max }).map((count) => count / 100);
const eases = fc.oneof(
  fc.constantFrom(undefined, 'step', 'linear', 'smooth'),
  fc.tuple(hundredths(2, 98), hundredths(-100, 200), hundredths(2, 98), hundredths(-100, 200)),
);
const anyKeys = fc
  .uniqueArray(fc.tuple(hundredths(0, 200), hundredths(-200, 200), eases), {
    minLength: 1,
    maxLength: 6,
    selector: ([at]) => at,
  })
  .map((keys) => keys.toSorted(([a], [b]) => a - b));

const timed = (tracks, more = {}, options = {}) => ({ sections: { timeline: { tracks }, ...more }, ...options });
const number = (tracks, ...more) =>
  watch({ n: node('value/number', { value: 7 }) }, 'n.out', 'number', timed(tracks, ...more));

test('a track equals a plain reference, whether it is played at any rate, scrubbed or rendered', async () => {
  const holds = fc.asyncProperty(anyKeys, fc.constantFrom(7, 24, 59.94, 60, 144), async (keys, rate) => {
    const tracks = { 'n.value': track(...keys) };
    const played = number(tracks);
    const scrubbed = number(tracks);
    const rendered = number(tracks, {}, { exact: true });
    const valueOf = ({ scheduler }) => scheduler.result('n.out');
    const frames = Math.ceil(2.2 * rate);
    scrubbed.run();
    for (let frame = 0; frame < frames; frame++) {
      const elsewhere = ((frame * 7) % frames) / rate;
      const parts = Math.ceil(60 / rate);
      played.run(1, rate);
      scrubbed.show.press('/timeline/position', elsewhere);
      scrubbed.scheduler.pausedFrame();
      for (let part = 0; part < (frame === 0 ? 1 : parts); part++)
        await rendered.scheduler.exactFrame(async () => {}, false, 1 / rate / parts);
      const errors = [
        valueOf(played) - reference(keys, frame / rate),
        valueOf(rendered) - reference(keys, frame / rate),
        valueOf(scrubbed) - reference(keys, elsewhere),
      ];
      if (!errors.every((error) => Math.abs(error) < 1e-6))
        throw new Error(`At frame ${frame}, it is out by ${errors}.`);
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 60 });
});

describe('a tracked speed', () => {
  const saw = (keys, more = {}, sections = {}) =>
    watch(
      { saw: { ...node('value/lfo', { wave: 'saw' }), ...more } },
      'saw.out',
      'number',
      timed({ 'saw.speed': track(...keys) }, sections),
    );
  const apart = (a, b) => Math.abs(a - b - Math.round(a - b));

  test('gives the phase of its integral, played or scrubbed', () => {
    const holds = fc.property(anyKeys, (keys) => {
      let integral = 0;
      for (let slice = 0.5; slice < 4400; slice++) integral += reference(keys, slice / 2000) / 2000;
      const scrubbed = saw(keys);
      scrubbed.run(20);
      scrubbed.show.press('/timeline/position', 2.2);
      expect(apart(scrubbed.run()[0], integral)).toBeLessThan(1e-3);
      expect(apart(saw(keys).run(23, 10).at(-1), integral)).toBeLessThan(1e-3);
    });
    fc.assert(holds, { seed: 2, numRuns: 25 });
  });

  test('moves its node when it is scrubbed between two rests, and stands still with the timeline', () => {
    const { show, run } = saw([
      [0, 0, 'step'],
      [1, 0.25, 'step'],
      [2, 0],
    ]);
    run(5);
    show.press('/timeline/position', 3);
    expect(run()[0]).toBeCloseTo(0.25, 9);
    show.press('/timeline/position', 1.5);
    show.press('/timeline/play', 0);
    expect(run(30).at(-1)).toBeCloseTo(0.125, 9);
  });

  test('goes on without a jump when a hand takes it over', () => {
    const { show, run } = saw([
      [0, 0],
      [2, 0.4],
    ]);
    const before = run(61).at(-1);
    show.knob('saw.speed').set(0.1, 'MIDI');
    expect(run(60).at(-1) - before).toBeCloseTo(0.1, 2);
  });

  test('in beats, adds up under a tempo that changes, whichever way it is scrubbed', () => {
    const tracks = { 'saw.speed': track([0, 0.01, 'step'], [30, 0]), '/bpm': track([0, 60], [60, 180]) };
    const { show, run } = watch(
      { saw: { ...node('value/lfo', { wave: 'saw' }), beats: ['speed'] } },
      'saw.out',
      'number',
      timed(tracks),
    );
    const phaseAt = (seconds) => (run(), show.press('/timeline/position', seconds), run()[0]);
    expect([50, 15, 70, 30].map(phaseAt)).toEqual([0.45, 0.1875, 0.45, 0.45].map((phase) => expect.closeTo(phase, 6)));
  });

  test('counts beats, if it is in beats', () => {
    const { show, run } = saw([[0, 0.1]], { beats: ['speed'] }, { tempo: { bpm: 180 } });
    run();
    show.press('/timeline/position', 2);
    expect(run()[0]).toBeCloseTo(0.6, 9);
  });
});

test('vectors, colours, switches, choices and angles each go their own way', () => {
  const nodes = { shape: node('generator/shape'), meter: node('test/meter') };
  const { show, run, scheduler } = rig(
    nodes,
    timed({
      'meter.vector': track([0, [0, 2, 4]], [2, [1, 0, 0]]),
      'meter.colour': track([0, '#000000'], [2, '#ffffff']),
      'meter.boolean': track([0, false], [1.5, true]),
      'shape.shape': track([0, 'box'], [0.5, 'Star'], [1.5, 'ring']),
      'shape.angle': track([0, 0], [2, 720]),
    }),
  );
  const { vector, colour, boolean } = run(61).at(-1);
  // Half way in Oklab is an eighth of white's light.
  expect([vector, colour, boolean]).toEqual([
    [0.5, 1, 2].map((part) => expect.closeTo(part)),
    [0.3886, 0.3886, 0.3886, 1].map((part) => expect.closeTo(part, 3)),
    false,
  ]);
  expect([scheduler.instance('shape').node.values.shape, show.live.value('shape.angle')]).toEqual([
    'star',
    expect.closeTo(360),
  ]);
});

describe('a trigger’s keys', () => {
  const tracks = { 'meter.event': track([0], [0.5, 0.25], [0.51], [1]) };
  const fired = (frames) => frames.flatMap(({ event }) => event);

  test.each([5, 60, 144])('each fire once at %i frames a second', (rate) => {
    const { scheduler } = rig({ meter: node('test/meter') }, timed(tracks));
    const events = [];
    const { process } = scheduler.instance('meter');
    process.step = ({ event }) => (events.push(...event), {});
    for (let frame = 0; frame < 2 * rate; frame++) scheduler.frame(1 / rate);
    expect(events).toEqual([1, 0.25, 1, 1]);
  });

  test('are not fired by scrubbing, and fire once a lap in a loop', () => {
    const { show, run } = rig(
      { meter: node('test/meter') },
      { sections: { timeline: { tracks, paused: true, loop: true, range: [0.5, 1] } } },
    );
    for (const seconds of [0, 2, 0.7, 0.5])
      expect((show.press('/timeline/position', seconds), fired(run(3)))).toEqual([]);
    show.press('/timeline/play', 1);
    expect(fired(run(80))).toEqual([0.25, 1, 0.25, 1, 0.25, 1]);
  });

  test('are not saved up for a node that does not run', () => {
    const { edit, run, scheduler } = rig(
      { count: node('logic/counter'), meter: node('test/meter') },
      timed({ 'count.up': track([0], [0.1]) }),
    );
    run(30);
    edit((patch) => (patch.nodes.meter.inputs.number = 'count.out'));
    expect(run(2) && scheduler.result('count.out')).toBe(0);
  });
});

describe('holding', () => {
  const tracks = { 'n.value': track([0, 0], [100, 100]) };
  const cues = {
    presets: { p: { name: 'P', order: 0, values: { 'n.value': -5 } } },
    cues: { c: { order: 0, preset: 'p', fade: 1 } },
  };

  test('a hand takes a parameter over until it is released, or until the next cue, whose preset leaves the track be', () => {
    const { show, run } = number(tracks, cues);
    const after = () => [Math.round(run(60).at(-1)), show.live.holder('n.value').name];
    expect(after()).toEqual([1, 'Timeline']);
    show.knob('n.value').set(50, 'MIDI');
    expect(after()).toEqual([50, 'MIDI']);
    show.release('n.value');
    expect(after()).toEqual([3, 'Timeline']);
    playerOf(show).recall('p', 0);
    expect(after()).toEqual([-5, 'Preset']);
    show.press('/go', 1);
    expect(run(1)[0]).toBeCloseTo(4);
    expect(after()).toEqual([5, 'Timeline']);
  });

  test('its values are never stored, and go when the track is muted', () => {
    const { show, run, edit, catalog } = number(tracks);
    run(30);
    expect([show.live.unstored(), show.performance().values, lookOnScreen(show, catalog).nodes.n.params]).toEqual([
      [],
      {},
      { value: 7 },
    ]);
    edit((patch) => (patch.timeline.tracks['n.value'].muted = true));
    expect(run()).toEqual([7]);
  });

  test('a metasurface follows its tracked cursor at once, and leaves other tracks alone', () => {
    const place = (value, x) => ({
      name: 'P',
      order: x,
      values: { 'a.value': value, 'b.value': value },
      places: { pad: [x, 0] },
    });
    const nodes = { a: node('value/number'), b: node('value/number'), pad: node('control/metasurface') };
    const { show, run } = rig(
      nodes,
      timed(
        { 'pad.x': track([0, -1], [10, 1]), 'b.value': track([0, 3]) },
        { presets: { l: place(0, -1), r: place(100, 1) } },
      ),
    );
    run(40);
    show.press('/timeline/position', 7.5);
    run();
    expect([show.live.value('a.value'), show.live.value('b.value')]).toEqual([expect.closeTo(75), 3]);
  });
});

test('the master’s track multiplies the fader, and neither lifts a blackout nor changes a frozen picture', () => {
  const { show, run, edit } = number({ '/master': track([0, 0], [2, 1]) });
  show.master.set({ level: 0.5, blackout: true });
  run(61);
  expect([show.master.level, show.master.state]).toEqual([
    expect.closeTo(0.25),
    { level: 0.5, blackout: true, frozen: false },
  ]);
  show.master.set({ frozen: true });
  expect(run(30) && show.master.level).toBeCloseTo(0.25);
  show.master.set({ frozen: false });
  edit((patch) => delete patch.timeline);
  expect(run() && show.master.level).toBe(0.5);
});

test('a tempo track gives the tempo and the beat, with bar 1 at its first key', () => {
  const { show, run, timeline, edit } = number({ '/bpm': track([1, 60, 'step'], [3, 120], [5, 240]) });
  run();
  show.press('/timeline/position', 5);
  run();
  expect([show.tempo.bpm, show.tempo.beat, show.performedBpm]).toEqual([240, expect.closeTo(8), undefined]);
  for (const beat of [-1, 0, 2.5, 7, 100])
    expect(timeline.bars.beatAt(timeline.bars.secondsAt(beat))).toBeCloseTo(beat, 8);
  edit((patch) => delete patch.timeline);
  expect(run() && show.tempo.bpm).toBe(120);
});

test('a stranger’s tracks cannot say where to send, and each fault is named', () => {
  const nodes = { n: node('value/number'), leds: node('control/osc-out') };
  const { show, run } = rig(
    nodes,
    timed({ 'leds.host': track([0, 'elsewhere']), 'gone.x': track([0, 1]), 'n.value': track([0, 'much'], [1, '2,5']) }),
  );
  run();
  expect([show.live.holder('leds.host'), show.live.value('n.value')]).toEqual([undefined, 2.5]);
  expect([...trackFaults(show.live).values()]).toEqual([
    expect.stringContaining('leds.host: there is no such parameter, or it cannot be played'),
    expect.stringContaining('gone.x'),
    'The track n.value: its key k1, at 0 s, is left out, since its value must be a number, not "much".',
  ]);
});

test.each([
  [{ 'a.b': track([-1, 0]) }, /keys.k1.at must be a number of seconds/],
  [{ 'a.b': track([0, 0, 'bouncy']) }, /ease must be step, linear, smooth, or handles/],
  [{ 'a.b': track([0, 0, [2, 0, 1, 1]]) }, /ease/],
  [Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`a.b${index}`, track()])), /at most 1000 tracks/],
])('timeline %# is refused with its cause', (tracks, message) => {
  expect(() => acceptPatch(patchOf({}, { timeline: { tracks } }), 'It', format)).toThrow(message);
});
