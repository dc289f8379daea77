import { describe, expect, test } from 'vitest';
import chain from '../../../patches/chain.json';
import { catalog } from '../../../src/apps/catalog';
import { compile } from '../../../src/core/compile/compile';
import { MINIMUM_LIMITS } from '../../../src/core/compile/plan';
import { patchOf } from '../../support/rig';

const screen = (source) => ({ type: 'output/screen', inputs: { source } });
const plan = (nodes, options) => compile(patchOf(nodes), catalog, options);
const reasons = ({ passes }) => passes.map(({ reason }) => reason);

/** `stage(previous, index)` gives the nodes of one stage, of which the last is its output. */
function series(length, stage) {
  const nodes = { n0: { type: 'generator/noise' } };
  for (let index = 1; index <= length; index++) Object.assign(nodes, stage(`${Object.keys(nodes).at(-1)}.out`, index));
  return { ...nodes, screen: screen(`${Object.keys(nodes).at(-1)}.out`) };
}

const diamond = (left) => (source, index) => ({
  [`l${index}`]: { type: left, inputs: { source } },
  [`r${index}`]: { type: 'colour/tint', inputs: { source } },
  [`m${index}`]: { type: 'colour/mix', inputs: { a: `l${index}.out`, b: `r${index}.out` } },
});

test('the chain is an oscillator and eight colour nodes in one pass', () => {
  const { passes } = compile(chain, catalog);
  const families = passes.map(({ nodes }) => nodes.map((id) => chain.nodes[id].type.split('/')[0]));
  expect(families).toEqual([['generator', ...Array(8).fill('colour'), 'output']]);
});

test('a ladder of 20 diamonds is linear in size, and calls each node once', () => {
  const code = (rungs) =>
    plan(series(rungs, diamond('colour/invert')))
      .passes.map(({ source }) => source)
      .join('');
  expect(code(20).length).toBeLessThan(2 * code(10).length);
  expect(code(20).match(/= \w+_of\(/g)).toHaveLength(62);
});

test('a ladder that samples at ever more positions is refused on a node, with advice', () => {
  const { diagnostics, passes } = plan(series(20, diamond('space/transform')));
  expect(diagnostics[0].message).toMatch(/Put a raster node in between/);
  expect(passes.at(-1).reason).toBe('output');
});

test('the longest chain allowed compiles, in passes that share two textures', () => {
  const { diagnostics, passes, buffers } = plan(
    series(4998, (source, index) => ({ [`n${index}`]: { type: 'colour/invert', inputs: { source } } })),
  );
  expect(diagnostics).toEqual([]);
  expect(new Set(reasons({ passes }))).toEqual(new Set(['size', 'output']));
  expect(new Set([...buffers.values()].map(({ slot }) => slot)).size).toBe(2);
});

test('a pass is cut before it reads more textures than the device has', () => {
  const nodes = series(20, (source, index) => ({
    [`c${index}`]: { type: 'input/image' },
    [`m${index}`]: { type: 'colour/mix', inputs: { a: source, b: `c${index}.out` } },
  }));
  const { passes } = plan(nodes);
  expect(reasons({ passes })).toEqual(['samplers', 'output']);
  for (const { bindings } of passes)
    expect(bindings.filter(({ type }) => type === 'sampler2D').length).toBeLessThanOrEqual(16);
  expect(reasons(plan(nodes, { limits: { ...MINIMUM_LIMITS, samplers: 32 } }))).toEqual(['output']);
});

test('what no output needs is not compiled', () => {
  const { live, passes } = plan({
    a: { type: 'generator/noise' },
    b: { type: 'image/raster', inputs: { source: 'a.out' } },
    screen: screen('a.out'),
  });
  expect([live, passes.length]).toEqual([['a', 'screen'], 1]);
});

test('programs depend on the wires alone, and hold no name or number of the user’s', () => {
  const sources = (ids, scale) => {
    const [a, b] = ids;
    const entries = [
      [a, { type: 'generator/noise', label: '*/', params: { scale } }],
      [b, { type: 'colour/invert', inputs: { source: `${a}.out` } }],
      ['screen', screen(`${b}.out`)],
    ];
    return plan(Object.fromEntries(scale > 1 ? entries.toReversed() : entries)).passes.map(({ source }) => source);
  };
  expect(sources(['z; discard', 'a\n#error'], 7)).toEqual(sources(['a', 'b'], 1));
});

describe('a fault is a diagnostic on its node, and the rest still runs', () => {
  test.each([
    ['an unknown type', { type: 'future/thing' }, /no node of type "future\/thing"/],
    ['a wire to nothing', { type: 'colour/invert', inputs: { source: 'gone.out' } }, /no such node/],
    ['a wire to no output', { type: 'colour/invert', inputs: { source: 'good.left' } }, /no such output/],
    ['a wrong kind of wire', { type: 'generator/noise', inputs: { speed: 'good.out' } }, /not a field/],
    ['a wrong kind of value', { type: 'generator/noise', params: { scale: 'big' } }, /must be a number/],
    ['a value out of range', { type: 'colour/invert', params: { amount: 7 } }, /from 0 to 1\. 1 is used/],
    ['a loop without state', { type: 'colour/invert', inputs: { source: 'bad.out' } }, /part of a loop/],
    ['a refused setting', { type: 'image/convolution', params: { kernel: 'custom', weights: 'a b' } }, /"a"/],
  ])('%s', (_, bad, message) => {
    const mix = { type: 'colour/mix', inputs: { a: 'good.out', b: 'bad.out' } };
    const { diagnostics, passes } = plan({ good: { type: 'generator/rings' }, bad, mix, screen: screen('mix.out') });
    expect(diagnostics).toEqual([expect.objectContaining({ node: 'bad', message: expect.stringMatching(message) })]);
    expect(passes.at(-1).nodes).toEqual(expect.arrayContaining(['good', 'mix', 'screen']));
  });
});

describe('work that every pixel shares', () => {
  const stages = (nodes) => plan(nodes).passes[0].source.split('\n#else\n');
  const wave = { type: 'generator/oscillator' };

  test('is done in the vertex stage, unless a field makes it vary', () => {
    const levels = (inputs) => ({ type: 'colour/levels', inputs: { source: 'wave.out', ...inputs } });
    const inverse = '1.0 / levels1_gamma';
    const constant = stages({ wave, levels: levels({}), screen: screen('levels.out') });
    const varied = stages({ wave, levels: levels({ gamma: 'wave.out' }), screen: screen('levels.out') });
    expect([...constant, ...varied].map((stage) => stage.includes(inverse))).toEqual([true, false, false, true]);
  });

  test('includes whole nodes, up to the first that depends on the place', () => {
    const [vertex, pixel] = stages({
      wave,
      flat: { type: 'generator/constant' },
      hue: { type: 'colour/hue-saturation', inputs: { source: 'flat.out' } },
      blend: { type: 'colour/blend', inputs: { base: 'wave.out', layer: 'hue.out' } },
      screen: screen('blend.out'),
    });
    const called = (stage) => [...new Set(stage.match(/\w+(?=1_of\()/g))].toSorted();
    expect([called(vertex), called(pixel)]).toEqual([
      ['constant', 'hueSaturation'],
      ['blend', 'oscillator'],
    ]);
  });
});

test('a loop that ends at the screen is worked out once, if it is kept at the screen’s size', () => {
  const loop = (resolution) => ({
    noise: { type: 'generator/noise' },
    before: { type: 'image/feedback', params: { resolution }, inputs: { next: 'mix.out' } },
    mix: { type: 'colour/mix', inputs: { a: 'noise.out', b: 'before.out' } },
    screen: screen('mix.out'),
  });
  const withNoise = (resolution) => plan(loop(resolution)).passes.filter(({ nodes }) => nodes.includes('noise')).length;
  expect([withNoise('stage'), withNoise('256 rows')]).toEqual([1, 2]);
});
