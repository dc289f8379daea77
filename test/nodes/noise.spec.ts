import { expect, test } from '../support/lab';

/** The plane at depth `z`. */
function noise(lab, params, z = 0, stage = [128, 64]) {
  const nodes = {
    noise: { type: 'generator/noise', params: { scale: 8, ...params } },
    slice: { type: 'space/transform', params: { move: [0, 0, -z] }, inputs: { source: 'noise.out' } },
  };
  return lab.picture(nodes, 'slice.out', { stage });
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function correlation(first, second) {
  const [a, b] = [first, second].map((values) => {
    const middle = mean(values);
    return values.map((value) => value - middle);
  });
  const product = (x, y) => mean(x.map((value, at) => value * y[at]));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

const likeness = (a, b) => Math.abs(correlation(a.channel(0), b.channel(0)));

/** How much red changes from each pixel to the next in its row. */
function steps(picture) {
  const red = picture.channel(0);
  return red.map((value, at) => Math.abs(value - red[at - 1])).filter((_, at) => at % picture.width > 0);
}

for (const kind of ['gradient', 'fractal']) {
  test(`${kind} noise spans 0 to 1 about a mean of a half`, async ({ lab }) => {
    const picture = await noise(lab, { kind, channels: 'colour' });
    for (const index of [0, 1, 2]) {
      const values = picture.channel(index);
      expect(mean(values)).toBeNear(0.5, 0.03);
      expect([Math.min(...values), Math.max(...values)]).toBeNear([0.05, 0.95], 0.05);
    }
  });
}

for (const kind of ['gradient', 'fractal', 'cellular']) {
  test(`${kind} noise is grey, or three unrelated channels`, async ({ lab }) => {
    const grey = await noise(lab, { kind });
    expect(correlation(grey.channel(0), grey.channel(2))).toBeNear(1);
    const colour = await noise(lab, { kind, channels: 'colour' });
    for (const index of [0, 1, 2]) {
      expect(correlation(colour.channel(index), colour.channel((index + 1) % 3))).toBeNear(0, 0.15);
      expect(colour.mean(index)).toBeNear(0.5, 0.03);
    }
  });

  test(`${kind} noise changes smoothly with z, and wholly with its seed`, async ({ lab }) => {
    const start = await noise(lab, { kind });
    expect(likeness(start, await noise(lab, { kind }, 0.005))).toBeGreaterThan(0.95);
    expect(likeness(start, await noise(lab, { kind }, 0.5))).toBeLessThan(0.15);
    expect(likeness(start, await noise(lab, { kind, seed: 1 }))).toBeLessThan(0.15);
  });

  test(`${kind} noise has no creases between lattice cells`, async ({ lab }) => {
    expect(Math.max(...steps(await noise(lab, { kind, scale: 1 }, 0, [256, 128])))).toBeLessThan(0.1);
  });
}

test('noise evolves in place rather than sliding along z, and does not come back early', async ({ lab }) => {
  const later = await noise(lab, { phase: 0.5 });
  for (let z = -0.25; z <= 0.25; z += 0.0625) expect(likeness(later, await noise(lab, {}, z))).toBeLessThan(0.3);
  for (const phase of [4.5, 16.5, 32.5]) expect(likeness(later, await noise(lab, { phase }))).toBeLessThan(0.15);
});

test('twice the scale is the same noise at half the size', async ({ lab }) => {
  const at = (scale, x) => lab.sample({ it: { type: 'generator/noise', params: { scale } } }, 'it.out', [[x, x, x]]);
  expect(await at(4, 0.3)).toBeNear(await at(2, 0.6));
  expect(await at(4, 0.3)).not.toBeNear(await at(2, 0.3));
});

test('octaves and roughness add detail to gradient noise', async ({ lab }) => {
  const smooth = await noise(lab, { scale: 1 });
  const fractal = (params) => noise(lab, { kind: 'fractal', scale: 1, ...params });
  expect((await fractal({ octaves: 1 })).maxDifference(smooth)).toBeNear(0);
  expect((await fractal({ roughness: 0 })).maxDifference(smooth)).toBeNear(0);
  expect(mean(steps(await fractal({ roughness: 1 })))).toBeGreaterThan(2 * mean(steps(smooth)));
});

test('cells are flat, with dark edges where they meet and far from their nuclei', async ({ lab }) => {
  const cells = (measure, channels = 'mono') => noise(lab, { kind: 'cellular', scale: 1, measure, channels });
  const flat = await cells('cell');
  const edges = await cells('edges');
  const distance = await cells('distance');
  const changes = steps(flat);
  const onWalls = (picture) =>
    picture
      .channel(0)
      .filter((_, at) => at % picture.width > 0)
      .filter((_, at) => changes[at] > 1e-4);
  expect(onWalls(flat).length / changes.length).toBeNear(0.12, 0.1);
  expect(Math.max(...onWalls(edges))).toBeLessThan(0.35);
  expect(edges.mean()).toBeGreaterThan(0.35);
  expect(mean(onWalls(distance))).toBeGreaterThan(distance.mean() + 0.05);

  const tints = await cells('cell', 'colour');
  const tinted = await cells('edges', 'colour');
  expect(correlation(tints.channel(0), tints.channel(1))).toBeLessThan(0.8);
  const shade = edges.channel(1);
  expect([...tinted.channel(1)]).toBeNear(Array.from(tints.channel(1), (value, at) => value * shade[at]));
});

test('the walls of flat cells are as sharp as a pixel, at whatever slant the screen cuts them', async ({ lab }) => {
  const picture = await noise(lab, { kind: 'cellular', measure: 'cell', scale: 2 }, 0, [256, 128]);
  const red = picture.channel(0);
  // A pixel that matches none of its neighbours lies on a wall, and three by three of them are a smear.
  const around = (at) => [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => at + row * picture.width + column));
  const onWall = (at) => around(at).filter((other) => Math.abs(red[other] - red[at]) < 1e-6).length === 1;
  expect(red.filter((_, at) => onWall(at)).length).toBeGreaterThan(500);
  expect(red.filter((_, at) => around(at).every(onWall)).length).toBe(0);
});
