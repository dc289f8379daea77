import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { DirtyNodes } from '../../../src/core/runtime/changes/dirty-nodes';
import { PassCache } from '../../../src/core/runtime/changes/pass-cache';
import { Instance } from '../../../src/core/runtime/instance';
import { RecordingGpu, rig } from '../../support/rig';

afterEach(() => vi.restoreAllMocks());

/** A texture holds a digest of everything that went into it. */
class TracingGpu extends RecordingGpu {
  screen = {};

  clear(target = this.screen) {
    target.digest = '';
  }

  show(target) {
    this.screen.digest = target.digest;
  }

  program(spec) {
    const program = super.program(spec);
    const { draw } = program;
    program.draw = (target = this.screen, _layer, _vertices, second) => {
      draw(target);
      const read = Object.values(this.draws.at(-1).uniforms).map((it) => (it?.spec ? (it.digest ?? '') : it));
      for (const written of second ? [target, second] : [target]) {
        const under = spec.drawing.kind === 'scatter' || spec.drawing.adds ? written.digest : '';
        written.digest = createHash('sha1')
          .update(JSON.stringify([spec.source, read, under]))
          .digest('hex');
      }
    };
    return program;
  }
}

const still = { type: 'generator/noise', params: { speed: 0 } };
const screen = (source) => ({ type: 'output/screen', inputs: { source: `${source}.out` } });

function blurs(count, first = still) {
  const nodes = { n0: first };
  for (let n = 1; n <= count; n++) nodes[`n${n}`] = { type: 'image/convolution', inputs: { source: `n${n - 1}.out` } };
  return nodes;
}

function drawsIn({ gpu, run }, frames = 1) {
  gpu.draws = [];
  run(frames);
  return gpu.draws.length;
}

test('a still patch draws nothing, and an edit draws only from there on', () => {
  const running = rig({ ...blurs(6), screen: screen('n6') });
  const all = drawsIn(running);
  running.run(2);
  expect(drawsIn(running, 10)).toBe(0);
  running.set('n0', { scale: 5 });
  expect(drawsIn(running)).toBe(all);
  for (const radius of [0.1, 0.2, 0.3]) {
    running.set('n6', { radius });
    running.run();
  }
  running.set('n6', { radius: 0.4 });
  expect(drawsIn(running)).toBe(running.scheduler.plan.passes.filter(({ node }) => !/^n[0-5]/.test(node)).length);
});

test('a still branch under a moving one is drawn once, and its texture is given up when it moves', () => {
  const over = { type: 'colour/blend', inputs: { base: 'n4.out', layer: 'wave.out' } };
  const after = { type: 'image/convolution', inputs: { source: 'over.out' } };
  const wave = { type: 'generator/oscillator' };
  const running = rig({ ...blurs(4), wave, over, after, screen: screen('after') });
  const all = drawsIn(running);
  const textures = running.gpu.targets.size;
  running.run(2);
  expect(drawsIn(running)).toBe(running.scheduler.plan.passes.filter(({ node }) => !/^n\d/.test(node)).length);
  running.set('n0', { speed: 1 });
  running.run(250);
  expect([drawsIn(running), running.gpu.targets.size]).toEqual([all, textures]);
});

test.each([still, { type: 'generator/noise' }])('50 convolutions need no more textures than 5, from %j', (first) => {
  const [few, many] = [5, 50].map((count) => {
    const running = rig({ ...blurs(count, first), screen: screen(`n${count}`) });
    running.run(5);
    return running.gpu.targets.size;
  });
  expect(many).toBe(few);
});

test('a frame evaluates only the nodes that move, and those that take their values', () => {
  const lfo = { type: 'value/lfo' };
  const last = { type: 'colour/tint', inputs: { source: 'n40.out', amount: 'map.out' } };
  const map = { type: 'value/map', inputs: { value: 'lfo.out' } };
  const running = rig({ ...blurs(40), lfo, map, last, screen: screen('last') });
  expect(running.scheduler.diagnostics).toEqual([]);
  running.run(3);
  const updateInputs = vi.spyOn(Instance.prototype, 'updateInputs');
  running.run(3);
  expect(new Set(updateInputs.mock.contexts.map(({ node }) => node.id))).toEqual(new Set(['lfo', 'map', 'last']));
});

const KINDS = [
  ['generator/noise', 'speed', [], 'scale'],
  ['generator/oscillator', 'speed', [], 'colourSpread'],
  ['image/convolution', 'radius', ['source'], 'radius'],
  ['image/convolution', 'radius', ['source']],
  ['image/raster', '', ['source']],
  ['colour/mix', 'amount', ['a', 'b'], 'amount'],
  ['colour/switch', 'index', ['a', 'b']],
  ['image/feedback', 'keep', ['next']],
  ['image/freeze', 'hold', ['source']],
  ['space/transform', 'rotate', ['source'], 'rotate'],
];
const pick = fc.nat(1000);
const graphs = fc.array(fc.tuple(fc.constantFrom(...KINDS), pick, pick, pick), { minLength: 4, maxLength: 12 });
const actions = fc.array(
  fc.tuple(fc.constantFrom('edit', 'play', 'lfo', 'release', 'wait', 'fast', 'pause', 'restart', 'long'), pick, pick),
  { minLength: 10, maxLength: 25 },
);

function perform(graph, script) {
  const nodes = { lfo: { type: 'value/lfo', params: { speed: 0 } } };
  for (const [n, [[type, knob, fields, wired], ...picks]] of graph.entries()) {
    const sources = fields.map((name, at) => [name, `n${at ? picks[at] % n : n - 1}.out`]);
    const inputs = Object.fromEntries(n > 0 ? sources : []);
    if (type === 'image/feedback' && picks[0] % 2 === 0) inputs.next = `n${graph.length - 1}.out`;
    if (wired && picks[2] % 4 === 0) inputs[wired] = 'lfo.out';
    nodes[`n${n}`] = { type, inputs, params: knob === 'speed' ? { speed: 0 } : {} };
  }
  const gpu = new TracingGpu();
  const { scheduler, show, set } = rig({ ...nodes, screen: screen(`n${graph.length - 1}`) }, { gpu });
  expect(scheduler.diagnostics).toEqual([]);
  // A switch has the texture of a closed branch bound, whatever is in it, and makes no use of it.
  const { renderer } = scheduler;
  const reading = renderer.targets.reading.bind(renderer.targets);
  renderer.targets.reading = (key) => {
    const writer = scheduler.plan.passes.find(({ target }) => target === key);
    return writer?.gate && !renderer.neededPasses(scheduler.plan).includes(writer) ? undefined : reading(key);
  };
  const holder = { kind: 'midi' };
  return script.flatMap(([action, which, how]) => {
    const id = `n${which % graph.length}`;
    const [, knob] = graph[which % graph.length][0];
    const value = knob === 'hold' ? how % 2 === 0 : [0, 0.1, 1][how % 3];
    if (action === 'edit' && knob) set(id, { [knob]: value });
    if (action === 'play' && knob) show.live.claim(`${id}.${knob}`, holder);
    if (action === 'play' && knob) show.live.write(`${id}.${knob}`, holder, value);
    if (action === 'lfo') set('lfo', { speed: how % 2 });
    if (action === 'release') show.live.releaseAll();
    if (action === 'restart') scheduler.restart();
    return Array.from({ length: action === 'long' && how % 4 === 0 ? 125 : 3 }, () => {
      gpu.screen.digest = 'forgotten';
      if (action === 'pause') scheduler.pausedFrame();
      else scheduler.frame(action === 'fast' ? 1 / 144 : 1 / 60);
      return gpu.screen.digest;
    });
  });
}

test('under any edits and gestures, the screen is what drawing everything would give', () => {
  const { forEach } = DirtyNodes.prototype;
  fc.assert(
    fc.property(graphs, actions, (graph, script) => {
      vi.restoreAllMocks();
      const cached = perform(graph, script);
      vi.spyOn(PassCache.prototype, 'due').mockImplementation((passes) => passes);
      vi.spyOn(DirtyNodes.prototype, 'forEach').mockImplementation(function (...given) {
        this.markAll();
        forEach.apply(this, given);
      });
      expect(cached).toEqual(perform(graph, script));
    }),
    { seed: 10, numRuns: 60 },
  );
});
