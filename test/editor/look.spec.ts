// The finishing nodes, solids and loops, as they are used in the editor.
import { readFileSync } from 'node:fs';
import { decompressFrames, parseGIF } from 'gifuct-js';
import { expect, PAIR, small, test } from '../support/editor-page';
import { node, SLOW } from '../support/lab';

test('a loop is set in the inspector, outlasts a reload, and renders as one GIF', SLOW, async ({ editor, page }) => {
  await page.addInitScript(() => delete window.showSaveFilePicker);
  await editor.open(PAIR);
  await page.getByText('Loop and About').click();
  await page.getByRole('slider', { name: 'Length of the loop' }).dblclick();
  await page.keyboard.type('0.8\n');
  await expect.poll(async () => (await editor.exported()).loop).toBe(0.8);
  await page.reload();
  await page.getByRole('tab', { name: 'Output' }).click();
  await page.getByLabel('Format of the render').selectOption('GIF');
  await page.getByRole('button', { name: 'Render', exact: true }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save the video' }).click();
  const frames = decompressFrames(parseGIF(readFileSync(await (await download).path())), false);
  expect([frames.length, frames[0].delay, frames[0].dims.width]).toEqual([20, 40, 128]);
});

test('the palette pictures a node, which is added with its initial settings', SLOW, async ({ editor, page }) => {
  await editor.open(small({ screen: { type: 'output/screen', at: [400, 0] } }));
  await page.keyboard.press('ControlOrMeta+k');
  const shown = async (word) => {
    await page.getByRole('combobox', { name: /node/i }).fill(word);
    await expect(page.getByRole('option', { selected: true })).toContainText(word);
    return page.locator('.node-picture').screenshot();
  };
  expect((await shown('Bloom')).equals(await shown('Render'))).toBe(false);
  await page.keyboard.press('Enter');
  await editor.settled();
  expect(Object.values((await editor.exported()).nodes)).toContainEqual(
    expect.objectContaining({ params: { lighting: 'full' } }),
  );
});

test('collapsing a twisted solid and its bloom changes no pixel', SLOW, async ({ editor, page }) => {
  await editor.open(
    small({
      box: node('distance/solid', { shape: 'box' }),
      ramp: node('generator/gradient'),
      twist: node('space/rotate', { speed: 0 }, { source: 'box', angle: 'ramp' }, { angle: 400 }),
      march: node('distance/raymarch', {}, { source: 'twist' }),
      bloom: node('finish/bloom', {}, { source: 'march' }),
      screen: node('output/screen', {}, { source: 'bloom' }),
    }),
  );
  const before = await editor.picture();
  for (const id of ['twist', 'bloom']) {
    await editor.select(id);
    await page.keyboard.press('ControlOrMeta+g');
    await editor.settled();
  }
  expect(Object.keys((await editor.exported()).subpatches)).toHaveLength(2);
  expect(await editor.change(before)).toBe(0);
  await editor.select('march');
  await page.keyboard.press('ControlOrMeta+e');
  await expect.poll(() => editor.change(before)).toBeGreaterThan(5);
});

test('a LUT that is opened joins the patch, and a damaged one says why not', SLOW, async ({ editor, page }) => {
  await editor.open(PAIR);
  await editor.offer('LUT_1D_SIZE 2\n1 1 1\n0 0 zero\n', 'bad.cube');
  await expect(page.getByRole('alert')).toContainText('bad.cube line 3');
  await editor.offer('LUT_1D_SIZE 2\n1 1 1\n0 0 0\n', 'negative.cube');
  await expect(editor.inspector).toContainText('negative.cube');
  expect(await editor.cards()).toHaveLength(4);
});
