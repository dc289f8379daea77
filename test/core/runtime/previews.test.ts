import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Previews } from '../../../src/core/runtime/previews';
import { rig } from '../../support/rig';

const { nodes: RIVERS } = JSON.parse(readFileSync('patches/rivers.json', 'utf8'));

function previewing(nodes, wires, options) {
  const running = rig(nodes, options);
  const { gpu, scheduler } = running;
  gpu.reader = () => {
    let waiting = false;
    return {
      request: () => (waiting = true),
      take: () => (waiting ? ((waiting = false), new Uint8Array(4)) : undefined),
      dispose() {},
    };
  };
  const previews = new Previews(scheduler, gpu);
  const shown = Object.fromEntries(wires.map((wire) => [wire, []]));
  previews.setRequests(
    wires.map((wire) => ({ wire, size: [176, 88], precision: 'byte', show: (data) => shown[wire].push(data) })),
  );
  const run = (frames, hertz = 60) => {
    for (let frame = 0; frame < frames; frame++) {
      scheduler.frame(1 / hertz);
      previews.tick(1 / hertz);
    }
  };
  return { ...running, previews, shown, run };
}

test('previews leave the output’s draws as they were, and write none of its textures', () => {
  const wires = ['altitude.out', 'particles.out', 'footprint.out', 'spread.out', 'draw.out'];
  const plain = previewing(RIVERS, []);
  const watched = previewing(RIVERS, wires);
  const own = new Set([undefined, ...watched.gpu.targets]);
  const drawn = ({ gpu }, keep = () => true) =>
    gpu.draws
      .filter(keep)
      .map(({ source, target, uniforms }) => JSON.stringify([source.length, target?.handle, uniforms]));
  for (const each of [plain, watched]) each.run(40);
  expect(drawn(watched, ({ target }) => own.has(target))).toEqual(drawn(plain));
  for (const wire of wires) expect(watched.shown[wire].at(-1), wire).toBeInstanceOf(Uint8Array);
});

test('previews give way while frames are late, compile nothing in a show, and leave nothing behind', () => {
  const wires = ['altitude.out', 'spread.out', 'beds.out', 'draw.out'];
  const { run, shown, gpu, previews, edit } = previewing(RIVERS, wires);
  const programs = gpu.programs.size;
  const targets = gpu.targets.size;
  const count = (hertz) => {
    run(90, hertz);
    const before = Object.values(shown).flat().length;
    run(40, hertz);
    return Object.values(shown).flat().length - before;
  };
  expect(count(60)).toBeGreaterThan(3 * count(20));
  previews.mayCompile = false;
  edit(({ nodes }) => (nodes.beds.params.ramp = 'neon'));
  const created = gpu.created;
  run(30);
  expect(gpu.created).toBe(created);
  previews.clear();
  expect([gpu.programs.size, gpu.targets.size]).toEqual([programs, targets]);
});

test('a node that no output needs is previewed by a copy, and a simulation is left paused', () => {
  const nodes = { clock: { type: 'input/time' }, crowd: { type: 'points/particles' } };
  const { run, previews, scheduler, shown } = previewing(nodes, ['clock.out', 'crowd.out']);
  run(61);
  expect(previews.valueOn('clock.out')).toBeCloseTo(1);
  expect([scheduler.result('clock.out'), shown['crowd.out']]).toEqual([undefined, ['not running']]);
});

test('on a slow machine, a node that has just begun to run gets its picture before the others get new ones', () => {
  const noises = Object.fromEntries([...'abcdef'].map((id) => [id, { type: 'generator/noise' }]));
  const nodes = { ...noises, loop: { type: 'image/feedback' }, screen: { type: 'output/screen' } };
  const { run, shown, edit } = previewing(nodes, ['a.out', 'b.out', 'c.out', 'loop.out', 'd.out', 'e.out', 'f.out']);
  for (let frame = 0; frame < 100 && shown['d.out'].length === 0; frame++) run(1, 2);
  expect(shown['loop.out']).toEqual(['not running']);
  edit((patch) => (patch.nodes.screen.inputs = { source: 'loop.out' }));
  for (let frame = 0; frame < 100 && shown['loop.out'].length === 1; frame++) run(1, 2);
  expect(shown['loop.out'][1]).toBeInstanceOf(Uint8Array);
  expect(shown['a.out']).toHaveLength(1);
});

test('a sound input that no output needs says so, instead of showing silence', () => {
  const devices = { soundInput: () => ({ analyse: () => ({ level: 0 }), sleep() {}, reset() {}, dispose() {} }) };
  const { run, previews, shown } = previewing({ sound: { type: 'input/sound' } }, ['sound.level'], { devices });
  run(2);
  expect([previews.valueOn('sound.level'), shown['sound.level'].at(-1)]).toEqual([undefined, 'not running']);
});
