// Work that is saved changes no picture.
import { rectangle } from '../../../src/features/venue/venue';
import { SLOW, expect, node, patchOf, test } from '../../support/lab';
import { overClouds, trails, trodden } from './savings';

const STAGE = [128, 64];
const BYTE = 1.01 / 255;

async function screenOf(lab, nodes, options = {}) {
  await lab.open(patchOf(nodes, undefined, STAGE), { frames: 6, ...options });
  const picture = await lab.screen();
  expect(new Set(picture.data).size).toBeGreaterThan(20);
  return picture;
}

/** Returns how many draw calls some frames make. */
const callsIn = (lab, frames) =>
  lab.page.evaluate(async (count) => {
    const { info } = window.lab.gpu.renderer;
    info.autoReset = false;
    info.reset();
    await window.lab.step(count);
    info.autoReset = true;
    return info.render.calls;
  }, frames);

test('a still field that is kept looks as it does fused', SLOW, async ({ lab }) => {
  const kept = await screenOf(lab, overClouds());
  const fused = overClouds();
  fused.clouds.params.speed = 1e-9;
  expect((await screenOf(lab, fused)).maxDifference(kept)).toBeLessThan(BYTE);
  expect((await lab.status()).passes).toHaveLength(1);
});

test('a screen that is drawn with its feedback looks as it does drawn by itself', SLOW, async ({ lab }) => {
  const together = await screenOf(lab, trails());
  expect(await callsIn(lab, 1)).toBe(1);
  expect((await screenOf(lab, trails(), { cut: ['wave'] })).maxDifference(together)).toBeLessThan(BYTE);
  expect(await callsIn(lab, 1)).toBeGreaterThan(1);
});

for (const size of [0.03, 0.2]) {
  test(`dots of ${size} that are scattered together look as they do apart`, SLOW, async ({ lab }) => {
    const together = await screenOf(lab, trodden(size));
    const calls = await callsIn(lab, 1);
    const apart = trodden(size);
    apart.twin = apart.dots;
    apart.prints.inputs.points = 'twin.out';
    expect((await screenOf(lab, apart)).maxDifference(together)).toBeLessThan(2 * BYTE);
    expect(await callsIn(lab, 1)).toBeGreaterThan(calls);
  });
}

const SAVINGS = { 'a still field': overClouds, 'a feedback loop': trails, 'merged scatters': () => trodden(0.05) };

for (const [name, nodes] of Object.entries(SAVINGS)) {
  test(`${name} comes back after the context is lost`, SLOW, async ({ lab }) => {
    const before = await screenOf(lab, nodes());
    await lab.page.evaluate(async () => {
      const { gpu } = window.lab;
      const { generation } = gpu;
      gpu.renderer.getContext().getExtension('WEBGL_lose_context').loseContext();
      while (gpu.generation === generation || gpu.lost) await new Promise((resolve) => setTimeout(resolve, 50));
    });
    await lab.edit(() => {});
    // Letting go of what the lost context held is an error to the new one, and harms nothing.
    await lab.page.evaluate(() => window.lab.gpu.renderer.getContext().getError());
    await lab.call('restart');
    await lab.step(6);
    expect((await lab.screen()).maxDifference(before)).toBe(0);
  });

  test(`${name} looks the same on a venue's display`, SLOW, async ({ lab }) => {
    const plain = await screenOf(lab, nodes());
    const displays = [{ size: STAGE, surfaces: [{ corners: rectangle(-1, -1, 1, 1) }] }];
    const shows = { venue: { format: 'fieldwork-venue', version: 1, displays }, display: 0 };
    expect((await screenOf(lab, nodes(), { shows })).maxDifference(plain)).toBeLessThan(2 * BYTE);
  });
}

/** Twenty tinted blocks at rest, in fog. */
const blocks = (source) => ({
  shape: node('scene/shape', { size: [0.1, 0.5, 0.2], centre: [-1.4, 0, 0] }),
  body: node('scene/body', {}, { source: 'shape' }),
  row: node(
    'scene/repeat',
    { count: 20, move: [0.15, 0, 0], rotate: [9, 0, 0], first: '#f00', last: '#06f' },
    { source },
  ),
  sky: node('scene/sky', { fog: 0.2 }),
  physics: node('scene/physics', { gravity: 0 }, { source: 'row' }),
  all: node('scene/group', {}, { a: 'physics', b: 'sky' }),
  render: node('scene/render', {}, { source: 'all' }),
  screen: node('output/screen', {}, { source: 'render' }),
});

test('a scene at rest draws nothing until it changes, and its bodies then take one call', SLOW, async ({ lab }) => {
  const single = await screenOf(lab, blocks('shape'));
  const batched = await screenOf(lab, blocks('body'));
  expect(batched.meanDifference(single)).toBeLessThan(0.1 * BYTE);
  expect(await callsIn(lab, 5)).toBe(0);
  expect((await lab.screen()).maxDifference(batched)).toBe(0);
  await lab.set('physics', { gravity: 50 });
  // The blocks, the sky and the screen.
  expect(await callsIn(lab, 1)).toBe(3);
  await lab.step(5);
  expect((await lab.screen()).maxDifference(batched)).toBeGreaterThan(0.2);
});
