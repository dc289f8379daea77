// What the compiler and the scheduler leave undrawn. savings.spec.ts checks that the pictures are the same for it.
import { expect, test } from 'vitest';
import { isSameDescription } from '../../../src/features/scene/same-description';
import { rig } from '../../support/rig';
import { overClouds, trails, trodden } from './savings';

function drawsOf({ gpu, run }, frames = 1) {
  gpu.draws = [];
  run(frames);
  return gpu.draws;
}

const reasonsOf = ({ scheduler }) => scheduler.plan.passes.map(({ reason }) => reason);
const drawsNoise = ({ source }) => source.includes('fractalNoise(p *');

test('a costly still field under a moving one is drawn once, and again when its knobs turn, with no compile', () => {
  const running = rig(overClouds());
  running.run(3);
  const { compiles } = running.gpu;
  expect(reasonsOf(running)).toEqual(['still', 'output']);
  expect(drawsOf(running, 5).map(drawsNoise)).toEqual([false, false, false, false, false]);
  running.set('clouds', { scale: 3 });
  expect(drawsOf(running, 2).filter(drawsNoise)).toHaveLength(1);
  running.set('clouds', { speed: 1 });
  running.run(2);
  expect(drawsOf(running, 5).filter(drawsNoise)).toHaveLength(5);
  expect(running.gpu.compiles).toBe(compiles);
});

test.each([
  ['moves', { clouds: { type: 'generator/noise' } }],
  ['is cheap', { clouds: { type: 'generator/checker', params: { speed: 0 } } }],
  ['lies under another still one', { wave: { type: 'generator/oscillator', params: { speed: 0 } } }],
  [
    'has a moving value in a knob',
    { lfo: { type: 'value/lfo' }, clouds: { ...overClouds().clouds, inputs: { scale: 'lfo.out' } } },
  ],
])('a field stays fused if it %s', (_, changes) => {
  expect(reasonsOf(rig({ ...overClouds(), ...changes }))).toEqual(['output']);
});

test('a loop that ends at the screen is one draw, and the fader still acts between steps', () => {
  const running = rig(trails());
  running.scheduler.setCorrection({}, { level: 1 });
  running.run(5);
  expect(drawsOf(running).map(({ second }) => second?.spec.forCanvas)).toEqual([true]);
  running.gpu.draws = [];
  running.scheduler.setCorrection({}, { level: 0.25 });
  running.scheduler.pausedFrame();
  expect(running.gpu.draws.map(({ uniforms }) => uniforms.master_level)).toEqual([0.25]);
});

test('footprints and dots are one scatter while they are alike in size, and turning a size compiles nothing', () => {
  const running = rig(trodden());
  const scatters = () => drawsOf(running).filter(({ source }) => source.includes('placeMark('));
  running.run(3);
  const { compiles } = running.gpu;
  expect(scatters().map(({ second }) => second !== undefined)).toEqual([true]);
  running.set('draw', { size: 0.1 });
  expect(scatters().map(({ second }) => second !== undefined)).toEqual([false, false]);
  expect(running.gpu.compiles).toBe(compiles);
});

test('a description is the same if its contents are, whatever its functions, and a new mesh differs', () => {
  const positions = new Float32Array(3);
  const describe = (changes) => ({
    part: { matrix: [1, 2], mesh: { positions }, report() {}, ...changes },
    children: [],
  });
  expect(isSameDescription(describe(), describe())).toBe(true);
  for (const changes of [
    { matrix: [1, 3] },
    { matrix: [1] },
    { tint: 1 },
    { mesh: { positions: new Float32Array(3) } },
  ])
    expect(isSameDescription(describe(), describe(changes))).toBe(false);
});
