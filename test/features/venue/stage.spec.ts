import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { bridgeRoutes } from '../../../src/apps/cli/features';
import { folder, listen } from '../../../src/core/host/server';
import { expect, small, test } from '../../support/editor-page';
import { receiver } from '../../support/receiver';

const WHITE = { type: 'generator/constant', at: [0, 0] };
const screen = (source) => ({ type: 'output/screen', at: [400, 0], inputs: { source } });
const leds = (source, port) => ({
  one: { type: 'layout/strip', at: [0, 200], params: { count: 1 } },
  leds: {
    type: 'output/leds',
    at: [400, 200],
    params: { address: `127.0.0.1:${port}`, gamma: 1, supply: 5 },
    inputs: { source, layout: 'one.out' },
  },
});

/** The red of a page at places from -1 to 1, with y up. */
async function reds(page, ...places) {
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  return places.map(
    ([x, y]) => data[4 * (Math.floor(((1 - y) * height) / 2) * width + Math.floor(((x + 1) * width) / 2))],
  );
}

async function openOutput(page) {
  await page.getByRole('tab', { name: 'Output' }).click();
  const opening = page.waitForEvent('popup');
  await page.getByRole('button', { name: 'Open an output window' }).click();
  const output = await opening;
  await output.setViewportSize({ width: 200, height: 200 });
  await expect(output.locator('canvas')).toHaveAttribute('height', '200');
  await output.locator('.hint').evaluate((hint) => hint.remove());
  return output;
}

test(
  'the output window is warped, masked and blended in the one pass, stays awake, and outlasts a reload',
  { tag: '@slow' },
  async ({ page, editor, context }) => {
    await context.addInitScript(() => (navigator.wakeLock.request = async (kind) => (window.awake = kind)));
    const ramp = { type: 'generator/gradient', at: [0, 0], params: { angle: 0, length: 4 } };
    await editor.open(small({ ramp, screen: screen('ramp.out') }));
    const output = await openOutput(page);
    const shows = (places, values) =>
      expect.poll(() => reds(output, ...places)).toEqual(values.map((value) => expect.closeTo(value, -0.9)));
    await shows(
      [
        [0, 0],
        [0.5, 0.4],
        [0.5, 0.6],
      ],
      [128, 191, 0],
    );
    expect(await output.evaluate(() => [window.awake, getComputedStyle(document.body).cursor])).toEqual([
      'screen',
      'none',
    ]);

    // With the right side half as tall, perspective puts the picture's middle a third of the way towards it.
    for (const [corner, key] of [
      ['Top right corner', 'Down'],
      ['Bottom right corner', 'Up'],
    ])
      for (let press = 0; press < 7; press++)
        await page.getByRole('button', { name: corner }).press(`${press < 2 ? 'Shift+' : ''}Arrow${key}`);
    await shows(
      [
        [1 / 3, 0],
        [0.9, 0.4],
      ],
      [128, 0],
    );
    await page.getByRole('button', { name: 'Reset corners' }).click();
    await page.getByRole('slider', { name: 'Soft right edge' }).press('End');
    await page.getByRole('button', { name: 'Add a mask' }).click();
    await shows(
      [
        [0.5, 0],
        [0.75, 0],
      ],
      [191 * 0.5 ** (1 / 2.2), 0],
    );
    await expect(page.locator('.meter').first()).toContainText('1 pass');

    await editor.saved();
    await page.reload();
    await page.getByRole('tab', { name: 'Output' }).click();
    await page.getByLabel('What the mask hides').selectOption('Hides the inside');
    await shows(
      [
        [0.5, 0],
        [-0.75, 0],
      ],
      [0, 32],
    );
    await page.getByRole('button', { name: 'Test card' }).click();
    await shows([[-0.87, 0.37]], [255]);
    expect(await editor.seriousFaults()).toEqual([]);
  },
);

test('master, freeze and blackout reach the projector and the LEDs, and the editor goes on', async ({
  page,
  editor,
}) => {
  const ddp = await receiver();
  await editor.open(small({ wash: WHITE, screen: screen('wash.out'), ...leds('wash.out', ddp.port) }));
  await editor.select('leds');
  await page.getByRole('button', { name: /^Arm ddp/ }).click();
  const output = await openOutput(page);
  const both = (red) =>
    expect
      .poll(async () => [...(await reds(output, [0, 0])), ddp.packets.at(-1)?.[10]])
      .toEqual([red, red].map((value) => expect.closeTo(value, -0.5)));
  const fade = (level) =>
    page
      .getByRole('slider', { name: 'Master' })
      .press('Enter')
      .then(() => page.getByRole('textbox', { name: 'Master' }).fill(level))
      .then(() => page.keyboard.press('Enter'));
  await fade('0.2');
  await both(51);
  await output.keyboard.press('ControlOrMeta+.');
  await editor.select('wash');
  await page.getByRole('textbox', { name: 'Colour as hex' }).fill('#400000');
  await fade('1');
  await expect.poll(async () => (await editor.picture())[4 * 5000]).toBe(64);
  await both(255);
  await page.getByRole('button', { name: 'Blackout' }).click();
  await both(0);
  for (const name of ['Freeze', 'Blackout']) await page.getByRole('button', { name }).click();
  await both(64);
});

test(
  'after a lost context, and after the bridge has gone, picture and LEDs return by themselves',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const ddp = await receiver();
    let site = await listen(folder('dist/app'), 0, { routes: await bridgeRoutes() });
    editor.url = site.url;
    const nodes = {
      words: { type: 'input/text', at: [0, 0], params: { text: '█', size: 4 } },
      held: { type: 'image/feedback', at: [200, 0], params: { keep: 1 }, inputs: { next: 'words.out' } },
      screen: screen('held.out'),
      ...leds('held.out', ddp.port),
    };
    await editor.open(small(nodes), { previews: true });
    await editor.select('leds');
    await page.getByRole('button', { name: /^Arm ddp/ }).click();
    const lit = (red) => expect.poll(() => ddp.packets.at(-1)?.[10]).toBe(red);
    await lit(255);
    const before = await editor.picture();
    ddp.packets.length = 0;
    await page
      .locator('.picture canvas')
      .evaluate((canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
    await expect.poll(() => ddp.packets.some((packet) => packet[10] === 0)).toBe(true);
    await lit(255);
    // The ring that marks the LED lies over the picture, and its edge may round either way.
    await expect.poll(() => editor.change(before)).toBeLessThan(0.01);

    await site.close();
    await lit(0);
    await expect.poll(async () => (await editor.card('leds')).severity).toBe('error');
    site = await listen(folder('dist/app'), Number(new URL(site.url).port), { routes: await bridgeRoutes() });
    await lit(255);
    await site.close();
  },
);

test(
  'on a machine that is too slow, the meter gives the real rate and the costliest node',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const heavy = {
      type: 'generator/noise',
      label: 'Heavy',
      at: [0, 0],
      params: { kind: 'fractal', octaves: 8, channels: 'colour', scale: 0.1 },
    };
    const invert = { type: 'colour/invert', at: [200, 0], inputs: { source: 'heavy.out' } };
    await editor.open(small({ heavy, invert, screen: screen('invert.out') }, { stage: [1600, 800] }));
    await page.getByRole('button', { name: /^Heavy \d+%/ }).click();
    await expect(page.getByRole('slider', { name: 'Roughness' })).toBeVisible();
    expect(Number(/(\d+) fps/.exec(await page.locator('.meter').textContent())[1])).toBeLessThan(27);
  },
);

test(
  'a snapshot is the frozen frame, without the venue’s mask, and removing that mask can be undone',
  { tag: '@slow' },
  async ({ page, editor }) => {
    const ramp = { type: 'generator/gradient', at: [0, 0], params: { angle: 90 } };
    const tint = { type: 'colour/tint', at: [200, 0], inputs: { source: 'ramp.out' } };
    await editor.open(small({ ramp, tint, screen: screen('tint.out') }));
    const snapshot = async () => {
      await page.getByRole('tab', { name: 'Output' }).click();
      const download = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Snapshot' }).click();
      return PNG.sync.read(readFileSync(await (await download).path())).data;
    };
    const plain = await snapshot();
    const gap = async () =>
      (await snapshot()).reduce((most, byte, at) => Math.max(most, Math.abs(byte - plain[at])), 0);
    const changeBehindFreeze = async () => {
      await page.getByRole('button', { name: 'Freeze' }).click();
      await editor.settled();
      await editor.select('ramp');
      await page.keyboard.press('Delete');
      await editor.settled();
      expect(await gap()).toBeLessThanOrEqual(1);
      await page.getByRole('button', { name: 'Freeze' }).click();
      await editor.settled();
      expect(await gap()).toBeGreaterThan(50);
      await page.getByRole('button', { name: 'Undo' }).click();
      await editor.settled();
    };
    await changeBehindFreeze();
    const output = await openOutput(page);
    await page.getByRole('button', { name: 'Add a mask' }).click();
    const isMasked = (masked) => expect.poll(async () => (await reds(output, [0.9, 0.4]))[0] === 0).toBe(masked);
    await isMasked(true);
    expect(await gap()).toBeLessThanOrEqual(1);
    await changeBehindFreeze();

    await page.getByRole('tab', { name: 'Output' }).click();
    await page.getByRole('button', { name: 'Remove mask' }).click();
    await isMasked(false);
    await page.locator('.toast').getByRole('button', { name: 'Undo' }).click();
    await isMasked(true);
  },
);
