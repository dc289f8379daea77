// How particles differ from one another, and change over their lives.
import { expect, glsl, glslPoints, keep, test } from '../support/lab';
import { node } from '../support/nodes';
import { mean, particles, spreadOf } from './crowd';

const PLAIN = {
  count: 2000,
  rate: 1e6,
  sizeSpread: 0,
  hueSpread: 0,
  lifetime: 100,
  colour: [0.5, 0.5, 0.5, 1],
  speed: 0,
};
/** The standard deviation of an even spread of this much either way. */
const even = (amount) => amount / Math.sqrt(3);

async function emitted(lab, params, steps = 0) {
  await lab.picture({ it: node('points/emitter', { ...PLAIN, ...params }), keep: keep(2000, 'it.out') }, 'keep.out');
  await lab.set('it', { rate: 0 });
  await lab.step(steps + 1);
  return lab.points('keep.kept');
}

test('each particle draws its own rates of change, and keeps them', async ({ lab }) => {
  const changes = {
    sizeChange: 1,
    sizeChangeSpread: 0.5,
    opacityChange: -0.5,
    opacityChangeSpread: 0.2,
    colourChange: [0.2, 0.2, 0],
    colourChangeSpread: 1,
  };
  const ratesOf = (points) =>
    points.map(({ size, colour, age }) =>
      [size - 1, colour[3] - 1, colour[0] - 0.5, colour[1] - colour[0]].map((change) => change / age),
    );
  const rates = ratesOf(await emitted(lab, changes, 30));
  const columns = [0, 1, 2, 3].map((at) => rates.map((row) => row[at]));
  expect(columns.map(mean)).toBeNear([1, -0.5, 0.2, 0], 0.02);
  expect(columns.map(spreadOf)).toBeNear([even(0.5), even(0.1), even(0.2), even(0.2) * Math.SQRT2], 0.01);
  await lab.step(30);
  expect(ratesOf(await lab.points('keep.kept'))).toBeNear(rates, 0.005);
});

test('red, green and blue vary apart, in an emitter and in particles', async ({ lab }) => {
  const colourSpread = [0.3, 0, 0.1];
  const spreads = (points) => [0, 1, 2].map((at) => spreadOf(points.map(({ colour }) => colour[at])) || 0);
  expect(spreads(await emitted(lab, { colourSpread }))).toBeNear(colourSpread.map(even), 0.008);
  await lab.picture(
    { it: particles({ count: 2000, colour: PLAIN.colour, colourSpread }), keep: keep(2000, 'it.out') },
    'keep.out',
  );
  expect(spreads(await lab.points('keep.kept'))).toBeNear(colourSpread.map(even), 0.008);
});

test('a swirl sends them round the axis', async ({ lab }) => {
  const rim = await emitted(lab, { shape: 'ring', radius: 0.5, tilt: 90, swirl: 2 });
  expect(rim.map(({ x, y, vx, vy }) => (x * vy - y * vx) / 0.5)).toBeNear(Array(2000).fill(2), 0.05);
});

test('size, colour and opacity follow fields over a life', async ({ lab }) => {
  const nodes = {
    points: glslPoints(3, 'point.life = 1.0 - 0.25 * float(index + 1); point.size = 2.0;'),
    ramp: node('generator/gradient', { from: '#ff0000', to: '#0000ff' }),
    swell: glsl('vec4(vec3(1.0 - p.y * p.y), 1.0)'),
    it: node('points/over-life', {}, { points: 'points', colour: 'ramp', size: 'swell', opacity: 'swell' }),
    keep: keep(3, 'it.out'),
  };
  await lab.picture(nodes, 'keep.out');
  expect((await lab.points('keep.kept')).map(({ size, colour }) => [size, ...colour])).toBeNear(
    [[1.5, 0.75, 0, 0.25, 0.75], [2, 0.5, 0, 0.5, 1], [1.5, 0.25, 0, 0.75, 0.75]], // prettier-ignore
    0.005,
  );
});

test('emission follows the area on screen', { tag: '@slow' }, async ({ lab }) => {
  const born = async (params, view) => {
    const nodes = {
      it: node(
        'points/emitter',
        { ...PLAIN, rate: 60_000, ratePer: 'screen', radius: 0.4, ...params },
        view && { camera: 'view.camera' },
      ),
      view: node('points/view', { speed: 0, tilt: 0, ...view }, { points: 'it' }),
      keep: keep(1, 'view.out'),
    };
    await lab.picture(nodes, 'keep.out', { frames: 2 });
    const alive = async () => (await lab.points('it.crowd')).filter(({ life }) => life > 0).length;
    const before = await alive();
    await lab.step();
    return (await alive()) - before;
  };
  const whole = 1000 * Math.PI * 0.4 ** 2;
  expect(await born({})).toBeNear(whole, 2);
  expect(await born({ centre: [2, 0, 0] })).toBeNear(whole / 2, 2);
  expect(await born({ centre: [0, 0, -3] }, { distance: 3 })).toBeNear(whole / 4, 2);
  expect(await born({ centre: [0, 0, 3] }, { distance: 3, angle: 180 })).toBeNear(whole / 4, 2);
  expect(await born({ centre: [0, 0, 5] }, { distance: 3 })).toBe(0);
});

for (const mode of ['light', 'solid'])
  test(`a rectangle has square corners, and its own aspect and angle: ${mode}`, async ({ lab }) => {
    const covered = async (params) => {
      const draw = node(
        'points/draw',
        { style: 'rectangles', mode, size: 1.5, aspect: 3, trails: 0, brightness: 20, ...params },
        { points: 'one' },
      );
      const picture = await lab.picture({ one: glslPoints(1, 'point.velocity.y = 1.0;'), draw }, 'draw.out', {
        stage: [32, 32],
      });
      const lit = Array.from({ length: 1024 }, (_, at) => [at % 32, at >> 5]).filter(
        ([x, y]) => picture.pixel(x, y)[0] > 0.5,
      );
      return [new Set(lit.map(([x]) => x)).size, new Set(lit.map(([, y]) => y)).size, lit.length];
    };
    expect(await covered({})).toEqual([24, 8, 192]);
    expect(await covered({ angle: 90 })).toEqual([8, 24, 192]);
    expect(await covered({ aim: true, size: 0.5, aspect: 0.5 })).toEqual([16, 8, 128]);
  });
