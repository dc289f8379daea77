// Chains that reach by inverse kinematics.
import { expect, glsl, glslPoints, keep, test } from '../support/lab';
import { LEAST } from './crowd';

const between = (a, b) => [b.x - a.x, b.y - a.y, b.z - a.z];
const gap = (a, b) => Math.hypot(...between(a, b));
const degrees = (a, b) =>
  (180 / Math.PI) *
  Math.acos(Math.min(1, a.reduce((sum, part, axis) => sum + part * b[axis], 0) / Math.hypot(...a) / Math.hypot(...b)));

/** Each chain is 1 long, and grows up from the origin. Returns the joints of each. */
async function reach(lab, params, wired, frames) {
  const sources = { origins: glslPoints(1, ''), ...wired };
  const inputs = Object.fromEntries(Object.keys(sources).map((name) => [name, `${name}.out`]));
  const chain = { type: 'points/chain', params: { length: 1, fastest: 20, ...params }, inputs };
  await lab.picture({ ...sources, chain, keep: keep(params.links * 8, 'chain.out') }, 'keep.out', {
    frames,
    device: LEAST,
  });
  const joints = await lab.points('chain.joints');
  return Array.from({ length: params.count }, (_, at) =>
    joints.slice(at * (params.links + 1), (at + 1) * (params.links + 1)),
  );
}

/** Every way in space at five distances, with the awkward ones first: dead ahead, dead behind, and the root itself. */
const TARGETS = [
  ...[0.5, -0.5, 0, 0.995, -0.995].map((y) => ({ x: 0, y, z: 0 })),
  ...Array.from({ length: 35 }, (_, at) => {
    const far = [0.1, 0.35, 0.6, 0.85, 0.99][at % 5];
    const z = at % 2 ? 0 : at / 17 - 1;
    const across = far * Math.sqrt(1 - z * z);
    return { x: across * Math.cos(2.4 * at), y: across * Math.sin(2.4 * at), z: far * z };
  }),
];
const destinations = glslPoints(
  40,
  `point.position = vec3[](${TARGETS.map(({ x, y, z }) => `vec3(${x}, ${y}, ${z})`)})[index];`,
);

for (const [links, sway] of [
  [2, 0],
  [7, 0.5],
]) {
  test(`a chain of ${links} links reaches any target within its length, and keeps that length`, async ({ lab }) => {
    const chains = await reach(lab, { count: 40, links, limit: 180, sway }, { destinations }, 80);
    expect(chains.map((joints, at) => gap(joints.at(-1), TARGETS[at]))).toBeNear(Array(40).fill(0), 0.005);
    expect(chains.flatMap((joints) => joints.slice(1).map((joint, at) => gap(joint, joints[at])))).toBeNear(
      Array(40 * links).fill(1 / links),
      1e-4,
    );
    expect(gap((await lab.points('keep.kept')).at(-1), chains[0].at(-1))).toBeNear(0);
  });
}

test('no joint bends past its limit, even where that keeps the tip from its target', async ({ lab }) => {
  const chains = await reach(lab, { count: 40, links: 7, limit: 20 }, { destinations }, 40);
  const bends = chains.flatMap((joints) =>
    joints
      .slice(1)
      .map((joint, at) => degrees(at ? between(joints[at - 1], joints[at]) : [0, 1, 0], between(joints[at], joint))),
  );
  expect(Math.max(...bends)).toBeNear(20, 0.1);
  expect(gap(chains[1].at(-1), TARGETS[1])).toBeGreaterThan(0.3);
});

test('it reaches for the nearest bright place, stretches towards one that is too far, and relaxes in the dark', async ({
  lab,
}) => {
  const sees = glsl('vec4(vec3(t < 1.0 && distance(p.xy, vec2(t < 0.5 ? -0.5 : 1.7, 0.4)) < 0.15), 1.0)');
  const [joints] = await reach(lab, { count: 1, links: 7, limit: 90, sway: 0 }, { sees }, 30);
  expect(gap(joints.at(-1), { x: -0.5, y: 0.4, z: 0 })).toBeLessThan(0.16);
  const tipAfter = async (steps) => (await lab.step(steps), (await lab.points('chain.joints')).at(-1));
  expect((await tipAfter(30)).x).toBeGreaterThan(0.9);
  expect((await tipAfter(80)).y).toBeGreaterThan(0.99);
});
