import { expect, glsl, test } from '../support/lab';

const nodes = (params = {}) => ({
  place: glsl('vec4(p, 1.0)'),
  raster: { type: 'image/raster', params, inputs: { source: 'place.out' } },
});

test('raster flattens a field to the plane z = 0', async ({ lab }) => {
  expect(await lab.sample(nodes(), 'raster.out', [[0.5, -0.25, 0.75]])).toBeNear([[0.5, -0.25, 0, 1]]);
});

test('raster has each edge mode', async ({ lab }) => {
  const beyond = async (edges) => (await lab.sample(nodes({ edges }), 'raster.out', [[2.5, 0]]))[0];
  expect(await beyond('clamp')).toBeNear([2 - 1 / 32, 0, 0, 1]);
  expect(await beyond('repeat')).toBeNear([-1.5, 0, 0, 1]);
  expect(await beyond('mirror')).toBeNear([1.5, 0, 0, 1]);
  expect(await beyond('transparent')).toBeNear([0, 0, 0, 0]);
});

test('raster holds fewer pixels at a lower resolution', async ({ lab }) => {
  const picture = await lab.picture(nodes({ resolution: 'eighth', filter: 'nearest' }), 'raster.out');
  expect(new Set(picture.channel(0)).size).toBe(8);
});
