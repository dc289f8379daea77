// A chain's own lengths, limits and angles.
import { expect, glslPoints, keep, test } from '../support/lab';
import { node } from '../support/nodes';

const DEGREES = 180 / Math.PI;

async function jointsOf(lab, params, target = [0, 0], frames = 1) {
  const nodes = {
    root: glslPoints(1, 'point.position = vec3(-0.5, -0.5, 0.0);'),
    target: glslPoints(1, `point.position.xy = vec2(${target});`),
    chain: node(
      'points/chain',
      { count: 1, sway: 0, length: 1.8, limit: 180, ...params },
      { origins: 'root', destinations: 'target' },
    ),
    keep: keep(1, 'chain.tips'),
  };
  await lab.picture(nodes, 'keep.out', { frames });
  return (await lab.points('chain.joints')).map(({ x, y }) => [x, y]);
}

const linksOf = (joints) => joints.slice(1).map(([x, y], at) => [x - joints[at][0], y - joints[at][1]]);
const directionsOf = (joints) => linksOf(joints).map(([x, y]) => Math.atan2(y, x) * DEGREES);

test('forward kinematics match a plain sum of angles', async ({ lab }) => {
  const bends = [20, -75, 130, -10, 55, 0, -170, 33];
  const params = Object.fromEntries(bends.map((bend, at) => [`bend${at + 1}`, bend]));
  const joints = await jointsOf(lab, {
    mode: 'angles',
    links: 10,
    direction: 30,
    lengths: '3, 2 1',
    limits: '180 180 100°',
    ...params,
  });
  const expected = [[-0.5, -0.5]];
  let direction = 30;
  for (let link = 0; link < 10; link++) {
    direction += Math.min(bends[link % 8], link % 3 === 2 ? 100 : 180);
    const length = ([3, 2, 1][link % 3] * 1.8) / 21;
    const [x, y] = expected.at(-1);
    expected.push([x + length * Math.cos(direction / DEGREES), y + length * Math.sin(direction / DEGREES)]);
  }
  expect(joints).toBeNear(expected, 1e-3);
});

test('without limits of its own, a joint takes any angle, and a list may have commas', async ({ lab }) => {
  const joints = await jointsOf(lab, {
    mode: 'angles',
    links: 3,
    direction: 0,
    limit: 40,
    lengths: '3,2,1',
    bend2: 450,
  });
  expect(linksOf(joints)).toBeNear([[0.9, 0], [0, 0.6], [0, 0.3]]); // prettier-ignore
});

test('a reaching chain keeps its own lengths and limits', async ({ lab }) => {
  const joints = await jointsOf(lab, { links: 4, lengths: '4 3 1 1', limits: '20 150 5 90' }, [0.5, 0], 120);
  expect(joints.at(-1)).toBeNear([0.5, 0], 0.01);
  expect(linksOf(joints).map((link) => Math.hypot(...link))).toBeNear([0.8, 0.6, 0.2, 0.2]);
  const directions = [90, ...directionsOf(joints)];
  for (const [at, limit] of [20, 150, 5, 90].entries())
    expect(Math.abs(directions[at + 1] - directions[at])).toBeLessThan(limit + 0.2);
});

for (const tipDirection of [-90, 0, 60])
  test(`the tip arrives pointing at ${tipDirection}°`, async ({ lab }) => {
    const joints = await jointsOf(lab, { links: 5, limit: 100, tip: 'aimed', tipDirection }, [0.4, 0], 120);
    expect(joints.at(-1)).toBeNear([0.4, 0], 0.01);
    expect(directionsOf(joints).at(-1)).toBeNear(tipDirection, 1);
  });

test('a list that is not numbers is refused by name', async ({ lab }) => {
  await lab.picture({ chain: node('points/chain', { lengths: '1 two' }), keep: keep(1, 'chain.tips') }, 'keep.out', {
    faulty: true,
  });
  expect((await lab.status()).diagnostics).toMatchObject([
    { node: 'chain', message: expect.stringContaining('“two”') },
  ]);
});
