import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineField } from '../../../src/core/node';
import { time } from '../../../src/core/node/ports';
import { FramePacer } from '../../../src/core/runtime/frame-pacer';
import { rig } from '../../support/rig';

const DAYS_30 = 30 * 24 * 3600;

const silent = () => new Proxy({}, { get: () => () => undefined });

/** Of every number that a pass is given: how much of its steady change from frame to frame 32-bit floats get wrong. */
function coarseness({ nodes, ...sections }, startSeconds, extra = {}) {
  const { gpu, run } = rig(nodes, {
    sections,
    startSeconds,
    extra,
    devices: { camera: silent, leds: silent, text: silent },
  });
  Object.assign(gpu, { picture: silent, reader: silent });
  run(20);
  const [before, after] = [0, 1].map(() => {
    gpu.draws = [];
    run();
    return gpu.draws
      .flatMap(({ uniforms }) => Object.values(uniforms).flat())
      .filter((value) => typeof value === 'number');
  });
  const errors = before.map((from, at) =>
    Math.abs((Math.fround(after[at]) - Math.fround(from)) / (after[at] - from) - 1),
  );
  return Math.max(0, ...errors.filter((_, at) => Math.abs(after[at] - before[at]) > 1e-4));
}

test.each(readdirSync('patches'))('after 30 days, floats keep every motion of %s smooth', (name) => {
  expect(coarseness(JSON.parse(readFileSync(`patches/${name}`, 'utf8')), DAYS_30)).toBeLessThan(0.02);
});

test('a clock that is handed to a shader as it is would fail that', () => {
  const raw = defineField({ doc: '', inputs: { time: time() }, glsl: (inputs) => `vec4(${inputs.time})` });
  const patch = {
    nodes: { raw: { type: 'test/raw' }, screen: { type: 'output/screen', inputs: { source: 'raw.out' } } },
  };
  expect([0, DAYS_30].map((start) => coarseness(patch, start, { 'test/raw': raw }) > 0.02)).toEqual([false, true]);
});

test('the very first frame of a large layout reads all of its LEDs', () => {
  const nodes = {
    form: { type: 'layout/holohedron', params: { count: 2000 } },
    leds: { type: 'output/leds', inputs: { layout: 'form.out' } },
  };
  const { gpu, run } = rig(nodes, { devices: { leds: () => ({ configure() {}, notice() {} }) } });
  const read = [];
  gpu.picture = () => ({ upload() {}, dispose() {} });
  gpu.reader = ({ spec }) => ({ request: () => read.push(spec.size), take() {}, dispose() {} });
  run();
  expect(read).toEqual([[512, 4]]);
});

test('a slow GPU is given a short queue, and rests while the user is at work', () => {
  /** Ticks at 60 Hz for ten seconds over a GPU that takes `cost` a frame. */
  const drive = (cost, yields) => {
    let now = 0;
    let free = 0;
    let frames = 0;
    let latest = 0;
    const pace = new FramePacer({
      fence: () => {
        const due = (free = Math.max(free, now) + cost);
        return () => now >= due;
      },
    });
    for (; now < 10_000; now += 1000 / 60) {
      if (!pace.admits(now, yields)) continue;
      pace.drew(now);
      frames++;
      if (now > 2000) latest = Math.max(latest, free - now);
    }
    return { rate: Math.round(frames / 10), queued: Math.ceil(latest / cost - 0.01) };
  };
  expect(drive(5, true)).toEqual({ rate: 60, queued: 1 });
  expect(drive(250, false)).toEqual({ rate: 4, queued: 2 });
  expect(drive(250, true)).toEqual({ rate: 2, queued: 1 });
});
