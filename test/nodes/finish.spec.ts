import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { AS_GPU, expect, glsl, node, patchOf, SLOW, test } from '../support/lab';

const toLight = (shown) => (shown < 0.04045 ? shown / 12.92 : ((shown + 0.055) / 1.055) ** 2.4);
const sum = (values) => values.reduce((all, value) => all + value, 0);
const energy = (picture) => sum(picture.channel(0).map((red, at) => toLight(red * picture.data[4 * at + 3])));
const after = (code, type, params = {}, wires = {}, more = {}) => ({
  from: glsl(code),
  it: node(type, params, { source: 'from', ...wires }),
  ...more,
});
const ORIGIN = [[0, 0, 0]];
const hueOf = ([red, green, blue]) => (green - blue) / (red - blue);
/** One bright pixel, which moves a pixel to the right in each step. */
const SPARK = 'vec4(vec3(8.0 * float(floor(p.xy / PIXEL + 0.25) == vec2(round(60.0 * t), 3.0))), 1.0)';

for (const [name, stage, device] of [
  ['an even stage', [256, 128], {}],
  ['an odd one, in half floats', [213, 119], AS_GPU],
])
  test(`bloom keeps its light, and a moving point does not flicker, on ${name}`, SLOW, async ({ lab }) => {
    const nodes = after(SPARK, 'finish/bloom', { amount: 1, threshold: 1, radius: 1 });
    await lab.open(patchOf(nodes, 'it.out', stage), { device });
    const near = [];
    for (let step = 0; step < 9; step++) {
      const picture = await lab.read();
      expect(energy(picture) / toLight(8)).toBeNear(1, 0.02);
      near.push(toLight(picture.pixel((stage[0] >> 1) + step, (stage[1] >> 1) + 16)[0]));
      expect(toLight(picture.at(0.6, 0)[0])).toBeGreaterThan(1e-4);
      await lab.step();
    }
    expect(Math.max(...near) / Math.min(...near)).toBeLessThan(1.15);
  });

test('bloom leaves the source whole in space, and what is below its threshold alone', async ({ lab }) => {
  const nodes = after('vec4(0.2, 0.1, 0.1 + 0.2 * p.z, 1.0)', 'finish/bloom', { threshold: 0.8, amount: 1 });
  expect(
    await lab.sample(nodes, 'it.out', [
      [0, 0, 0],
      [0, 0, 1],
    ]),
  ).toBeNear([
    [0.2, 0.1, 0.1, 1],
    [0.2, 0.1, 0.3, 1],
  ]);
});

for (const curve of ['filmic', 'agx'])
  test(`the ${curve} tone map rises to white, and keeps orange orange`, SLOW, async ({ lab }) => {
    const places = [0, 0.2, 0.5, 1, 2, 4, 200].map((x) => [x, 0]);
    const toned = (params) =>
      lab.sample(
        after('vec4(p.x * vec3(1.0, 0.4, 0.05), 1.0)', 'finish/tone-map', { curve, ...params }),
        'it.out',
        places,
      );
    const colours = await toned({});
    expect(colours.map(([red]) => red)).toEqual(colours.map(([red]) => red).toSorted((a, b) => a - b));
    expect([colours[0], colours[6]]).toBeNear(
      [
        [0, 0, 0, 1],
        [1, 1, 1, 1],
      ],
      0.01,
    );
    expect(colours.slice(1, 6).map(hueOf)).toBeNear(Array(5).fill(0.35 / 0.95), 0.005);
    expect(hueOf((await toned({ keepHue: 0 }))[5])).toBeGreaterThan(0.5);
    const grey = (shown, exposure) =>
      lab.sample(after(`vec4(vec3(${shown}), 1.0)`, 'finish/tone-map', { curve, exposure }), 'it.out', ORIGIN);
    expect((await grey(0.4614, 0))[0][0]).toBeNear(0.49, 0.02);
    expect(await grey(0.4614 * 0.5 ** (1 / 2.25), 1)).toBeNear(await grey(0.4614, 0), 0.002);
  });

const look = ([red, green, blue]) => [red ** 2 * (1 - 0.3 * blue), 0.5 + 0.5 * Math.sin(5 * green + red), red * green];
const lattice = (size) =>
  Array.from({ length: size ** 3 }, (_, at) =>
    look([1, size, size ** 2].map((stride) => (Math.floor(at / stride) % size) / (size - 1))),
  );
const rows = (colours) => colours.map((colour) => colour.map((part) => part.toFixed(6)).join(' ')).join('\n');
const pngOf = (side, colours) =>
  PNG.sync.write(
    Object.assign(new PNG({ width: side, height: side }), {
      data: Buffer.from(colours.flatMap((colour) => [...colour.map((part) => Math.round(255 * part)), 255])),
    }),
  );
const LUTS = {
  '3d.cube': [`LUT_3D_SIZE 5\n${rows(lattice(5))}\n`, '-vf lut3d=file=3d.cube:interp=tetrahedral'],
  '1d.cube': [
    `LUT_1D_SIZE 9\n${rows(Array.from({ length: 9 }, (_, at) => look(Array(3).fill(at / 8))))}\n`,
    '-vf lut1d=file=1d.cube',
  ],
  'hald.png': [pngOf(8, lattice(4)), '-i hald.png -filter_complex haldclut=interp=tetrahedral'],
};

for (const [file, [content, filter]] of Object.entries(LUTS))
  test(`${file} gives what ffmpeg does, within 1 in 255`, SLOW, async ({ lab }) => {
    const colours = Array.from({ length: 64 * 64 }, (_, at) =>
      [37, 101, 173].map((step, channel) => ((at * step + (at >> 8) * 29 * channel) % 256) / 255),
    );
    const assets = { [file]: Buffer.from(content), 'in.png': pngOf(64, colours) };
    for (const [name, bytes] of Object.entries(assets)) writeFileSync(test.info().outputPath(name), bytes);
    const theirs = execFileSync('ffmpeg', `-v error -i in.png ${filter} -f rawvideo -pix_fmt rgba -`.split(' '), {
      cwd: test.info().outputPath(),
    });
    const nodes = {
      image: node('input/image', { file: 'in.png' }),
      it: node('finish/lut', { file }, { source: 'image' }),
    };
    await lab.open(patchOf(nodes, 'it.out', [64, 64]), { assets });
    await lab.preload();
    await lab.step();
    const ours = await lab.read();
    const errors = colours.flatMap((_, at) =>
      ours
        .pixel(at % 64, 63 - (at >> 6))
        .map((part, channel) => Math.abs(Math.round(255 * part) - theirs[4 * at + channel])),
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
  });

test('a grade does nothing at first, and then what each knob says', SLOW, async ({ lab }) => {
  const graded = async (params) =>
    lab.sample(
      after('vec4(p.xxx, 1.0)', 'finish/grade', params),
      'it.out',
      [0, 0.25, 0.5, 1].map((x) => [x, 0]),
    );
  const reds = async (params) => (await graded(params)).map(([red]) => red);
  expect(await reds({ curves: 'on' })).toBeNear([0, 0.25, 0.5, 1]);
  expect(await reds({ lift: 0.2, gain: 0.6 })).toBeNear([0.2, 0.3, 0.4, 0.6]);
  expect(await reds({ gamma: 2 })).toBeNear([0, 0.5, Math.SQRT1_2, 1]);
  expect(await reds({ curves: 'on', red: [0.1, 0.6, 0.9] })).toBeNear([0, 0.1, 0.6, 1]);
  const [red, green, blue] = (await graded({ temperature: 1 }))[2];
  expect([red > 0.55, blue < 0.4]).toEqual([true, true]);
  expect(0.2126 * red + 0.7152 * green + 0.0722 * blue).toBeNear(0.5);
});

test('a vignette is half way at its radius, along z too', SLOW, async ({ lab }) => {
  const nodes = after('vec4(1.0)', 'finish/vignette', { amount: 0.8, radius: 1, softness: 0.5, roundness: 0 });
  const places = [
    [0, 0, 0],
    [0, 1, 0],
    [2, 0, 0],
    [0, 0, 1],
    [0, 3, 0],
  ];
  expect((await lab.sample(nodes, 'it.out', places)).map(([red]) => red)).toBeNear([1, 0.6, 0.6, 0.6, 0.2]);
});

test('grain strays by its amount, spares black, and changes', SLOW, async ({ lab }) => {
  const nodes = after('vec4(0.5, 0.0, 0.0, 1.0)', 'finish/grain', { amount: 0.05 });
  const first = await lab.picture(nodes, 'it.out', { stage: [128, 64] });
  expect([first.mean(), first.mean(1)]).toBeNear([0.5, 0], 0.003);
  expect(Math.sqrt(sum(first.channel(0).map((red) => (red - 0.5) ** 2)) / 128 / 64)).toBeNear(0.05, 0.004);
  await lab.step(4);
  expect((await lab.read()).meanDifference(first)).toBeGreaterThan(0.01);
});

test('a chromatic shift moves red one way and blue the other', SLOW, async ({ lab }) => {
  const shifted = (params) =>
    lab.sample(after('vec4(p.xxx, 1.0)', 'finish/chromatic-shift', { amount: 0.1, ...params }), 'it.out', [[0.5, 0]]);
  expect([await shifted({ mode: 'linear' }), await shifted({})]).toBeNear([
    [0.4, 0.5, 0.6, 1],
    [0.45, 0.5, 0.55, 1],
  ]);
});

test('a glitch breaks more as its amount rises, and nothing at 0', SLOW, async ({ lab }) => {
  const brokenShare = async (amount) => {
    const picture = await lab.picture(after('vec4(p.xxx, 1.0)', 'finish/glitch', { amount, size: 0.02 }), 'it.out', {
      stage: [64, 256],
    });
    return (
      picture.channel(0).filter((red, at) => Math.abs(red - picture.position(at % 64, 0)[0]) > 1e-4).length / 64 / 256
    );
  };
  expect(await brokenShare(0)).toBe(0);
  expect([await brokenShare(0.2), await brokenShare(0.6)]).toBeNear([0.25, 0.65], 0.13);
});

for (const pattern of ['dots', 'lines', 'ordered', 'stipple'])
  test(`a dither of ${pattern} keeps each tone, in black and white`, SLOW, async ({ lab }) => {
    const picture = await lab.picture(
      after('vec4(0.25, 0.7, 0.0, 1.0)', 'finish/dither', { pattern, size: 0.2 }),
      'it.out',
      { stage: [512, 512] },
    );
    expect([0, 1, 2].map((channel) => picture.mean(channel))).toBeNear([0.25, 0.7, 0], 0.025);
    expect(picture.channel(0).filter((red) => red > 0 && red < 1).length / 512 ** 2).toBeLessThan(0.1);
  });

test('motion blur streaks along its way only, and keeps the light', SLOW, async ({ lab }) => {
  const streaked = (params) =>
    lab.picture(
      after('vec4(vec3(step(length(p.xy - vec2(0.6, 0.0)), 0.06)), 1.0)', 'finish/motion-blur', {
        amount: 0.8,
        ...params,
      }),
      'it.out',
      { stage: [256, 128] },
    );
  const reaches = (picture) =>
    [
      [0.78, 0],
      [0.58, 0.17],
      [0.45, 0],
    ].map((at) => picture.at(...at)[0] > 0.1);
  const plain = await streaked({ amount: 0 });
  const across = await streaked({});
  expect(energy(across) / energy(plain)).toBeNear(1, 0.01);
  expect([across, await streaked({ mode: 'spin' }), await streaked({ mode: 'zoom', trail: 1 })].map(reaches)).toEqual([
    [true, false, true],
    [false, true, false],
    [true, false, false],
  ]);
});

test(
  'depth of field blurs by the distance from the focus, and nothing behind spreads over what is sharp',
  SLOW,
  async ({ lab }) => {
    const depth = glsl('vec4(vec3(p.y > 0.0 ? 9.0 : 3.0), 1.0)');
    const nodes = after(
      'vec4(step(0.0, p.x), step(0.0, p.y), 0.0, 1.0)',
      'finish/depth-of-field',
      { radius: 0.3 },
      { depth: 'depth' },
      { depth },
    );
    const picture = await lab.picture(nodes, 'it.out', { stage: [256, 128] });
    // A disc whose middle is half its radius from an edge has 0.196 of its area across it.
    expect(
      [
        [-0.15, 0.6],
        [-0.4, 0.6],
        [-0.02, -0.6],
      ].map((at) => toLight(picture.at(...at)[0])),
    ).toBeNear([0.196, 0, 0], 0.05);
    expect(picture.at(1, -0.06)[1]).toBeNear(0);
  },
);

test('fog hides by the law of absorption', SLOW, async ({ lab }) => {
  const nodes = after(
    'vec4(0.0, 0.0, 0.0, 1.0)',
    'finish/fog',
    { colour: '#fff', density: 0.5, near: 1 },
    { depth: 'depth' },
    { depth: glsl('vec4(p.xxx, 1.0)') },
  );
  expect(
    (
      await lab.sample(nodes, 'it.out', [
        [0.5, 0],
        [3, 0],
      ])
    ).map(([red]) => toLight(red)),
  ).toBeNear([0, 1 - 1 / Math.E]);
});

test('a dark gradient reaches the screen without bands, and an 8-bit colour exactly', async ({ lab }) => {
  const nodes = {
    from: glsl('vec4(vec3((4.0 + 0.5 * p.x) / 255.0, 77.0 / 255.0, 0.0), 1.0)'),
    screen: node('output/screen', {}, { source: 'from' }),
  };
  await lab.open(patchOf(nodes, undefined, [128, 64]));
  const screen = await lab.screen();
  const columns = Array.from({ length: 128 }, (_, column) =>
    sum(Array.from({ length: 64 }, (__, row) => (255 * screen.pixel(column, row)[0]) / 64)),
  );
  expect(columns).toBeNear(
    columns.map((_, column) => 4 + 0.5 * screen.position(column, 0)[0]),
    0.12,
  );
  expect([1, 2].map((channel) => new Set(screen.channel(channel)).size)).toEqual([1, 1]);
});

test('bloom can be read both in place and through a mirror', SLOW, async ({ lab }) => {
  const more = {
    mirror: node('space/mirror', {}, { source: 'it' }),
    both: node('colour/mix', {}, { a: 'it', b: 'mirror' }),
  };
  const picture = await lab.picture(
    after('vec4(vec3(p.x > 0.0), 1.0)', 'finish/bloom', { amount: 0 }, {}, more),
    'both.out',
  );
  expect([picture.at(-1, 0)[0], picture.at(1, 0)[0]]).toBeNear([0.5, 1]);
});
