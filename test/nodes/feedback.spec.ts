import { expect, glsl, test } from '../support/lab';

/** Adds nothing: each step halves the way from the last picture to white. */
const loop = (params = {}) => ({
  back: { type: 'image/feedback', params: { keep: 1, ...params }, inputs: { next: 'fade.out' } },
  fade: { type: 'colour/mix', inputs: { a: 'back.out' } },
});

test('feedback starts empty and gives the last step', async ({ lab }) => {
  expect((await lab.picture(loop(), 'back.out')).at(0, 0)).toBeNear([0, 0, 0, 0]);
  await lab.step();
  expect((await lab.read()).at(0, 0)).toBeNear([1, 1, 1, 0.5]);
  await lab.step();
  expect((await lab.read()).at(0, 0)).toBeNear([1, 1, 1, 0.75]);
});

test('feedback empties on reset', async ({ lab }) => {
  await lab.picture(loop(), 'back.out', { frames: 5 });
  await lab.fire('back', 'reset');
  await lab.step();
  expect((await lab.read()).at(0, 0)).toBeNear([0, 0, 0, 0]);
});

test('feedback fades, grows, turns and drifts what it holds', async ({ lab }) => {
  const nodes = (params) => ({
    place: glsl('vec4(p, 1.0)'),
    back: { type: 'image/feedback', params: { keep: 1, ...params }, inputs: { next: 'place.out' } },
  });
  const seen = async (params) => (await lab.sample(nodes(params), 'back.out', [[0.5, 0]], { frames: 2 }))[0];
  expect(await seen({ keep: 0.25 })).toBeNear([0.5, 0, 0, 0.25]);
  expect(await seen({ zoom: 2 })).toBeNear([0.25, 0, 0, 1]);
  expect(await seen({ rotate: 90 })).toBeNear([0, -0.5, 0, 1]);
  expect(await seen({ drift: [0.25, 0.5] })).toBeNear([0.25, -0.5, 0, 1]);
});

test('a NaN or an infinity does not stay in a loop', async ({ lab }) => {
  for (const bits of ['0x7fc00000u', '0x7f800000u']) {
    const nodes = { ...loop(), bad: glsl(`vec4(t < 0.01 ? uintBitsToFloat(${bits}) : 1.0)`) };
    nodes.fade.inputs.b = 'bad.out';
    expect((await lab.picture(nodes, 'fade.out')).at(0, 0).every(Number.isFinite)).toBe(false);
    await lab.step(20);
    expect((await lab.read()).at(0, 0)).toBeNear([1, 1, 1, 1]);
  }
});
