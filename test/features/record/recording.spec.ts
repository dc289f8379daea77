import { readFileSync } from 'node:fs';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { PNG } from 'pngjs';
import { PAIR, expect, test } from '../../support/editor-page';

test('a recording that the worker’s timer paces is kept until it has been saved', async ({ editor, page }) => {
  // The first dialog is dismissed, and the second chooses a file that the test can read.
  await page.addInitScript(() => {
    let asked = 0;
    window.showSaveFilePicker = async () => {
      if (asked++ === 0) throw new DOMException('Dismissed', 'AbortError');
      return (window.chosen = await (await navigator.storage.getDirectory()).getFileHandle('mine', { create: true }));
    };
  });
  await editor.open(PAIR);
  await page.getByRole('tab', { name: 'Output' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Snapshot' }).click();
  expect(PNG.sync.read(readFileSync(await (await download).path()))).toMatchObject({ width: 128, height: 64 });

  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  await page.keyboard.press('ControlOrMeta+Shift+e');
  await page.getByRole('button', { name: /^Recording 0:(?!00)/ }).click();
  await page.getByRole('button', { name: 'Save the video' }).click();
  await page.getByRole('button', { name: /^Save Small .*\.mp4$/ }).click();
  await expect(page.getByText('Saved as “mine”.')).toBeVisible();
  await expect(page.getByText('Kept in this browser')).toBeHidden();

  const bytes = await page.evaluate(async () => new Uint8Array(await (await window.chosen.getFile()).arrayBuffer()));
  const video = await new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  expect([await video.getDisplayWidth(), await video.getDisplayHeight()]).toEqual([128, 64]);
  expect(await video.computeDuration()).toBeGreaterThanOrEqual(1);
  expect((await video.computePacketStats()).packetCount).toBeGreaterThan(1);
});
