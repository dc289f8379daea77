// Points in three dimensions: seen in perspective, drawn as solids and darts, lit as trees, and made a field of light.
import { expect, glslPoints, keep, test } from '../support/lab';
import { LEAST, mean } from './crowd';

const draw = (params, points = 'points.out') => ({ type: 'points/draw', params, inputs: { points } });

test('a view divides by distance, turns with its camera, and hands on the count of its points', async ({ lab }) => {
  const points = glslPoints(3, 'point.position = vec3(0.5, 0.25, 2.0 * float(index - 1)); point.velocity.z = 1.0;');
  const seen = async (params) => {
    const view = {
      type: 'points/view',
      params: { distance: 2, tilt: 0, speed: 0, ...params },
      inputs: { points: 'points.out' },
    };
    const again = { type: 'points/view', params: { distance: 1e6, tilt: 0, speed: 0 }, inputs: { points: 'view.out' } };
    await lab.picture({ points, view, again, keep: keep(3, 'again.out') }, 'keep.out');
    return lab.points('keep.kept');
  };
  const [far, middle, behind] = await seen({ haze: Math.LN2 });
  expect([far.x, far.y, far.size, far.vx, far.colour[3]]).toBeNear([0.25, 0.125, 0.5, 0.0625, 0.25]);
  expect([middle.x, middle.y, middle.size, middle.colour[3], behind.life]).toBeNear([0.5, 0.25, 1, 1, 0]);
  const [fromRight] = await seen({ angle: 90 });
  expect([fromRight.x, fromRight.z]).toBeNear([2 * (2 / 1.5), 0.5]);
  const [fromAbove] = await seen({ tilt: 90 });
  expect([fromAbove.y, fromAbove.z]).toBeNear([2 * (2 / 1.75), 0.25]);
});

test('a join gives one population and then the other, and a leaning pattern lies on the ground', async ({ lab }) => {
  const ring = { type: 'points/pattern', params: { count: 4, radius: 1, lean: 90, speed: 1 } };
  const join = { type: 'points/join', inputs: { a: 'points.out', b: 'ring.out' } };
  const nodes = { points: glslPoints(1, 'point.position.y = 2.0;', 0.25), ring, join, keep: keep(5, 'join.out') };
  await lab.picture(nodes, 'keep.out');
  const [first, right, back] = await lab.points('keep.kept');
  expect([first.y, first.colour[3], right.x, right.vz, right.colour[3]]).toBeNear([2, 0.25, 1, -2 * Math.PI, 1]);
  expect([back.x, back.y, back.z]).toBeNear([0, 0, -1]);
});

test('a nearer solid hides a further one, whichever is drawn first', async ({ lab }) => {
  const points = glslPoints(
    4,
    `point.position = vec3(index < 2 ? -1.0 : 1.0, 0.0, index % 3 == 0 ? 1.0 : -1.0);
    point.colour = vec4(point.position.z > 0.0, point.position.z < 0.0, 0.0, 1.0);`,
  );
  const view = { type: 'points/view', params: { distance: 1e6, tilt: 0, speed: 0 }, inputs: { points: 'points.out' } };
  for (const style of ['dots', 'streaks']) {
    const nodes = { points, view, draw: draw({ style, mode: 'solid', size: 0.5, onto: [0, 0, 1, 1] }, 'view.out') };
    const colours = await lab.sample(
      nodes,
      'draw.out',
      [
        [-1, 0],
        [1, 0.15],
        [1.25, 0.25],
      ],
      { device: LEAST },
    );
    expect(colours, style).toBeNear([
      [1, 0, 0, 1],
      [1, 0, 0, 1],
      [0, 0, 1, 1],
    ]);
  }
});

test('a dart points along its velocity', async ({ lab }) => {
  const points = glslPoints(1, 'point.velocity.y = 0.01;');
  const nose = [0, 0.35];
  const besideNose = [0.3, 0.35];
  const wing = [0.36, -0.4];
  const notch = [0, -0.45];
  for (const mode of ['light', 'solid']) {
    const nodes = { points, draw: draw({ style: 'darts', mode, size: 1, trails: 0, brightness: 20 }) };
    const colours = await lab.sample(nodes, 'draw.out', [nose, besideNose, wing, notch], {
      stage: [64, 64],
      device: LEAST,
    });
    expect(
      colours.map(([red]) => red),
      mode,
    ).toBeNear([1, 0, 1, 0], 0.01);
  }
});

test('a glow is brightest at its point in space, halves at half its size, and lingers', async ({ lab }) => {
  const at = [0.3, -0.2, 0.5];
  const points = glslPoints(
    1,
    `point.position = vec3(${at}); point.colour = vec4(1.0, 0.0, 0.0, 1.0); point.life = float(t < 0.01);`,
  );
  const glow = {
    type: 'points/glow',
    params: { size: 0.6, brightness: 1, trails: 0 },
    inputs: { points: 'points.out' },
  };
  const beside = [0, 1, 2].map((axis) => at.with(axis, at[axis] - 0.3));
  const light = ([red]) => -Math.log(1 - red) / (1 + 0.06 * 0.2126);
  const colours = await lab.sample({ points, glow }, 'glow.out', [at, ...beside, [0.3, -0.2, -0.5], [0.3, -0.2, 9]], {
    device: LEAST,
  });
  expect(colours.map(light)).toBeNear([1, 0.5, 0.5, 0.5, 0, 0], 0.05);
  await lab.set('glow', { trails: 0.1 });
  await lab.step(6);
  expect(light((await lab.read()).pixel(0, 0)) / light(colours[0])).toBeNear(1 / Math.E, 0.01);
});

const WHITE = [1, 1, 1, 1];
const BLACK = [0, 0, 0, 1];

/** The light on each particle, as a share of what it gets with nothing in the way. The sun is to the right. */
async function lighting(lab, params, origins = glslPoints(1, '')) {
  const plain = { count: 1, particles: 800, grass: 0, height: 1, heightSpread: 0, width: 0.5, broadleaf: 0, sway: 0 };
  const lit = {
    colour: WHITE,
    leafColour: WHITE,
    grassColour: WHITE,
    hueSpread: 0,
    angle: 0,
    tilt: 30,
    sun: WHITE,
    ambient: BLACK,
  };
  const trees = { type: 'points/trees', params: { ...plain, ...lit, ...params }, inputs: { origins: 'origins.out' } };
  const total = trees.params.count * trees.params.particles + trees.params.grass;
  await lab.picture({ origins, trees, keep: keep(total, 'trees.out') }, 'keep.out', { device: LEAST });
  const shaded = await lab.points('keep.kept');
  await lab.set('trees', { shade: 0, falloff: 0, shadows: 0 });
  await lab.step();
  const open = await lab.points('keep.kept');
  return shaded.slice(0, total).map((point, index) => ({ ...point, share: point.colour[1] / open[index].colour[1] }));
}

test('sunlight dies away with the depth within a tree, and the sky’s light with the distance from its edge', async ({
  lab,
}) => {
  const cone = (x, y, z) => y < 1 && Math.hypot(x, z) < 0.25 * (1 - y);
  const crown = (x, y, z) => Math.hypot(x / 0.3, (y - 0.64) / 0.36, z / 0.3) < 1;
  for (const [broadleaf, within] of [
    [0, cone],
    [1, crown],
  ]) {
    const points = await lighting(lab, { shade: 3, broadleaf });
    const depthOf = ({ x, y, z }) => {
      let depth = 0;
      for (let along = 0.001; along < 1; along += 0.002)
        depth += 0.002 * within(x + along * Math.sqrt(0.75), y + along / 2, z);
      return depth;
    };
    expect(Math.min(...points.map(({ share }) => share))).toBeLessThan(0.5);
    expect(points.map(({ share }) => share)).toBeNear(
      points.map((point) => Math.exp(-3 * depthOf(point))),
      0.01,
    );
  }
  const points = await lighting(lab, { sun: BLACK, ambient: WHITE, falloff: 5 });
  expect(points.map(({ share }) => share)).toBeNear(
    points.map(({ x, y, z }) => Math.exp(-5 * Math.max(0.25 * (1 - y) - Math.hypot(x, z), 0))),
    0.01,
  );
});

test('a tree shades its neighbour below the line from its top, and the grass behind it', async ({ lab }) => {
  const pair = glslPoints(2, 'point.position.x = 0.6 * float(index);');
  const points = await lighting(lab, { count: 2, shade: 0, shadows: 1 }, pair);
  const line = 1 - 0.6 * Math.tan(Math.PI / 6);
  const lightOn = (holds) => mean(points.filter(holds).map(({ share }) => share));
  expect(lightOn(({ emitter, y }) => emitter === 1 || y > line)).toBe(1);
  expect(lightOn(({ emitter, y }) => emitter === 0 && Math.abs(line - 0.125 - y) < 0.05)).toBeNear(0.5, 0.12);
  expect(lightOn(({ emitter, y }) => emitter === 0 && y < line - 0.25)).toBe(0);

  const grass = (await lighting(lab, { grass: 3000, centre: [0, 0, 0], radius: 1, shadows: 1 })).slice(800);
  const strip = (side) =>
    mean(
      grass
        .filter(({ x, z, vy }) => vy > 0 && Math.abs(x - side * 0.6) < 0.2 && Math.abs(z) < 0.08)
        .map(({ share }) => share),
    );
  expect([strip(-1), strip(1)]).toBeNear([0, 1], 0.1);
});
