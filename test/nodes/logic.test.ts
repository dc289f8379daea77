import { describe, expect, test } from 'vitest';
import { defineValue, output } from '../../src/core/node';
import { parseSteps } from '../../src/core/node/steps-text';
import { rig } from '../support/rig';

/** One node under the real scheduler. `step` gives its results after each step. */
function node(type, params = {}) {
  const running = rig({
    it: { type, params },
    meter: { type: 'test/meter', inputs: { event: `it.${OUTPUTS[type] ?? 'out'}` } },
  });
  const results = () => running.scheduler.instance('it').results;
  const step = (steps = 1) => Array.from({ length: steps }, () => (running.run(), results()));
  return {
    ...running,
    step,
    after: (steps = 1) => step(steps).at(-1),
    set: (changes) => running.set('it', changes),
    fire: (input, times = 1) => Array.from({ length: times }, () => running.fire('it', input)),
    /** Its results for each of these values of an input in turn. */
    through: (input, values) => values.map((value) => (running.set('it', { [input]: value }), step()[0])),
  };
}
const OUTPUTS = { 'logic/timer': 'ended', 'logic/zone': 'enter' };
const of = (results, name = 'out') => results.map((result) => result[name]);
/** The step of each event, once for each. */
const when = (results, name) => results.flatMap((result, step) => result[name].map(() => step));
const near = (values) => values.map((value) => expect.closeTo(value, 6));

describe('timer', () => {
  test('runs once, ends on time, and rests', () => {
    const run = node('logic/timer', { duration: 1 }).step(100);
    expect([when(run, 'started'), when(run, 'ended')]).toEqual([[0], [60]]);
    expect([run[30].progress, run[45].seconds, run[99].progress]).toEqual(near([0.5, 0.75, 1]));
    expect([run[59].running, run[60].running]).toEqual([true, false]);
  });

  test('loops and bounces without drifting', () => {
    const loop = node('logic/timer', { duration: 0.5, mode: 'loop' }).step(601);
    expect(when(loop, 'ended')).toEqual(Array.from({ length: 20 }, (_, lap) => 30 * (lap + 1)));
    expect(when(loop, 'started')).toEqual([0, ...when(loop, 'ended')]);
    const bounce = node('logic/timer', { duration: 0.5, mode: 'bounce' }).step(80);
    expect([15, 30, 36, 60, 66].map((step) => bounce[step].progress)).toEqual(near([0.5, 1, 0.8, 0, 0.2]));
    expect(when(bounce, 'ended')).toEqual([30, 60]);
  });

  test('pauses, and reverses from where it is, also from its end', () => {
    const timer = node('logic/timer', { duration: 1 });
    timer.step(31);
    timer.set({ playing: false });
    expect(timer.after(20)).toMatchObject({ progress: expect.closeTo(0.5), running: false });
    timer.set({ playing: true, reverse: true });
    expect(when(timer.step(50), 'ended')).toEqual([29]);
    timer.set({ reverse: false });
    const again = timer.step(70);
    expect([when(again, 'started'), when(again, 'ended')]).toEqual([[0], [59]]);
  });

  test('waits for a start, stops, and keeps its place when the duration changes', () => {
    const timer = node('logic/timer', { duration: 1, automatic: false });
    expect(when(timer.step(10), 'started')).toEqual([]);
    timer.fire('start');
    expect(when(timer.step(31), 'started')).toEqual([0]);
    timer.set({ duration: 10 });
    expect(timer.after(60).progress).toBeCloseTo(0.6);
    timer.fire('stop');
    expect(timer.after(5)).toMatchObject({ progress: 0, running: false });
  });

  test('a start on the turn of a lap is one start', () => {
    const timer = node('logic/timer', { duration: 0.5, mode: 'loop' });
    timer.step(30);
    timer.fire('start');
    expect(timer.after()).toMatchObject({ started: [1], ended: [1] });
  });

  test.each([10, 30, 60, 144])('every lap is counted, also several in a step, at %d frames a second', (hertz) => {
    const { run } = rig({
      timer: { type: 'logic/timer', params: { duration: 0.004, mode: 'loop' } },
      merge: { type: 'logic/or', inputs: { first: 'timer.ended' } },
      count: { type: 'logic/counter', inputs: { up: 'merge.fired' } },
      meter: { type: 'test/meter', inputs: { number: 'count.out' } },
    });
    expect(run(2 * hertz + 1, hertz).at(-1).number).toBe(500);
  });
});

test('compare turns on at its threshold, and off only beyond the hysteresis', () => {
  const jitter = [0.4, 0.51, 0.49, 0.52, 0.39, 0.45];
  const steady = node('logic/compare', { hysteresis: 0.1 }).through('a', jitter);
  expect([when(steady, 'on'), when(steady, 'off')]).toEqual([[1], [4]]);
  expect(when(node('logic/compare').through('a', jitter), 'on')).toEqual([1, 3]);
  const table = (name) => of(node('logic/compare', { test: name, b: 2 }).through('a', [1, 2, 3])).map(Number);
  expect(['above', 'at least', 'below', 'at most', 'equal'].map((name) => table(name).join(''))).toEqual([
    '001',
    '011',
    '100',
    '110',
    '010',
  ]);
});

test('and, or and not follow their tables', () => {
  const table = (type) => [false, true].flatMap((a) => of(node(type, { a }).through('b', [false, true])));
  expect(table('logic/and')).toEqual([false, false, false, true]);
  expect(table('logic/or')).toEqual([false, true, true, true]);
  expect(of(node('logic/not').through('value', [false, true]))).toEqual([true, false]);
});

test('or merges every event of two triggers', () => {
  const merge = rig({ it: { type: 'logic/or' }, meter: { type: 'test/meter', inputs: { event: 'it.fired' } } });
  for (const input of ['first', 'first', 'second']) merge.fire('it', input);
  expect(merge.run(2).map(({ event }) => event.length)).toEqual([3, 0]);
});

test('changed is quiet at the start, and notices a slow creep', () => {
  const run = node('logic/changed', { threshold: 0.25 }).through('value', [5, 5, 5.1, 5.2, 5.3, 5.3, 1]);
  expect(['out', 'rose', 'fell'].map((name) => when(run, name))).toEqual([[4, 6], [4], [6]]);
});

test('a gate sends each event one way or the other, and holds or drops its number', () => {
  const gate = node('logic/gate', { value: 3 });
  gate.fire('trigger', 2);
  expect(gate.after()).toEqual({ out: 3, passed: [1, 1], blocked: [] });
  gate.set({ open: false, value: 4 });
  gate.fire('trigger', 3);
  expect(gate.after()).toEqual({ out: 3, passed: [], blocked: [1, 1, 1] });
  gate.set({ closed: 'zero' });
  expect(gate.after().out).toBe(0);
});

test('a counter wraps, stops and resets, with many events in a step', () => {
  const counter = node('logic/counter', { ends: 'wrap' });
  counter.fire('up', 9);
  expect(counter.after()).toEqual({ out: 1, wrapped: [1, 1] });
  counter.fire('down', 2);
  expect(counter.after()).toEqual({ out: 3, wrapped: [1] });
  counter.set({ ends: 'stop' });
  counter.fire('up', 5);
  expect(counter.after()).toEqual({ out: 3, wrapped: [] });
  counter.fire('reset');
  counter.fire('up');
  expect(counter.after().out).toBe(1);
});

describe('delay', () => {
  test('gives every event and the number later, or at once with no delay', () => {
    const delay = node('logic/delay', { delay: 0.1, value: 2 });
    delay.fire('trigger', 2);
    const run = delay.step(2);
    delay.set({ value: 7 });
    delay.fire('trigger');
    run.push(...delay.step(10));
    expect(when(run, 'fired')).toEqual([6, 6, 8]);
    expect(of(run).join('')).toBe('222222227777');
    delay.set({ delay: 0, value: 9 });
    delay.fire('trigger');
    expect(delay.after()).toEqual({ out: 9, fired: [1] });
  });

  test('a change of delay neither loses nor repeats an event, and a reset cancels them', () => {
    const delay = node('logic/delay');
    const run = [0.5, 0.5, 0, 1, 0.02, 0.3, 0.3].flatMap((seconds) => {
      delay.set({ delay: seconds });
      delay.fire('trigger');
      return delay.step(3);
    });
    expect(when([...run, ...delay.step(60)], 'fired')).toHaveLength(7);
    delay.fire('trigger');
    delay.step();
    delay.fire('reset');
    expect(when(delay.step(60), 'fired')).toEqual([]);
  });

  test.each(['timer', 'delay'])('closes a loop, with the same timing when it is the %s that is read', (read) => {
    const nodes = {
      timer: { type: 'logic/timer', params: { duration: 0.1 }, inputs: { start: 'delay.fired' } },
      delay: { type: 'logic/delay', params: { delay: 0.05 }, inputs: { trigger: 'timer.ended' } },
      meter: { type: 'test/meter', inputs: { event: read === 'timer' ? 'timer.ended' : 'delay.fired' } },
    };
    const { run, scheduler } = rig(nodes);
    const ends = Array.from({ length: 30 }, () => run() && scheduler.instance('timer').results);
    expect([scheduler.diagnostics, when(ends, 'ended')]).toEqual([[], [6, 16, 26]]);
  });

  test('a loop that doubles its events stops growing', () => {
    const { run, fire } = rig({
      both: { type: 'logic/or', inputs: { first: 'delay.fired', second: 'delay.fired' } },
      delay: { type: 'logic/delay', params: { delay: 0 }, inputs: { trigger: 'both.fired' } },
      meter: { type: 'test/meter', inputs: { event: 'delay.fired' } },
    });
    fire('delay', 'trigger');
    expect(run(20).at(-1).event.length).toBe(100_000);
  });

  test('a flood fires early, with a warning, and none is lost', () => {
    const flood = defineValue({
      doc: 'Fires 40,000 events in each of five steps.',
      inputs: {},
      outputs: { out: output('event', 'Those.') },
      state: () => ({ steps: 0 }),
      value: (_, state) => ({ out: Array(state.steps++ < 5 ? 40_000 : 0).fill(1) }),
    });
    const nodes = {
      flood: { type: 'test/flood' },
      delay: { type: 'logic/delay', inputs: { trigger: 'flood.out' } },
      count: { type: 'logic/counter', inputs: { up: 'delay.fired' } },
      meter: { type: 'test/meter', inputs: { number: 'count.out' } },
    };
    const { run, scheduler } = rig(nodes, { extra: { 'test/flood': flood } });
    expect(run(5).at(-1).number).toBe(120_000);
    expect(scheduler.notices()).toMatchObject([{ node: 'delay', severity: 'warning' }]);
    expect(run(60).at(-1).number).toBe(200_000);
  });
});

describe('envelope', () => {
  const shape = { attack: 0.1, decay: 0.1, sustain: 0.4, release: 0.2 };

  test('rises, falls to the sustain while held, and dies away', () => {
    const envelope = node('logic/envelope', { ...shape, held: true });
    const held = of(envelope.step(60));
    expect([2, 5, 8, 11, 59].map((step) => held[step])).toEqual(near([0.5, 1, 0.7, 0.4, 0.4]));
    envelope.set({ held: false });
    const released = envelope.step(30);
    expect([released[5].out, released[11].out]).toEqual(near([0.2, 0]));
    expect(when(released, 'ended')).toEqual([11]);
  });

  test('a trigger plays it through, from wherever it is, and no attack still reaches 1', () => {
    const envelope = node('logic/envelope', shape);
    envelope.fire('trigger');
    expect(envelope.after(18).out).toBeCloseTo(0.2);
    envelope.fire('trigger');
    const again = envelope.step(40);
    expect([again[2].out, when(again, 'ended')]).toEqual([expect.closeTo(0.6), [23]]);
    envelope.set({ attack: 0, decay: 0, release: 0 });
    envelope.fire('trigger');
    expect(of(envelope.step(3))).toEqual([1, 0.4, 0]);
  });
});

test('hold keeps its number until a trigger, unless it follows', () => {
  const hold = node('logic/hold');
  expect(of(hold.through('value', [1, 2]))).toEqual([1, 1]);
  hold.fire('sample');
  expect(of(hold.through('value', [3, 4]))).toEqual([3, 3]);
  hold.set({ follow: true });
  expect(of(hold.through('value', [5, 6]))).toEqual([5, 6]);
});

describe('sequencer', () => {
  const play = (sequencer, steps) => Array.from({ length: steps }, () => (sequencer.fire('next'), sequencer.after()));

  test.each([
    ['forwards', '1231231', [3, 6]],
    ['backwards', '3213213', [3, 6]],
    ['bounce', '1232123', [4]],
  ])('goes %s', (order, heard, wraps) => {
    const run = play(node('logic/sequencer', { steps: '1 2 3', order }), 7);
    expect([of(run).join(''), when(run, 'wrapped')]).toEqual([heard, wraps]);
  });

  test('random order is seeded, and reaches every step', () => {
    const heard = () => of(play(node('logic/sequencer', { steps: '1 2 3', order: 'random' }), 30));
    expect(heard()).toEqual(heard());
    expect(new Set(heard())).toEqual(new Set([1, 2, 3]));
  });

  test('plays every step that is passed in one, and the first after a reset', () => {
    const sequencer = node('logic/sequencer', { steps: '5 0 6 7' });
    expect(sequencer.after()).toMatchObject({ out: 5, fired: [] });
    sequencer.fire('next', 6);
    expect(sequencer.after()).toEqual({ out: 6, index: 2, fired: [6, 7, 5, 6], wrapped: [1] });
    sequencer.fire('reset');
    expect(play(sequencer, 1)[0]).toMatchObject({ index: 0, fired: [5] });
  });

  test('a typing mistake is a message, and the last steps play on', () => {
    const sequencer = node('logic/sequencer', { steps: '1 2' });
    sequencer.step();
    sequencer.set({ steps: '1 two' });
    expect(sequencer.scheduler.diagnostics[0].message).toMatch(/^Step 2 is "two"/);
    expect(of(play(sequencer, 2))).toEqual([2, 1]);
  });

  test.each([
    ['1,0,0.5', [1, 0, 0.5]],
    ['0.5,1', [0.5, 1]],
    ['[1, 0, .5,]', [1, 0, 0.5]],
    ['0,5; 1\n0,25', [0.5, 1, 0.25]],
    ['−1\t1 / 4 | 50%', [-1, 0.25, 0.5]],
    ['x..X -', [1, 0, 0, 1, 0]],
    ['', /no steps/],
    ['0,5', /one step or two/],
    ['1,,2', /Step 2 is a comma/],
    ['1 1/0', /Step 2/],
    ['x'.repeat(1025), /the most is 1024/],
  ])('reads typed steps, case %#', (typed, wanted) => {
    expect(parseSteps(typed)).toEqual(Array.isArray(wanted) ? wanted : expect.stringMatching(wanted));
  });
});

test('a zone fires once as a position enters and leaves, and its margin absorbs jitter', () => {
  const path = [2, 1.4, 1.55, 1.45, 1.7, 1.55].map((x) => [x, 0, 3]);
  const walk = (params) => node('logic/zone', { centre: [1, 0, 0], ...params }).through('position', path);
  const run = walk({ margin: 0.1 });
  expect([when(run, 'enter'), when(run, 'leave'), of(run, 'count').join('')]).toEqual([[1], [4], '011100']);
  expect(when(walk({}), 'enter')).toEqual([1, 3]);
  expect(of(walk({ shape: 'box', width: 1.2 }), 'count').join('')).toBe('011101');
  expect(when(walk({ shape: 'sphere' }), 'enter')).toEqual([]);
});
