// Visitors and the wand for someone who is alone, and a viewer that is steered by touch or by a headset.
import { expect, test } from 'vitest';
import { column, transformMatrix } from '../../src/features/scene/matrices';
import { worldOf } from '../../src/features/scene/world';
import { group, node, shape, staged } from '../support/scene';

const near = (values) => values.map((value) => expect.closeTo(value, 2));
const floor = shape({ size: [40, 1, 40], centre: [0, -0.5, 0] });

test('alone, the only visitor is oneself, as a point on the stage and no avatar', async () => {
  const scene = await staged({
    viewer: node('scene/viewer', { mode: 'fly', start: [5, 2, -8] }),
    it: node('scene/visitors', {}, { viewer: 'viewer' }),
  });
  scene.run();
  const { floats } = scene.scheduler.instance('it').process.feeds.table.picture().source;
  expect([...floats.subarray(0, 4), floats[15]]).toEqual(near([0.5, 0.8, 0.2, 1, 0]));
  expect([scene.results().count, scene.world().solids]).toEqual([1, []]);
});

test('without a headset, a wand points where the camera looks', async () => {
  const scene = await staged({
    floor,
    eye: node('scene/camera', { position: [0, 2, 0], target: [1, 1, -2] }),
    it: node('scene/wand', {}, { viewer: 'eye', world: 'floor' }),
  });
  scene.run(2);
  expect([scene.results().pointing, scene.results().target]).toEqual([true, near([2, 0, -4])]);
});

test('a finger that is held walks, two go back, and a swipe only looks about', async () => {
  const walked = async (pointerAt) => {
    let step = 0;
    const pointer = () => ({ read: () => ({ y: 0, held: true, presses: 0, ...pointerAt(step++) }), dispose() {} });
    const scene = await staged(
      { it: node('scene/viewer', { mode: 'fly', start: [0, 0, 0], speed: 1 }) },
      {},
      { pointer },
    );
    scene.run(60);
    return scene.results().position[2];
  };
  expect(await walked(() => ({ x: 0, fingers: 1 }))).toBeCloseTo(-0.7, 1);
  expect(await walked(() => ({ x: 0, fingers: 2 }))).toBeCloseTo(0.93, 1);
  expect(await walked((step) => ({ x: Math.min(step, 20) / 50, fingers: 1 }))).toBe(0);
  expect(await walked(() => ({ x: 0, fingers: 0 }))).toBe(0);
});

test('a head that steps, crouches and leans takes the viewer with it, whichever way that faces', async () => {
  let head = transformMatrix([3, 1, 3], [0, 0, 0]);
  const headset = { trackingOf: () => ({ head, wands: [] }) };
  const scene = await staged(
    {
      floor,
      viewer: node('scene/viewer', { start: [0, 1.6, 0], heading: 90 }, { world: 'floor' }),
      it: group('viewer'),
    },
    {},
    { headset },
  );
  scene.run(5);
  head = transformMatrix([3, 0.5, 2], [0, 0, 90]);
  scene.run(30);
  const { matrix } = worldOf(scene.results().out).camera;
  expect([3, 2, 0].map((axis) => column(matrix, axis))).toEqual([[-1, 1.1, 0], [1, 0, 0], [0, 1, 0]].map(near)); // prettier-ignore
});
