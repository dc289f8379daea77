// A scene's solids as a field, and the points that keep out of them.
import { expect, glsl, keep, test } from '../support/lab';
import { group, node, shape } from '../support/nodes';

const solids = (params = {}) => node('scene/solids', params, { source: 'thing' });

for (const [name, params, expected, tolerance] of [
  [
    'a turned box',
    { size: [2, 1, 1], rotate: [0, 0, 90], centre: [1, 0, 0] },
    [
      [1, 1.5, 0, 0.5],
      [2, 0, 0, 0.5],
      [1, 0, 0.3, -0.2],
    ],
    1e-4,
  ],
  [
    'a ball',
    { shape: 'sphere' },
    [
      [0, 2, 0, 1.5],
      [0.3, 0, 0, -0.2],
      [0, 0, 0, -0.5],
    ],
    1e-4,
  ],
  [
    'a cylinder',
    { shape: 'cylinder', size: [1, 2, 1] },
    [
      [0, 1.2, 0, 0.2],
      [0.6, 0, 0.8, 0.5],
    ],
    1e-4,
  ],
  [
    'a plane',
    { shape: 'plane' },
    [
      [0, 0, -0.3, 0.3],
      [1, 0, 0, 0.5],
    ],
    0.006,
  ],
  [
    'a cone',
    { shape: 'cone', centre: [0, 1, 0] },
    [
      [0, 0.3, 0, 0.2],
      [0, 0.7, 0, -0.2],
      [0.5, 1.25, 0, 0.335],
    ],
    0.04,
  ],
  [
    'a ring, through its hole',
    { shape: 'frame', thickness: 0.3, size: [2, 2, 0.5] },
    [
      [0.2, 0, 0, 0.5],
      [0.85, 0, 0.45, 0.2],
    ],
    0.06,
  ],
]) {
  test(`the field falls with the distance to ${name}`, async ({ lab }) => {
    const colours = await lab.sample(
      { thing: shape(params), it: solids() },
      'it.out',
      expected.map((row) => row.slice(0, 3)),
    );
    expect(colours.map(([grey]) => 0.5 - grey)).toBeNear(
      expected.map((row) => row[3]),
      tolerance,
    );
  });
}

test('the field follows a surface, laid as ground', async ({ lab }) => {
  const nodes = {
    slope: glsl('vec4(vec3(0.5 + 0.5 * p.y), 1.0)'),
    thing: node('scene/surface', { size: 4, height: 2, detail: 8 }, { altitude: 'slope' }),
    it: solids({ plane: 'ground', scale: 2 }),
  };
  const colours = await lab.sample(nodes, 'it.out', [[0, 0.5, 0.75], [0, -0.5, 0.75]], { frames: 3 }); // prettier-ignore
  expect(colours.map(([grey]) => grey)).toBeNear([0.5, 0], 0.01);
});

test('particles bounce off a thin plate and come to rest on it, at any speed', async ({ lab }) => {
  const fall = async (rules) => {
    const birth = {
      count: 200,
      rate: 1e6,
      centre: [0, 0.6, 0],
      direction: -90,
      spread: 0,
      radius: 0.3,
      speed: 6,
      speedSpread: 0.9,
      lifetime: 99,
    };
    const nodes = {
      thing: shape({ shape: 'plane', size: [2, 2, 1], rotate: [-90, 0, 0] }),
      solids: solids(),
      gravity: node('force/gravity', { strength: 6 }),
      bounce: node(
        'force/bounce',
        { shape: 'field', bounce: 0.2, settle: 0.3 },
        { solids: 'solids', rules: 'gravity' },
      ),
      drops: node('points/emitter', birth, { rules }),
      keep: keep(1, 'drops.out'),
    };
    await lab.picture(nodes, 'keep.out');
    await lab.set('drops', { rate: 0 });
    await lab.step(90);
    return (await lab.points('drops.crowd')).map(({ y }) => y);
  };
  expect(await fall('bounce')).toBeNear(Array(200).fill(0.005), 0.01);
  expect(Math.max(...(await fall('gravity')))).toBeLessThan(-1);
});

test('boids keep out of a scene’s solids', { tag: '@slow' }, async ({ lab }) => {
  const inside = async (wires) => {
    const nodes = {
      left: shape({ shape: 'sphere', centre: [-0.8, 0, 0] }),
      right: shape({ size: [0.8, 0.8, 0.8], centre: [0.8, 0, 0] }),
      thing: group('left', 'right'),
      solids: solids({ margin: 0.05 }),
      boids: node('points/boids', { count: 500, cohesion: 0, alignment: 0 }, wires),
      keep: keep(1, 'boids.out'),
    };
    await lab.picture(nodes, 'keep.out', { frames: 150 });
    const isInside = ({ x, y, z }) =>
      Math.hypot(x + 0.8, y, z) < 0.5 || Math.max(...[x - 0.8, y, z].map(Math.abs)) < 0.4;
    return (await lab.points('boids.flock')).filter(isInside).length;
  };
  expect(await inside({ sees: 'solids' })).toBeLessThan(3);
  expect(await inside({})).toBeGreaterThan(25);
});
