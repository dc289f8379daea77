// Mutual attraction, and forces on bodies.
import { expect, glslPoints, keep, test } from '../support/lab';
import { group, node, shape } from '../support/nodes';
import { LEAST, mean } from './crowd';

const length = (vector) => Math.hypot(...vector);
const placeOf = ({ x, y, z }) => [x, y, z];

test('the pull of a cloud is the sum over all of its points, to within a few per cent', async ({ lab }) => {
  const cloud =
    'vec3 u = fract(float(index) * vec3(0.8191725, 0.6710436, 0.5497005)) - 0.5; point.position = u * dot(u, u) * vec3(9.0, 6.0, 2.0) + 0.2;';
  const nodes = {
    cloud: glslPoints(3000, cloud),
    mutual: node('force/mutual', { strength: 60, radius: 0.1 }, { points: 'cloud' }),
    keep: keep(3000, 'cloud.out', 'mutual.out'),
  };
  await lab.picture(nodes, 'keep.out', { frames: 2 });
  const points = await lab.points('keep.kept');
  const errors = points.slice(0, 300).map((point) => {
    const sum = [0, 0, 0];
    for (const other of points) {
      const way = placeOf(other).map((part, axis) => part - placeOf(point)[axis]);
      for (const axis of [0, 1, 2]) sum[axis] += way[axis] / (length(way) ** 2 + 0.01) ** 1.5 / points.length;
    }
    return length([point.vx - sum[0], point.vy - sum[1], point.vz - sum[2]]) / length(sum);
  });
  expect(mean(errors)).toBeLessThan(0.04);
});

for (const [name, device, tag] of [
  ['', {}, []],
  [' where floats cannot be blended', LEAST, '@slow'],
])
  test(`two bodies of points orbit with the period that Kepler gives${name}`, { tag }, async ({ lab }) => {
    const strength = 8;
    const apart = 1.2;
    const speed = Math.sqrt(strength / apart) / 2;
    const starts = `float side = (index & 1) == 0 ? 1.0 : -1.0; point.position.x = side * ${apart / 2}; point.velocity.y = side * ${speed};`;
    const birth = {
      count: 400,
      rate: 1e6,
      shape: 'sphere',
      spread: 360,
      radius: 0.05,
      speed: 0,
      inherit: 1,
      lifetime: 100,
    };
    await lab.picture(
      {
        starts: glslPoints(2, starts),
        stars: node('points/emitter', birth, { emitters: 'starts', rules: 'mutual' }),
        mutual: node('force/mutual', { strength, radius: 0.12 }, { points: 'stars' }),
        keep: keep(1, 'stars.out'),
      },
      'keep.out',
      { device },
    );
    await lab.set('stars', { rate: 0 });
    const period = 2 * Math.PI * Math.sqrt(apart ** 3 / strength);
    const steps = Math.round(60 * period);
    await lab.step(steps);
    const stars = await lab.points('stars.crowd');
    const [a, b] = [0, 1].map((side) =>
      ['x', 'y'].map((axis) => mean(stars.filter(({ emitter }) => emitter === side).map((star) => star[axis]))),
    );
    const turns = 1 + Math.atan2(a[1] - b[1], a[0] - b[0]) / (2 * Math.PI);
    expect(Math.abs(steps / 60 / turns / period - 1)).toBeLessThan(0.05);
    expect(length([a[0] - b[0], a[1] - b[1]])).toBeNear(apart, 0.06);
  });

test('forces act on bodies as they do on points', async ({ lab }) => {
  const nodes = {
    ball: shape({ shape: 'sphere', size: [0.1, 0.1, 0.1], centre: [1, 0, 0] }),
    moon: node('scene/body', { velocity: [0, 2, 0] }, { source: 'ball' }),
    rock: shape({ size: [0.1, 0.1, 0.1], centre: [3, 0, 0] }),
    aside: node('scene/body', {}, { source: 'rock' }),
    pull: node('force/attract', { strength: 4, radius: 0.001 }),
    forces: node('scene/forces', {}, { source: 'moon', rules: 'pull' }),
    // The second copy is far off, where the pull is another.
    pair: node('scene/repeat', { count: 2, move: [0, 0, 30] }, { source: 'forces' }),
    all: group('aside', 'pair'),
    physics: node('scene/physics', { gravity: 0 }, { source: 'all' }),
    render: node('scene/render', { antialias: 'off' }, { source: 'physics' }),
  };
  await lab.picture(nodes, 'render.out', { stage: [8, 8] });
  // A quarter, and then the rest, of a circular orbit of π seconds.
  await lab.step(48);
  expect((await lab.call('results', 'moon')).position).toBeNear([0, 1, 0], 0.06);
  await lab.step(141);
  expect((await lab.call('results', 'moon')).position).toBeNear([1, 0, 0], 0.08);
  expect((await lab.call('results', 'aside')).position).toBeNear([3, 0, 0]);
});
