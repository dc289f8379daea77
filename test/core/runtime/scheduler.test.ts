import { expect, test } from 'vitest';
import { defineField, defineValue, field, output } from '../../../src/core/node';
import { Clock, MAX_STEPS } from '../../../src/core/runtime/clock';
import { patchOf, rig, watch } from '../../support/rig';

const screen = (source) => ({ type: 'output/screen', inputs: { source } });
const loop = () => ({
  noise: { type: 'generator/noise' },
  trail: { type: 'image/feedback', inputs: { next: 'mix.out' } },
  mix: { type: 'colour/mix', inputs: { a: 'noise.out', b: 'trail.out' } },
  screen: screen('mix.out'),
});
const counter = defineValue({
  doc: 'Counts steps.',
  inputs: {},
  outputs: { out: output('number', 'The count.') },
  state: () => ({ steps: 0 }),
  value: (_, state) => ({ out: state.steps++ }),
});

test.each([24, 30, 60, 144])('two seconds are 120 steps at %i Hz', (hertz) => {
  const running = watch({ count: { type: 'test/counter' } }, 'count.out', 'number', {
    extra: { 'test/counter': counter },
  });
  expect(running.run(2 * hertz + 1, hertz).at(-1)).toBe(120);
});

test('jitter at 60 Hz gives one step a frame, and a stall a bounded number', () => {
  const clock = new Clock();
  const counts = Array.from({ length: 600 }, (_, frame) => clock.advance(1 / 60 + (frame % 2 ? 0.004 : -0.004)).length);
  expect(new Set(counts)).toEqual(new Set([1]));
  expect(clock.advance(3600)).toHaveLength(MAX_STEPS);
  expect(clock.seconds).toBeGreaterThan(3600);
});

test('turning a knob and running on create nothing on the GPU', () => {
  const { gpu, set, run } = rig(loop());
  run(2);
  const created = gpu.created;
  for (let scale = 1; scale < 20; scale++) {
    set('noise', { scale });
    run();
  }
  expect(gpu.created).toBe(created);
  expect(gpu.draws.findLast(({ target }) => target).uniforms.noise1_scale).toBe(19);
});

test('state is kept across edits, even while unwired, and dropped with its patch, or at a restart once its node has gone', () => {
  const { gpu, edit, run, scheduler } = rig(loop());
  const held = gpu.stateTargets;
  edit(({ nodes }) => (nodes.screen.inputs.source = 'noise.out'));
  edit(({ nodes }) => (nodes.screen.inputs.source = 'trail.out'));
  expect([held.size, gpu.stateTargets]).toEqual([2, held]);
  scheduler.open(patchOf(loop()));
  run(5);
  expect([...gpu.targets].filter((target) => held.has(target))).toEqual([]);
  edit((patch) => (patch.nodes = { screen: { type: 'output/screen' } }));
  expect([gpu.targets.size, gpu.programs.size]).toEqual([2, 1]);
  scheduler.restart();
  edit((patch) => (patch.stage = [8, 8]));
  expect(gpu.targets.size).toBe(0);
});

test('the last good plan draws until the next has compiled', () => {
  const { gpu, edit, run } = rig({ noise: { type: 'generator/noise' }, screen: screen('noise.out') });
  gpu.compiled = false;
  edit(({ nodes }) => (nodes.noise.type = 'generator/rings'));
  run(3);
  expect(gpu.draws.map(({ source }) => source.includes('noise1'))).toEqual([true, true, true]);
  gpu.compiled = true;
  run();
  expect(gpu.draws.at(-1).source).toContain('rings1');
});

test('a shader that the driver refuses is attributed to its node, which is bypassed', () => {
  const broken = defineField({ doc: 'Broken.', inputs: { source: field('In.') }, glsl: () => 'nonsense' });
  const { gpu, edit, run, scheduler } = rig(
    { noise: { type: 'generator/noise' }, screen: screen('noise.out') },
    { extra: { 'test/broken': broken } },
  );
  gpu.refuses = 'nonsense';
  edit(({ nodes }) =>
    Object.assign(nodes, { bad: { type: 'test/broken', inputs: { source: 'noise.out' } }, screen: screen('bad.out') }),
  );
  run();
  expect(scheduler.diagnostics).toMatchObject([{ node: 'bad', severity: 'error' }]);
  expect(gpu.draws.at(-1).source).toMatch(/broken1_of\(p, noise1\)/);
});

test('a node that throws says why, and the others go on', () => {
  const thrower = defineValue({
    doc: 'Throws.',
    inputs: {},
    outputs: { out: output('number', 'Nothing.') },
    value: () => {
      throw new Error('No good.');
    },
  });
  const nodes = {
    bad: { type: 'test/thrower' },
    sum: { type: 'value/maths', params: { a: 2, b: 3 }, inputs: { a: 'bad.out' } },
  };
  const { run, scheduler } = watch(nodes, 'sum.out', 'number', { extra: { 'test/thrower': thrower } });
  expect(run()).toEqual([6]);
  expect(scheduler.instance('bad').notice()).toEqual({ severity: 'error', message: 'No good.' });
});

test('a branch that a switch does not show is not drawn', () => {
  const { gpu, set, run } = rig({
    ...loop(),
    choose: { type: 'colour/switch', inputs: { b: 'trail.out' } },
    screen: screen('choose.out'),
  });
  const draws = () => {
    gpu.draws.length = 0;
    run();
    return gpu.draws.length;
  };
  expect(draws()).toBe(1);
  set('choose', { index: 1 });
  expect(draws()).toBe(3);
});

test('a wire with a depth adds to the parameter', () => {
  const nodes = {
    two: { type: 'value/number', params: { value: 2 } },
    sum: { type: 'value/number', params: { value: 1 }, inputs: { value: 'two.out' }, depths: { value: 0.25 } },
  };
  expect(watch(nodes, 'sum.out').run()).toEqual([1.5]);
});

test('a pause stops state and rests devices, but an edit still shows and a new loop gets its first step', () => {
  const calls = [];
  const video = {
    load: (file) => calls.push(file),
    follow: (_, speed) => calls.push(speed),
    duration: 9,
    picture: () => {},
  };
  const silence = { load() {}, play() {}, played() {}, stop() {}, duration: 0 };
  const nodes = { ...loop(), film: { type: 'input/video', params: { file: 'a' } }, screen: screen('film.out') };
  const { gpu, scheduler, run, set, edit } = rig(nodes, { devices: { video: () => video, soundtrack: () => silence } });
  run(3);
  expect(calls.at(-1)).toBe(1);
  scheduler.pausedFrame();
  expect(calls.at(-1)).toBe(0);
  set('film', { file: 'b' });
  scheduler.pausedFrame();
  expect(calls).toContain('b');
  edit((patch) => (patch.nodes.screen.inputs.source = 'mix.out'));
  gpu.draws.length = 0;
  for (let frame = 0; frame < 5; frame++) scheduler.pausedFrame();
  expect(gpu.draws.filter(({ target }) => target?.spec.state)).toHaveLength(1);
});
