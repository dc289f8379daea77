import { expect, test } from '../support/lab';

const camera = (params) => ({ camera: { type: 'input/camera', params } });

test('the camera mirrors, and covers or fits the stage', async ({ lab }) => {
  const options = { stage: [64, 64], startSeconds: 2 };
  const mirrored = await lab.picture(camera({}), 'camera.out', options);
  const plain = await lab.picture(camera({ mirror: false }), 'camera.out', options);
  const row = (picture) => Array.from({ length: 64 }, (_, column) => picture.pixel(column, 30)[0]);
  expect(row(mirrored)).toBeNear(row(plain).toReversed(), 0.02);
  expect(row(mirrored)).not.toBeNear(row(plain), 0.2);
  expect(plain.mean(3)).toBeNear(1);
  expect((await lab.picture(camera({ fit: 'contain' }), 'camera.out', options)).mean(3)).toBeNear(9 / 16, 0.02);
});
