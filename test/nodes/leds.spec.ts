import { readFileSync } from 'node:fs';
import { AS_GPU, expect, glsl, patchOf, test } from '../support/lab';

const FIELD = 'vec4(0.5 + 0.6 * sin(3.0 * p + p.yzx), 0.9)';
const field = ([x, y, z]) =>
  [
    [x, y],
    [y, z],
    [z, x],
  ].map(([a, b]) => 0.9 * (0.5 + 0.6 * Math.sin(3 * a + b)));
const clamp = (value) => Math.min(1, Math.max(0, value));

async function light(lab, layout, params = {}, options = {}, source = glsl(FIELD)) {
  const nodes = {
    source,
    layout,
    leds: { type: 'output/leds', params, inputs: { source: 'source.out', layout: 'layout.out' } },
  };
  await lab.open(patchOf(nodes), { ...options, frames: 0 });
  return shine(lab);
}

async function shine(lab, id = 'leds') {
  await lab.call('preload');
  await lab.step(1);
  const { positions, sent, frames } = await lab.call('leds', id);
  const quads = (list) => Array.from({ length: list.length / 4 }, (_, at) => list.slice(4 * at, 4 * at + 4));
  return { places: quads(positions), sent: quads(sent), frames };
}

const worst = ({ places, sent }, expected) =>
  Math.max(
    ...places.flatMap((place, led) =>
      expected(place).map((value, channel) => Math.abs(255 * value - sent[led][channel])),
    ),
  );

test('each LED has the field’s value at its own place, with gamma applied once, cut or not', async ({ lab }) => {
  for (const options of [{}, { cut: 'all' }, { device: { ...AS_GPU } }]) {
    const lit = await light(lab, { type: 'layout/holohedron' }, {}, options);
    expect(lit.places).toHaveLength(2000);
    expect(worst(lit, (place) => field(place).map((value) => clamp(value) ** 2.2))).toBeLessThan(0.7);
    expect(worst(lit, ([x, y]) => field([x, y, 0]).map((value) => clamp(value) ** 2.2))).toBeGreaterThan(100);
    expect(lit.frames).toEqual([lit.sent.flatMap((colour) => colour.slice(0, 3))]);
  }
});

test('balance, brightness and a white channel', async ({ lab }) => {
  const lit = await light(
    lab,
    { type: 'layout/sphere' },
    { gamma: 2, balance: [1, 0.9, 0.7], brightness: 0.5, white: 'last' },
  );
  const expected = (place) => {
    const power = field(place).map((value, channel) => 0.5 * (clamp(value) * [1, 0.9, 0.7][channel]) ** 2);
    return [...power.map((value) => value - Math.min(...power)), Math.min(...power)];
  };
  expect(worst(lit, expected)).toBeLessThan(0.7);
});

test('a layout is placed, fitted to the picture’s width, and swapped without compiling anything', async ({ lab }) => {
  const lit = await light(
    lab,
    { type: 'layout/strip', params: { count: 3 } },
    { fit: 'picture width', scale: 0.5, centre: [0.25, 0.5, 0] },
  );
  expect(lit.places.map((place) => place.slice(0, 2))).toBeNear([
    [-0.75, 0.5],
    [0.25, 0.5],
    [1.25, 0.5],
  ]);
  await lab.edit(({ nodes }) => (nodes.layout = { type: 'layout/ring', params: { count: 500 } }));
  const { compiled } = await lab.status();
  const swapped = await shine(lab);
  expect(worst(swapped, (place) => field(place).map((value) => clamp(value) ** 2.2))).toBeLessThan(0.7);
  expect([swapped.places.length, (await lab.status()).compiled]).toEqual([500, compiled]);
});

test('a layout file lights with its gaps, and a bad one says where it is bad', async ({ lab }) => {
  const assets = {
    'good.csv': Buffer.from('index;x;y\n0;0;0\n2;4,5;0\n'),
    'bad.csv': Buffer.from('x,y\n1,2\n3,n/a\n'),
  };
  const lit = await light(
    lab,
    { type: 'layout/file', params: { file: 'good.csv' } },
    {},
    { assets },
    glsl('vec4(1.0)'),
  );
  expect([lit.places.map(([x]) => x), lit.frames]).toEqual([[-1, 0, 1], [[255, 255, 255, 0, 0, 0, 255, 255, 255]]]);
  await lab.set('layout', { file: 'bad.csv' });
  expect((await shine(lab)).frames).toEqual(lit.frames);
  expect((await lab.status()).diagnostics).toMatchObject([
    { node: 'layout', message: expect.stringContaining('bad.csv line 3') },
  ]);
});

test('the example’s plane lights one face of the tetrahedron', async ({ lab }) => {
  const patch = JSON.parse(readFileSync('patches/tetra-plane.json', 'utf8'));
  patch.nodes.leds.inputs.layout = 'form.out';
  await lab.open(patch, { frames: 0 });
  const { places, sent } = await shine(lab);
  const fromFace = ([x, y, z]) => Math.abs(x + y + z + 1) / Math.sqrt(3);
  const reds = (near) => sent.filter((_, led) => near(fromFace(places[led]))).map(([red]) => red);
  const onFace = reds((distance) => distance < 1e-4);
  expect([onFace.length >= 500, new Set(onFace)]).toEqual([true, new Set([255])]);
  expect(new Set(reds((distance) => distance > 0.2))).toEqual(new Set([0]));
});
