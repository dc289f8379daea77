import { expect, glsl, test } from '../support/lab';
import { Picture } from '../support/lab/picture';

/** Hard edges in each channel, symmetrical about no axis. */
const BLOCKS =
  'vec4(step(length(p.xy - vec2(0.4, 0.2)), 0.45), step(0.5, fract(p.x * 1.3 + p.y * 0.7)), step(p.y, -0.3), 1.0)';
/** One pixel of the 64 by 32 stage, at column 32 and row 16. */
const DOT = 'vec4(vec3(step(length(p.xy - 0.5 * PIXEL), 0.5 * PIXEL)), 1.0)';

const filter = (params, code = BLOCKS) => ({
  source: glsl(code),
  filter: { type: 'image/convolution', params, inputs: { source: 'source.out' } },
});
const filtered = (lab, params, code?, options?) => lab.picture(filter(params, code), 'filter.out', options);
const plain = (lab, options?) => lab.picture(filter({}), 'source.out', options);

const clamped = (index, size) => Math.min(Math.max(index, 0), size - 1);
const repeated = (index, size) => ((index % size) + size) % size;

/** The CPU reference, for an opaque picture. Rows run from the top. */
function convolve({ width, height, data }, rows, beyond = clamped) {
  const result = data.map((value, at) => {
    if (at % 4 === 3) return value;
    const column = (at >> 2) % width;
    const row = Math.floor(at / 4 / width);
    let sum = 0;
    for (const [down, weights] of rows.entries()) {
      const y = beyond(row + (rows.length - 1) / 2 - down, height);
      for (const [across, weight] of weights.entries()) {
        const x = beyond(column + across - (weights.length - 1) / 2, width);
        sum += weight * data[4 * (y * width + x) + (at % 4)];
      }
    }
    return sum;
  });
  return new Picture(width, height, result);
}

function gaussian(picture, deviation) {
  const reach = Math.ceil(4 * deviation);
  const bell = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-0.5 * ((at - reach) / deviation) ** 2));
  const total = bell.reduce((sum, weight) => sum + weight);
  const row = bell.map((weight) => weight / total);
  return convolve(
    convolve(picture, [row], repeated),
    row.map((weight) => [weight]),
    repeated,
  );
}

function combine(a, b, how) {
  return new Picture(
    a.width,
    a.height,
    a.data.map((value, at) => (at % 4 === 3 ? value : how(value, b.data[at]))),
  );
}

test('the four-neighbour filter weighs a pixel against the mean of its neighbours', async ({ lab }) => {
  const source = await plain(lab);
  const side = 0.25 / 4;
  const centre = 3 / 4;
  const rows = [
    [0, side, 0],
    [side, centre, side],
    [0, side, 0],
  ];
  const clamping = await filtered(lab, { kernel: 'neighbours', weight: 3 });
  expect(clamping.maxDifference(convolve(source, rows))).toBeLessThan(1e-3);
  const repeating = await filtered(lab, { kernel: 'neighbours', weight: 3, edges: 'repeat' });
  expect(repeating.maxDifference(convolve(source, rows, repeated))).toBeLessThan(1e-3);
  expect(repeating.maxDifference(clamping)).toBeGreaterThan(0.05);
});

test('the Gaussian matches the reference from narrow to wide, without recompiling', async ({ lab }) => {
  const options = { stage: [128, 64] };
  const source = await plain(lab, options);
  const sharp = await filtered(lab, { radius: 0, edges: 'repeat' }, BLOCKS, options);
  expect(sharp.maxDifference(source)).toBeLessThan(2e-3);
  const { compiled } = await lab.status();
  for (const deviation of [0.7, 1.1, 1.6, 4, 13]) {
    await lab.set('filter', { radius: (2 * deviation) / 32 });
    await lab.step();
    expect((await lab.read()).maxDifference(gaussian(source, deviation)), `${deviation} px`).toBeLessThan(0.01);
  }
  expect((await lab.status()).compiled).toBe(compiled);
});

test('a blur takes no colour from what is transparent', async ({ lab }) => {
  const code = 'p.x < 0.0 ? vec4(1.0, 0.0, 0.0, 1.0) : vec4(0.0, 1.0, 0.0, 0.0)';
  expect(await lab.sample(filter({ radius: 0.4 }, code), 'filter.out', [[0, 0]])).toBeNear([1, 0, 0, 0.5], 0.01);
});

test('a field in the radius blurs some places and not others', async ({ lab }) => {
  const nodes = {
    ...filter({}, 'vec4(vec3(step(0.0, p.y)), 1.0)'),
    right: glsl('vec4(vec3(0.5 * step(0.0, p.x)), 1.0)'),
  };
  nodes.filter.inputs.radius = 'right.out';
  const picture = await lab.picture(nodes, 'filter.out');
  expect([picture.pixel(8, 16)[0], picture.pixel(56, 16)[0]]).toBeNear([1, 0.55], 0.01);
});

test('the cowboy hat is a broad bell less a narrow one', async ({ lab }) => {
  const source = await plain(lab);
  const hat = await filtered(lab, { kernel: 'cowboy hat', radius: 0.5, edges: 'repeat' });
  const expected = combine(gaussian(source, 4), gaussian(source, 2), (broad, narrow) => (broad - narrow / 4) / 0.75);
  expect(hat.maxDifference(expected)).toBeLessThan(0.02);
  expect(hat.maxDifference(gaussian(source, 4))).toBeGreaterThan(0.05);
});

test('the cowboy hat turns a point into a ring of the same volume', async ({ lab }) => {
  const hat = await filtered(lab, { kernel: 'cowboy hat', radius: 0.5 }, DOT);
  const [dent, crown, brim] = [0, 4, 12].map((away) => hat.pixel(32 + away, 16)[0]);
  expect(Math.abs(dent)).toBeLessThan(crown / 10);
  expect(brim).toBeLessThan(crown / 10);
  expect(hat.mean() * 64 * 32).toBeNear(1, 0.02);
});

test('sharpen matches the reference', async ({ lab }) => {
  const expected = convolve(await plain(lab), [
    [0, -0.5, 0],
    [-0.5, 3, -0.5],
    [0, -0.5, 0],
  ]);
  expect((await filtered(lab, { kernel: 'sharpen', amount: 0.5 })).maxDifference(expected)).toBeLessThan(5e-3);
});

test('edge is the size of Sobel’s gradient', async ({ lab }) => {
  const source = await plain(lab);
  const across = convolve(source, [
    [-1, 0, 1],
    [-2, 0, 2],
    [-1, 0, 1],
  ]);
  const upward = convolve(source, [
    [1, 2, 1],
    [0, 0, 0],
    [-1, -2, -1],
  ]);
  expect((await filtered(lab, { kernel: 'edge' })).maxDifference(combine(across, upward, Math.hypot))).toBeLessThan(
    0.01,
  );
});

test('a typed kernel lies on the picture as it is written', async ({ lab }) => {
  const rows = [
    [1, 0, 2, 0, 0],
    [0, -3, 4, 0, 1],
    [0, 0, 0, 5, 0],
  ];
  const sum = convolve(await plain(lab), rows);
  const normalised = await filtered(lab, { kernel: 'custom', weights: JSON.stringify(rows) });
  expect(normalised.maxDifference(combine(sum, sum, (value) => value / 10))).toBeLessThan(3e-3);
  await lab.set('filter', { normalise: false });
  await lab.step();
  expect((await lab.read()).maxDifference(sum)).toBeLessThan(0.03);
});

test('a typed kernel that sums to zero stays opaque, and takes a bias and a stride', async ({ lab }) => {
  const slope = convolve(await plain(lab), [[-1, 0, 0, 0, 1]]);
  const picture = await filtered(lab, { kernel: 'custom', weights: '-1, 0, 1', bias: 0.5, stride: 2 });
  expect(picture.maxDifference(combine(slope, slope, (value) => value + 0.5))).toBeLessThan(3e-3);
  expect((await filtered(lab, { kernel: 'custom', weights: '0 0 0' })).at(0.4, 0.2)).toBeNear([0, 0, 0, 1]);
});

test('a mistyped kernel is a message on the node, which hands its source through', async ({ lab }) => {
  const source = await plain(lab);
  const picture = await filtered(lab, { kernel: 'custom', weights: '1 2 1\n2 p.x 2\n1 2 1' }, BLOCKS, { faulty: true });
  expect((await lab.status()).diagnostics).toMatchObject([
    { node: 'filter', severity: 'error', message: expect.stringContaining('Row 2 of the kernel has "p.x"') },
  ]);
  expect(picture.maxDifference(source)).toBe(0);
  await lab.set('filter', { kernel: 'sharpen' });
  expect((await lab.status()).diagnostics).toEqual([]);
});
