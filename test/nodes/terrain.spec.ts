import { expect, glsl, patchOf, test } from '../support/lab';

function terrain(params) {
  return {
    red: glsl('vec4(1.0, 0.0, 0.0, 1.0)'),
    green: glsl('vec4(0.0, 0.5 + 0.25 * p.x, 0.0, 1.0)'),
    trail: { type: 'image/feedback', params: { next: '#0000ff', keep: 1 } },
    terrain: {
      type: 'control/terrain',
      params: { softness: 1, place1: [-0.5, 0, 1], place2: [0.5, 0, 1], place3: [0, 1, 0.2], ...params },
      inputs: { animation1: 'red.out', animation2: 'green.out', animation3: 'trail.out' },
    },
  };
}

const draws = async (lab) => {
  const before = (await lab.status()).draws;
  await lab.step();
  return (await lab.status()).draws - before;
};

test('animations fade by distance, those out of range are not drawn, and the cursor compiles nothing', async ({
  lab,
}) => {
  expect((await lab.picture(terrain({ x: -0.5 }), 'terrain.out')).at(1, 0)).toBeNear([1, 0, 0, 1]);
  const { compiled } = await lab.status();
  const one = await draws(lab);
  await lab.set('terrain', { x: 0 });
  expect(await draws(lab)).toBe(one + 1);
  expect((await lab.read()).at(1, 0)).toBeNear([0.5, 0.375, 0, 1], 0.01);
  await lab.set('terrain', { y: 1 });
  await lab.step(2);
  expect((await lab.read()).at(1, 0)).toBeNear([0, 0, 1, 1]);
  expect((await lab.status()).compiled).toBe(compiled);
});

test('it gives the same colours where it cannot be cut, and without float blending', async ({ lab }) => {
  const whole = await lab.picture(terrain({ x: 0.1, background: '#102030' }), 'terrain.out');
  const moved = {
    ...terrain({ x: 0.1, background: '#102030' }),
    moved: { type: 'space/transform', inputs: { source: 'terrain.out' } },
  };
  expect((await lab.picture(moved, 'moved.out')).maxDifference(whole)).toBeLessThan(1e-5);
  expect(
    (await lab.picture(moved, 'terrain.out', { device: { blendsFloat: false } })).maxDifference(whole),
  ).toBeLessThan(2e-3);
});

test('an animation can take its own distance and heading', async ({ lab }) => {
  const nodes = terrain({ x: -0.5, y: 0.25, softness: 0.01, place2: [1, 1, 0.1] });
  nodes.red = { type: 'colour/pack', inputs: { red: 'terrain.distance1', green: 'terrain.heading1' } };
  await lab.open(patchOf(nodes, 'terrain.out'), { frames: 2 });
  expect((await lab.read()).at(0, 0)).toBeNear([0.25, 180, 0, 1]);
});
