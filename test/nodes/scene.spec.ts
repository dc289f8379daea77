import { readFileSync } from 'node:fs';
import { expect, glsl, glslPoints, node, test } from '../support/lab';

const shape = (params) => node('scene/shape', params);
const plane = (colour, side, centre = [0, 0, 0]) => shape({ shape: 'plane', colour, size: [side, side, 1], centre });
const unlit = (source, wires = {}) => node('scene/material', { finish: 'unlit' }, { source, ...wires });
const group = (a, b, c?) => node('scene/group', {}, { a, b, ...(c && { c }) });
const view = (source, wires = {}) => node('scene/render', {}, { source, ...wires });
/** The stage is 64 by 32. */
const at = (picture, x, y) => picture.pixel(Math.floor(32 + 16 * x), Math.floor(16 + 16 * y));
const RED = [1, 0, 0, 1];
const GREEN = [0, 1, 0, 1];
const BLUE = [0, 0, 1, 1];
const CLEAR = [0, 0, 0, 0]; // prettier-ignore

test('an unlit plane at z = 0 shows a colour, a field or another view exactly where the stage would', async ({
  lab,
}) => {
  const nodes = {
    grey: plane('#808080', 1, [-1.5, 0, 0]),
    flat: unlit('grey'),
    ramp: glsl('vec4(0.5 + 0.5 * p.xy, 0.25, 1.0)'),
    square: plane('#fff', 2),
    painted: unlit('square', { texture: 'ramp' }),
    inner: view('painted'),
    again: unlit('square', { texture: 'inner' }),
    all: group('flat', 'again'),
    view: view('all'),
  };
  const picture = await lab.picture(nodes, 'view.out');
  expect(at(picture, -1.5, 0).map((part) => Math.round(255 * part))).toEqual([128, 128, 128, 255]);
  expect([at(picture, 0.53, -0.47), at(picture, 1.5, 0)]).toBeNear([[0.766, 0.266, 0.25, 1], CLEAR], 0.006);
});

test('a portal shows the other scene inside its mask only, behind what stands in front, and leads back', async ({
  lab,
}) => {
  const nodes = {
    mask: shape({ shape: 'disc', size: [1.5, 1.5, 1] }),
    far: plane('#0f0', 99, [0, 0, -9]),
    there: unlit('far'),
    portal: node('scene/portal', {}, { mask: 'mask', beyond: 'there' }),
    wall: plane('#f00', 99, [0, 0, -1]),
    post: plane('#00f', 0.25, [0, 0, 1]),
    solids: group('wall', 'post'),
    here: unlit('solids'),
    all: group('here', 'portal'),
    eye: node('scene/viewer', { mode: 'fly', start: [0, 0, 2.7475], lens: 40, speed: 20 }, { world: 'all' }),
    view: view('all', { camera: 'eye' }),
  };
  const picture = await lab.picture(nodes, 'view.out');
  const pixels = Array.from({ length: 64 * 32 }, (_, index) => [
    ((index % 64) - 31.5) / 16,
    ((index >> 6) - 15.5) / 16,
  ]);
  const within = (low, high) =>
    new Set(
      pixels
        .filter((xy) => Math.hypot(...xy) > low && Math.hypot(...xy) < high)
        .map((xy) => String(at(picture, ...xy).map(Math.fround))),
    );
  expect([within(0, 0.15), within(0.33, 0.7), within(0.8, 9)]).toEqual(
    [BLUE, GREEN, RED].map((colour) => new Set([String(colour)])),
  );

  await lab.set('eye', { move: [0, 0, -1] });
  await lab.step(14);
  await lab.set('eye', { move: [0, 0, 0], start: [0, 0, 2.75], speed: 0 });
  await lab.step();
  const beyond = await lab.read();
  expect([at(beyond, 0.5, 0), at(beyond, 1.5, 0)]).toBeNear([RED, GREEN]);
});

test('a plane cuts a solid, copies stand at points in their colours, and a field raises a surface', async ({ lab }) => {
  const nodes = {
    square: plane('#fff', 1),
    white: unlit('square'),
    cut: node('scene/clip', { normal: [1, 0, 0] }, { source: 'white' }),
    spots: glslPoints(
      3,
      'point.position = vec3(-1.5, 0.6 * float(index - 1), 0.0); point.colour = vec4(index, 0, 1 - index, 1); point.life = float(index < 2);',
    ),
    copies: node('scene/instances', { size: 0.4 }, { source: 'white', points: 'spots' }),
    step: glsl('vec4(vec3(p.x > 0.0 && p.y > 0.0), 1.0)'),
    ground: node(
      'scene/surface',
      { size: 1, height: 1, centre: [1.3, -0.5, 0], colour: '#0f0', detail: 16 },
      { altitude: 'step' },
    ),
    hill: unlit('ground'),
    all: group('cut', 'copies', 'hill'),
    view: view('all'),
  };
  const picture = await lab.picture(nodes, 'view.out');
  const seen = [[-0.25, 0], [0.25, 0], [-1.5, -0.6], [-1.5, 0], [-1.5, 0.6], [1.5, 0.2], [0.9, 0.2]]; // prettier-ignore
  expect(seen.map((xy) => at(picture, ...xy))).toBeNear([[1, 1, 1, 1], CLEAR, BLUE, RED, CLEAR, GREEN, CLEAR]);
  await lab.step();
  expect(
    await lab.page.evaluate(() =>
      [0, 16, 272, 288].map((cell) => window.lab.results('ground').out.part.relief.heights[cell]),
    ),
  ).toBeNear([0, 0, 0, 1]);
});

test('a sun lights by the cosine and casts shadows, fog fades into the sky, and knobs make nothing', async ({
  lab,
}) => {
  const nodes = {
    wall: plane('#808080', 3),
    post: shape({ size: [0.6, 0.6, 0.1], centre: [-1, 0, 1], bevel: 0.01 }),
    solids: group('wall', 'post'),
    matte: node('scene/material', { finish: 'matte' }, { source: 'solids' }),
    sun: node('scene/light', { position: [-1, 0, 1], brightness: Math.SQRT2 }),
    sky: node('scene/sky', { zenith: '#00f', horizon: '#00f', fog: 0 }),
    all: group('matte', 'sun', 'sky'),
    view: view('all'),
  };
  const picture = await lab.picture(nodes, 'view.out');
  expect([at(picture, 1, 0), at(picture, 0, 0), at(picture, 1.9, 0)]).toBeNear(
    [[0.502, 0.502, 0.502, 1], [0, 0, 0, 1], BLUE],
    0.005,
  );

  // A picture that has come to rest is given a texture of its own, once.
  await lab.step(3);
  await lab.page.evaluate(() => {
    const gl = window.lab.gpu.renderer.getContext();
    window.made = [];
    for (const name of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer', 'VertexArray'])
      gl[`create${name}`] = () => (window.made.push(name), WebGL2RenderingContext.prototype[`create${name}`].call(gl));
  });
  await lab.set('sky', { fog: 2 });
  await lab.set('post', { bevel: 0.03, colour: '#f008' });
  await lab.set('sun', { softness: 1, radius: 9 });
  await lab.step(3);
  expect(at(await lab.read(), 1, 0)).toBeNear(BLUE, 0.005);
  expect(await lab.page.evaluate(() => window.made)).toEqual([]);

  const before = (await lab.status()).textures;
  await lab.edit(({ nodes: all }) => delete all.probe.inputs);
  expect(before - (await lab.status()).textures).toBeGreaterThanOrEqual(2);
});

test('a stamp hovers, and stays where it is pressed', async ({ lab }) => {
  const stamp = node('scene/stamp', { source: '#f00', picture: '#0f0', centre: [-1, 0, 0] });
  await lab.picture({ stamp }, 'stamp.out');
  await lab.fire('stamp', 'stamp');
  for (const x of [-1, 0, 1]) {
    await lab.set('stamp', { centre: [x, 0, 0] });
    await lab.step();
  }
  const picture = await lab.read();
  expect([-1, 0, 1].map((x) => at(picture, x, 0))).toBeNear([GREEN, RED, GREEN]);
});

test('a model is fitted and drawn, and a bad one is a message on its node that fetches nothing', async ({ lab }) => {
  const gem = readFileSync('src/editor/help/examples/media/gem.gltf');
  const changed = (change) => Buffer.from(JSON.stringify({ ...JSON.parse(String(gem)), ...change }));
  const linked = `${new URL(lab.page.url()).origin}/gem.bin`;
  const assets = {
    'gem.gltf': gem,
    'cut.gltf': gem.subarray(0, 500),
    'linked.gltf': changed({ buffers: [{ byteLength: 488, uri: linked }] }),
    'huge.gltf': changed({ accessors: [{ componentType: 5126, type: 'VEC3', count: 1e9 }] }),
  };
  const fetched = [];
  const note = (request) => fetched.push(request.url());
  lab.page.on('request', note);
  const nodes = { model: node('scene/model', { file: 'gem.gltf', size: 2 }), flat: unlit('model'), view: view('flat') };
  const picture = await lab.picture(nodes, 'view.out', { assets, frames: 2 });
  expect([0, 0.7, 1.3].map((x) => at(picture, x, 0.2)[3])).toEqual([1, 1, 0]);
  for (const [file, cause] of [
    ['cut.gltf', 'is damaged'],
    ['linked.gltf', 'needs the file'],
    ['huge.gltf', 'too many'],
  ]) {
    await lab.set('model', { file });
    await lab.step(2);
    expect((await lab.status()).diagnostics).toMatchObject([
      { node: 'model', message: expect.stringMatching(`^${file}.*${cause}`) },
    ]);
    expect(at(await lab.read(), 0, 0)).toEqual(CLEAR);
  }
  lab.page.off('request', note);
  expect(fetched).not.toContain(linked);
});

test('a scene comes back after the context is lost', async ({ lab }) => {
  const before = await lab.picture({ ball: shape({ shape: 'sphere' }), view: view('ball') }, 'view.out');
  await lab.page.evaluate(() => window.lab.gpu.renderer.getContext().getExtension('WEBGL_lose_context').loseContext());
  await lab.page.waitForFunction(() => window.lab.gpu.generation > 0 && !window.lab.gpu.lost);
  await lab.edit(() => {});
  // Letting go of what the lost context held is an error to the new one, and harms nothing.
  await lab.page.evaluate(() => window.lab.gpu.renderer.getContext().getError());
  await lab.step();
  expect(at(before, 0, 0)[0]).toBeGreaterThan(0.5);
  expect(at(await lab.read(), 0, 0)).toEqual(at(before, 0, 0));
});

test('full lighting keeps light above 1, and simple lighting does not', { tag: '@slow' }, async ({ lab }) => {
  const neon = node('scene/material', { finish: 'matte', glow: 8 }, { source: 'square' });
  const red = async (lighting) =>
    at(
      await lab.picture(
        { square: plane('#ff6010', 1), neon, view: node('scene/render', { lighting }, { source: 'neon' }) },
        'view.out',
      ),
      0,
      0,
    )[0];
  expect([await red('full'), await red('simple')]).toBeNear([2.55, 1], 0.08);
});

for (const antialias of ['on', 'off'])
  test(`a render gives the depth of what it shows, with antialias ${antialias}`, { tag: '@slow' }, async ({ lab }) => {
    const nodes = {
      near: plane('#fff', 0.5, [0, 0, 1]),
      far: plane('#fff', 6, [0, 0, -5]),
      all: group('near', 'far'),
      view: node('scene/render', { antialias }, { source: 'all' }),
    };
    const picture = await lab.picture(nodes, 'view.depth');
    expect([0, 0.8, 1.8].map((x) => at(picture, x, 0)[0])).toBeNear([1.7475, 7.7475, 1000], 0.005);
  });

test('chrome mirrors a field or a studio, and a matte ball is lit by the field', { tag: '@slow' }, async ({ lab }) => {
  const seen = (material, sky) =>
    lab.picture(
      {
        ball: shape({ shape: 'sphere', size: [1.8, 1.8, 1.8] }),
        coated: node('scene/material', material, { source: 'ball' }),
        dark: node('scene/light', { brightness: 0 }),
        halves: glsl('vec4(p.x < 0.0, 0.0, p.x > 0.0, 1.0)'),
        sky: node('scene/sky', { fog: 0 }, { source: 'halves' }),
        all: group('coated', 'dark', sky),
        view: node('scene/render', { lighting: 'full' }, { source: 'all' }),
      },
      'view.out',
    );
  const chrome = { metal: 1, roughness: 0.05 };
  const mirrored = await seen(chrome, 'sky');
  expect([-1.7, -0.5, 0.5].map((x) => at(mirrored, x, 0))).toBeNear([RED, RED, BLUE], 0.06);
  // Half of the sky is red, and a half of white is 0.735 on a display.
  expect(at(await seen({ finish: 'matte' }, 'sky'), 0, 0.5)).toBeNear([0.735, 0, 0.735, 1], 0.03);
  expect(Math.max(...(await seen(chrome)).channel(1))).toBeGreaterThan(1);
});
