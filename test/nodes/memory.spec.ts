// Nodes that remember earlier pictures.
import { expect, glsl, test } from '../support/lab';

/** Its red is the number of the step, in hundredths. */
const COUNTER = 'vec4(t * 0.6, 0.0, 0.0, 1.0)';

const remember = (type, params = {}, code = COUNTER) => ({
  source: glsl(code),
  memory: { type, params, inputs: { source: 'source.out' } },
});

/** The red in the middle of the picture, in hundredths, after each further step. */
async function watch(lab, steps) {
  const seen = [];
  for (let step = 0; step < steps; step++) {
    await lab.step();
    seen.push(100 * (await lab.read()).at(0, 0)[0]);
  }
  return seen;
}

test('freeze holds its first picture, and takes another on a trigger', async ({ lab }) => {
  await lab.picture(remember('image/freeze'), 'memory.out', { startSeconds: 10 / 60 });
  expect(await watch(lab, 2)).toBeNear([10, 10], 0.05);
  await lab.fire('memory', 'grab');
  expect(await watch(lab, 3)).toBeNear([13, 13, 13], 0.05);
});

test('freeze runs through until it is told to hold', async ({ lab }) => {
  await lab.picture(remember('image/freeze', { hold: false }), 'memory.out');
  expect(await watch(lab, 2)).toBeNear([1, 2], 0.05);
  await lab.set('memory', { hold: true });
  expect(await watch(lab, 2)).toBeNear([2, 2], 0.05);
});

test('freeze takes a new picture when a change of resolution loses the old one', async ({ lab }) => {
  await lab.picture(remember('image/freeze'), 'memory.out', { frames: 5 });
  await lab.set('memory', { resolution: 'half' });
  expect(await watch(lab, 2)).toBeNear([5, 5], 0.05);
});

test('difference is black from the first step where nothing moves, and bright where something does', async ({
  lab,
}) => {
  const nodes = remember('image/difference', {}, 'vec4(p.x < 0.0 ? 0.7 : 0.9 - t * 3.0, 0.5, 0.5, 1.0)');
  expect((await lab.picture(nodes, 'memory.out')).mean()).toBe(0);
  await lab.step(10);
  const picture = await lab.read();
  expect(picture.at(-1, 0)).toBeNear([0, 0, 0, 1]);
  expect(picture.at(1, 0)).toBeNear([3 * (0.2 - 0.03), 0, 0, 1], 0.01);
});

test('difference does not flicker with a source of 30 frames a second', async ({ lab }) => {
  const film = 'vec4(0.02 * floor(t * 30.0 + 0.01), 0.0, 0.0, 1.0)';
  const seen = async (params) => {
    const nodes = remember('image/difference', { gain: 1, threshold: 0, ...params }, film);
    await lab.picture(nodes, 'memory.out', { frames: 6 });
    return watch(lab, 6);
  };
  expect(await seen({})).toBeNear([4, 4, 4, 4, 4, 4], 0.05);
  expect(await seen({ steps: 1 })).toBeNear([2, 0, 2, 0, 2, 0], 0.05);
});

/** Five pictures, three steps apart. */
const SHORT = { length: 12 / 60, frames: 5, precision: 'float' };

test('delay shows its oldest picture at first, then keeps its distance round and round its store', async ({ lab }) => {
  await lab.picture(remember('image/delay', { ...SHORT, delay: 7 / 60 }), 'memory.out', { startSeconds: 10 / 60 });
  const expected = Array.from({ length: 32 }, (_, index) => 10 + Math.max(0, index + 1 - 7));
  expect(await watch(lab, 32)).toBeNear(expected, 0.1);
});

test('no delay is the present, and too much is the length', async ({ lab }) => {
  await lab.picture(remember('image/delay', { ...SHORT, delay: 0 }), 'memory.out', { frames: 20 });
  expect(await watch(lab, 3)).toBeNear([20, 21, 22], 0.1);
  await lab.set('memory', { delay: 100 });
  expect(await watch(lab, 3)).toBeNear([11, 12, 13], 0.1);
});

test('a field in the delay makes a slit-scan', async ({ lab }) => {
  const nodes = { ...remember('image/delay'), ramp: glsl('vec4(vec3(0.25 + 0.25 * p.y), 1.0)') };
  nodes.memory.inputs.delay = 'ramp.out';
  const seen = await lab.sample(
    nodes,
    'memory.out',
    [
      [0, -1],
      [0, 0],
      [0, 1],
    ],
    { frames: 41 },
  );
  expect(seen.map(([red]) => 100 * red)).toBeNear([40, 25, 10], 0.4);
});

test('delay forgets the past on reset', async ({ lab }) => {
  await lab.picture(remember('image/delay', SHORT), 'memory.out', { frames: 20 });
  await lab.fire('memory', 'reset');
  expect(await watch(lab, 3)).toBeNear([20, 20, 20], 0.1);
});
