// VR in an emulated headset, whose eyes each get 640 × 720 pixels, with 360 to a unit at a distance of one.
import { PNG } from 'pngjs';
import { expect, small, test } from '../../support/editor-page';
import { wearHeadset } from '../../support/headset';
import { group, node, shape } from '../../support/nodes';
import { receiver } from '../../support/receiver';

const SLOW = { tag: '@slow' };
const FOCAL = 360;
const RED = 0;
const GREEN = 1;

const PATCH = small({
  bar: shape({ size: [0.6, 0.1, 0.1], centre: [0, 1.6, -2], colour: '#ff0000' }),
  block: node('scene/body', {}, { source: 'bar' }),
  post: shape({ shape: 'sphere', size: [0.8, 0.8, 0.8], centre: [0, 3, -8], colour: '#00ff00' }),
  floor: shape({ size: [40, 1, 40], centre: [0, -0.5, 0], colour: '#000040' }),
  all: group('block', 'post', 'floor'),
  flat: node('scene/material', { finish: 'unlit' }, { source: 'all' }),
  physics: node('scene/physics', { gravity: 0 }, { source: 'flat', camera: 'viewer' }),
  viewer: node('scene/viewer', { start: [0, 1.6, 0] }, { world: 'floor' }),
  render: node('scene/render', {}, { source: 'physics', camera: 'viewer' }),
  wand: node('scene/wand', { button: 'upper' }, { viewer: 'viewer' }),
  presses: node('logic/counter', {}, { up: 'wand.pressed' }),
  inverted: node('colour/invert', {}, { source: 'render', amount: 'presses' }),
  screen: node('output/screen', {}, { source: 'inverted' }),
});

/** In each eye: the middle of what is purely one colour, from the middle of the view, and its width and height. */
function blobsOf(page, channel) {
  return page.evaluate((wanted) => {
    const bytes = eyes();
    return [0, 640].map((left) => {
      const xs = [];
      const ys = [];
      const sums = [0, 0, 0];
      for (let y = 0; y < 720; y++)
        for (let x = 0; x < 640; x++) {
          const at = 4 * (1280 * y + left + x);
          const cover = Math.max(0, bytes[at + wanted] - bytes[at + 1 - wanted]);
          if (cover > 0) for (const [part, value] of [x - 319.5, y - 359.5, 1].entries()) sums[part] += cover * value;
          if (cover > 127) {
            xs.push(x);
            ys.push(y);
          }
        }
      const [x, y] = sums.map((sum) => sum / sums[2]);
      return { x, y, width: new Set(xs).size, height: new Set(ys).size };
    });
  }, channel);
}

async function enter(editor, page, patch = PATCH) {
  await wearHeadset(page);
  await editor.open(patch);
  await page.evaluate(() => {
    headset.controllers.left.connected = false;
    headset.controllers.right.position.set(0.2, 1.3, 0);
  });
  await page.getByRole('button', { name: /Enter VR/ }).click();
  await expect(page.getByRole('button', { name: /Leave VR/ })).toBeVisible();
  await expect.poll(async () => (await blobsOf(page, RED))[0].width).toBeGreaterThan(0);
}

/** How far away the green ball is, by its size. */
const postDistance = async (page) => (0.8 * FOCAL) / (await blobsOf(page, GREEN))[0].width;

test('a browser without a headset shows no button', SLOW, async ({ editor, page }) => {
  await editor.open(PATCH);
  await editor.select('render');
  await page.waitForTimeout(600);
  await expect(page.getByRole('button', { name: /VR/ })).toHaveCount(0);
});

test(
  'the eyes differ by the right parallax, the head moves the viewer, and the editor goes on',
  SLOW,
  async ({ editor, page }) => {
    await enter(editor, page);
    const parallax = async (channel) => (await blobsOf(page, channel)).reduce((left, right) => left.x - right.x);
    expect(await parallax(RED)).toBeCloseTo((0.064 * FOCAL) / 1.95, 0);
    expect(await parallax(GREEN)).toBeCloseTo((0.064 * FOCAL) / 8, 0);

    const before = await editor.picture();
    await page.evaluate(() => (headset.position.x += 0.5));
    await expect.poll(async () => (await blobsOf(page, GREEN))[0].x).toBeCloseTo(((0.032 - 0.5) * FOCAL) / 8, -0.3);
    await expect.poll(() => editor.change(before)).toBeGreaterThan(1);

    // The head still turns the view while the patch is paused.
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.evaluate(() => headset.quaternion.set(0, Math.sin(Math.PI / 12), 0, Math.cos(Math.PI / 12)));
    await expect.poll(async () => (await blobsOf(page, GREEN))[0].x).toBeGreaterThan(170);
    await page.getByRole('button', { name: 'Play', exact: true }).click();

    await page.getByRole('button', { name: 'Blackout' }).click();
    await expect.poll(() => page.evaluate(() => eyes().some((byte, at) => at % 4 < 3 && byte > 0))).toBe(false);
    await page.getByRole('button', { name: 'Blackout' }).click();

    // The page's frames go on while the headset is put down, and after it is left.
    for (const leave of [
      () => page.evaluate(() => headset.updateVisibilityState('hidden')),
      () => page.getByRole('button', { name: /Leave VR/ }).click(),
    ]) {
      await leave();
      await editor.settled();
      const still = await editor.picture();
      await page.keyboard.down('a');
      await expect.poll(() => editor.change(still)).toBeGreaterThan(0.5);
      await page.keyboard.up('a');
    }
    await expect(page.getByRole('button', { name: /Enter VR/ })).toBeVisible();
  },
);

test('a wand picks a block up and turns it, and its buttons are triggers', SLOW, async ({ editor, page }) => {
  await enter(editor, page);
  const wand = (change) =>
    page.evaluate(`{ const wand = headset.controllers.right; ${change} }`).then(() => page.waitForTimeout(700));
  await wand('wand.position.set(0, 1.6, -0.5)');
  await wand("wand.updateButtonValue('squeeze', 1)");
  await wand('wand.position.y += 0.5; wand.quaternion.set(0, 0, Math.SQRT1_2, Math.SQRT1_2)');
  await expect
    .poll(async () => (await blobsOf(page, RED))[0])
    .toMatchObject({
      y: expect.closeTo((0.5 * FOCAL) / 2, -1),
      height: expect.closeTo((0.6 * FOCAL) / 1.95, -1),
      width: expect.closeTo((0.1 * FOCAL) / 1.95, -1),
    });
  const before = await editor.picture();
  await wand("wand.updateButtonValue('b-button', 1)");
  await expect.poll(() => editor.change(before)).toBeGreaterThan(50);
});

test('a wand walks where it points, teleports, and turns by a flick', SLOW, async ({ editor, page }) => {
  await enter(editor, page);
  const wand = (change) => page.evaluate(`{ const wand = headset.controllers.right; ${change} }`);
  // From 1.3 above the floor, this points at a place 4 ahead.
  await wand(
    `wand.position.x = 0; wand.quaternion.set(${-Math.sin(Math.atan(1.3 / 4) / 2)}, 0, 0, ${Math.cos(Math.atan(1.3 / 4) / 2)})`,
  );
  await wand("wand.updateButtonValue('a-button', 1)");
  await expect.poll(() => postDistance(page)).toBeCloseTo(4.1, 0.5);
  await wand("wand.updateAxes('thumbstick', 1, 0)");
  await expect.poll(async () => (await blobsOf(page, GREEN))[0].x).toBeCloseTo(-FOCAL * Math.tan(Math.PI / 6), -1.3);
  // Pointing 90° to the left of the new heading, it carries the viewer left, so the ball comes back to the middle.
  await wand("wand.quaternion.set(0, Math.SQRT1_2, 0, Math.SQRT1_2); wand.updateAxes('thumbstick', 0, -0.3)");
  await expect.poll(async () => (await blobsOf(page, GREEN))[0].x, { intervals: [100] }).toBeGreaterThan(-100);
});

test(
  'VR ends when its render is unwired, and a stick does not walk on while the headset is off',
  SLOW,
  async ({ editor, page }) => {
    await enter(editor, page);
    await page.evaluate(() => headset.controllers.right.updateAxes('thumbstick', 0, 0.4));
    await page.waitForTimeout(500);
    await page.evaluate(() => headset.updateVisibilityState('hidden'));
    await page.waitForTimeout(3000);
    const still = await editor.picture();
    await page.waitForTimeout(1000);
    expect(await editor.change(still)).toBe(0);
    await editor.select('screen');
    await page.keyboard.press('Delete');
    await expect.poll(() => page.evaluate(() => headset.activeSession === undefined)).toBe(true);
    await expect(page.getByRole('button', { name: /VR/ })).toHaveCount(0);
  },
);

test('the projector and the LEDs go on, and show what the wearer sees', SLOW, async ({ editor, page }) => {
  const ddp = await receiver();
  const nodes = {
    ...PATCH.nodes,
    one: node('layout/strip', { count: 1 }),
    leds: node(
      'output/leds',
      { address: `127.0.0.1:${ddp.port}`, gamma: 1, supply: 5 },
      { source: 'render', layout: 'one' },
    ),
  };
  await enter(editor, page, { ...PATCH, nodes });
  await editor.select('leds');
  await page.getByRole('button', { name: /^Arm ddp/ }).click();
  await page.getByRole('tab', { name: 'Output' }).click();
  const opening = page.waitForEvent('popup');
  await page.getByRole('button', { name: /output window/i }).click();
  const output = await opening;
  const middleReds = async () => {
    const { width, height, data } = PNG.sync.read(await output.screenshot());
    return [data[4 * ((height >> 1) * width + (width >> 1))], ddp.packets.at(-1)?.[10]].map((red) => red > 128);
  };
  await expect.poll(middleReds).toEqual([true, true]);
  await page.evaluate(() => (headset.position.y += 0.5));
  await expect.poll(middleReds).toEqual([false, false]);
  expect((await blobsOf(page, RED))[0].y).toBeLessThan(-50);
  ddp.close();
});
