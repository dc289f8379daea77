import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineField } from '../../../src/core/node';
import { time } from '../../../src/core/node/ports';
import { FramePacer } from '../../../src/core/runtime/frame-pacer';
import { EXAMPLE_FILES } from '../../support/examples';
import { rig } from '../../support/rig';

const DAYS_30 = 30 * 24 * 3600;

const stub = () => new Proxy({}, { get: () => () => undefined });

/** Returns the worst relative error that 32-bit floats make in any uniform's change from one frame to the next. */
function worstRoundingError({ nodes, ...sections }, startSeconds, extra = {}) {
  const { gpu, run } = rig(nodes, {
    sections,
    startSeconds,
    extra,
    devices: { camera: stub, leds: stub, text: stub, tracker: () => new Promise(() => {}), waitFor() {} },
  });
  Object.assign(gpu, { picture: stub, reader: stub });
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

test.each(EXAMPLE_FILES)('after 30 days, floats keep every motion of %s smooth', (name) => {
  expect(worstRoundingError(JSON.parse(readFileSync(`patches/${name}`, 'utf8')), DAYS_30)).toBeLessThan(0.02);
});

test('a clock that is handed to a shader as it is would fail that', () => {
  const raw = defineField({ doc: '', inputs: { time: time() }, glsl: (inputs) => `vec4(${inputs.time})` });
  const patch = {
    nodes: { raw: { type: 'test/raw' }, screen: { type: 'output/screen', inputs: { source: 'raw.out' } } },
  };
  expect([0, DAYS_30].map((start) => worstRoundingError(patch, start, { 'test/raw': raw }) > 0.02)).toEqual([
    false,
    true,
  ]);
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
    let freeAt = 0;
    let frames = 0;
    let longestWait = 0;
    const pacer = new FramePacer({
      fence: () => {
        const due = (freeAt = Math.max(freeAt, now) + cost);
        return () => now >= due;
      },
    });
    for (; now < 10_000; now += 1000 / 60) {
      if (!pacer.shouldDraw(now, yields)) continue;
      pacer.frameSubmitted(now);
      frames++;
      if (now > 2000) longestWait = Math.max(longestWait, freeAt - now);
    }
    return { rate: Math.round(frames / 10), queued: Math.ceil(longestWait / cost - 0.01) };
  };
  expect(drive(5, true)).toEqual({ rate: 60, queued: 1 });
  expect(drive(250, false)).toEqual({ rate: 4, queued: 2 });
  expect(drive(250, true)).toEqual({ rate: 2, queued: 1 });
});
